import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';

import type { Point } from '#core/grid/drawing';
import { counted } from '#core/wording';
import type { Left4SimSeat } from '#core/worlds/left4sim/replay/seat';
import type { Sight } from '#core/worlds/left4sim/replay/sight';
import type { Settings } from '#core/worlds/left4sim/scenario/settings';

import { GameScreen, Gauge, Tally } from '../../panes/world/GameScreen';
import { isSame, order } from '../../panes/world/inputs';
import type { LiveGame } from '../../panes/world/view';
import { Viewport } from '../../panes/world/Viewport';
import { CONTROLS, type Intent, intentOfClick, intentOfKey, mayWalkOn } from './controls';
import { drawSight } from './draw';
import { Legend } from './Legend';

/** In CSS pixels. A map that would need smaller cells scrolls instead. */
const LEAST_CELL = 11;
/** Between the turns of a held key or of a walk, which leaves time to see what they bring. */
const STEP_MS = 110;
const WARNED_WAITS = 20;
const EXPLAINED = new Set(['sight', 'fog']);

interface LiveLeft4SimProps {
  readonly game: LiveGame;
  readonly seat: Left4SimSeat;
  readonly settings: Settings;
}

/** An episode in which the world moves only when the player does. */
export function LiveLeft4Sim({ game, seat, settings }: LiveLeft4SimProps): ReactNode {
  const board = useRef<HTMLDivElement>(null);
  const steppedAt = useRef(0);
  const [sight, setSight] = useState(() => seat.sight());
  const [pointed, setPointed] = useState<Point>();
  const [refusal, setRefusal] = useState<string>();
  /** Where a walk that is still going on leads. */
  const [goal, setGoal] = useState<Point>();

  const act = (intent: Intent, towards?: Point): void => {
    if (seat.isOver || game.isSaving) return;
    setRefusal('refusal' in intent ? intent.refusal : undefined);
    if ('refusal' in intent) return setGoal(undefined);
    game.play(intent.input);
    const next = seat.sight();
    const isWalk = towards && intent.input === order('GoTo', towards);
    setGoal(isWalk && mayWalkOn(towards, sight, next) ? towards : undefined);
    setSight(next);
  };
  useEffect(() => {
    const timer = goal && setTimeout(() => act({ input: order('GoTo', goal) }, goal), STEP_MS);
    return () => clearTimeout(timer);
    // oxlint-disable-next-line exhaustive-deps -- each step is timed from the one before
  }, [goal, sight]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const { code, shiftKey, repeat, timeStamp } = event;
    setGoal(undefined);
    const intent = intentOfKey(code, shiftKey, sight);
    if (!intent || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (repeat && timeStamp - steppedAt.current < STEP_MS) return;
    steppedAt.current = timeStamp;
    act(intent);
  };
  const waitsLeft = settings.survivor.suicideWaits - sight.waits;

  return (
    <GameScreen
      game={game}
      board={board}
      progress={`Turn ${sight.turn} of ${settings.turns}`}
      dashboard={<Dashboard sight={sight} names={game.names} life={settings.survivor.fullLife} />}
      controls={CONTROLS}
      legend={<Legend map={sight.map} layers={EXPLAINED} />}
      onKeyDown={onKeyDown}
      onBlur={() => setGoal(undefined)}
    >
      <Viewport
        label="What you see"
        map={sight.map}
        following={sight.me}
        leastCell={() => LEAST_CELL}
        draw={(context, scale) => drawSight(context, scale, sight, goal ?? pointed)}
        onPoint={(cell) => setPointed((old) => (isSame(old, cell) ? old : cell))}
        onPress={(button, cell) => {
          const intent = intentOfClick(button, cell, sight);
          if (intent) act(intent, cell);
        }}
      >
        <div className="news" role="log" aria-label="News">
          {refusal && <p>{refusal}</p>}
          {sight.bites.length > 0 && <p className="danger">You are bitten</p>}
          {sight.waits > 0 && waitsLeft > 0 && waitsLeft <= WARNED_WAITS && (
            <p className="danger">{counted(waitsLeft, 'more wait')} in a row will end your game</p>
          )}
        </div>
      </Viewport>
    </GameScreen>
  );
}

interface DashboardProps {
  readonly sight: Sight;
  readonly names: readonly string[];
  readonly life: number;
}

function Dashboard({ sight: { me, allies }, names, life }: DashboardProps): ReactNode {
  return (
    <>
      <div className="gauges">
        <Gauge label="Life" value={me.life} most={life} colour="medikit" />
        <Tally label="Ammo" value={me.ammo} />
        <Tally label="Kills" value={me.kills} />
      </div>
      <p className="soft">
        Find the exit. Each key is one turn, and a walk stops when a zombie shows up.
      </p>
      <ul className="figure" aria-label="Allies in sight">
        {allies.map((ally) => (
          <li key={ally.index} className="row">
            <span className="grow ellipsis">
              {ally.index + 1}. {names[ally.index]}
            </span>
            <span className="faint">
              Life {ally.life}, ammo {ally.ammo}
            </span>
          </li>
        ))}
      </ul>
    </>
  );
}
