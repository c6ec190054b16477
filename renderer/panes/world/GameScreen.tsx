import { CircleAlert, Flag, Trash2 } from 'lucide-react';
import { type ComponentProps, type ReactNode, type RefObject, useEffect } from 'react';

import { Button, IconButton } from '../../ui/Button';
import { confirmLoss } from '../../ui/dialogs';
import { attempt } from '../../ui/toasts';
import type { Control } from './inputs';
import type { LiveGame } from './view';
import './status.css';
import './game-screen.css';

interface GameScreenProps extends Omit<ComponentProps<'div'>, 'ref'> {
  readonly game: LiveGame;
  /** The element that takes the keys. Any other props are its own. */
  readonly board: RefObject<HTMLDivElement | null>;
  readonly progress: string;
  readonly tools?: ReactNode;
  readonly dashboard: ReactNode;
  readonly controls: readonly Control[];
  readonly legend: ReactNode;
}

async function abandon(game: LiveGame): Promise<void> {
  const isSure =
    game.seat.inputs.length === 0 ||
    (await confirmLoss('Abandon this game?', 'It will not be kept.', 'Abandon'));
  if (isSure) game.discard();
}

/** What surrounds a live game in any world. */
export function GameScreen(props: GameScreenProps): ReactNode {
  const { game, board, progress, tools, dashboard, controls, legend, ...rest } = props;
  const { isSaving, fault } = game;
  const end = (): void => attempt(() => game.end());
  const { isOver, inputs } = game.seat;
  useEffect(() => board.current?.focus(), [board]);
  useEffect(() => {
    if (isOver) void game.end();
  }, [game, isOver]);
  return (
    <section className="pane" aria-label="Game">
      <header className="pane-header">
        <h2 className="ellipsis">{game.scenario.name}</h2>
        <span className="soft figure" role="timer" data-turn={inputs.length}>
          {progress}
        </span>
        <span className="grow" />
        {tools}
        <Button
          icon={Flag}
          label="End and keep"
          hint="End the game here, and archive it"
          blocked={isSaving ? 'Saving…' : inputs.length === 0 ? 'Play a turn first.' : undefined}
          onClick={end}
        />
        <IconButton icon={Trash2} label="Abandon the game" action={() => abandon(game)} />
      </header>
      {fault && (
        <p className="banner" role="alert">
          <CircleAlert />
          <span className="grow">The game could not be archived. {fault}</span>
          <Button label="Try again" onClick={end} />
        </p>
      )}
      <div className="game-screen grow">
        <div className="column">
          {/* oxlint-disable-next-line no-noninteractive-tabindex -- an application takes keys */}
          <div
            ref={board}
            className="board"
            role="application"
            aria-label="Board"
            tabIndex={0}
            {...rest}
          />
          <ul className="legend" aria-label="Legend">
            {legend}
          </ul>
        </div>
        <aside aria-label="Dashboard">
          {dashboard}
          <dl className="controls" aria-label="Controls">
            {controls.map(([keys, does]) => (
              <div key={keys}>
                <dt>{keys}</dt>
                <dd>{does}</dd>
              </div>
            ))}
          </dl>
        </aside>
      </div>
    </section>
  );
}

interface TallyProps {
  readonly label: string;
  readonly value: number;
}

export function Tally({ label, value }: TallyProps): ReactNode {
  return (
    <p className="play-tally">
      <span className="soft">{label}</span> <b className="figure">{value}</b>
    </p>
  );
}

interface GaugeProps extends TallyProps {
  readonly most: number;
  readonly colour: 'medikit' | 'shield';
}

export function Gauge({ label, value, most, colour }: GaugeProps): ReactNode {
  return (
    <p className="gauge">
      <span className="soft">{label}</span>
      <span className="life">
        <span style={{ width: `${(100 * value) / most}%`, background: `var(--map-${colour})` }} />
      </span>
      <b className="figure right">{Math.max(0, value)}</b>
    </p>
  );
}
