import { type ReactNode, useMemo, useState } from 'react';

import { FaultBanner } from '../../ui/notices';
import type { FrameView, ReplayView } from '../world/view';
import { Printed, Troubles } from './Reports';
import { Stage } from './Stage';

interface TeamStatusProps {
  readonly frame: FrameView;
  /** The member whose view is shown. Choosing it again goes back to the whole team's. */
  readonly chosen?: number;
  readonly onChoose?: (agent: number | undefined) => void;
}

export function TeamStatus({
  frame: { agents, opponents = [] },
  chosen,
  onChoose,
}: TeamStatusProps): ReactNode {
  return (
    <ul className="team-status" data-scoreboard={opponents.length > 0}>
      {agents.map(({ name, status }, index) => (
        <li key={name} className="row figure" aria-label={name}>
          {onChoose && agents.length > 1 ? (
            <button
              type="button"
              className="soft"
              aria-pressed={index === chosen}
              title="Show only what it sees, knows and plans"
              onClick={() => onChoose(index === chosen ? undefined : index)}
            >
              {name}
            </button>
          ) : (
            <span className="soft">{name}</span>
          )}
          {status}
        </li>
      ))}
      {opponents.map(({ name, status }) => (
        <li key={name} className="row figure" aria-label={name}>
          <span className="soft" title={name}>
            {name}
          </span>
          {status}
        </li>
      ))}
    </ul>
  );
}

interface ScreenProps {
  readonly label: string;
  readonly replay: ReplayView;
  readonly turn: number;
  readonly seek: (turn: number) => void;
  /** Whose plots are shown, unless another is chosen. */
  readonly member?: number;
  readonly isStale?: boolean;
  /** What to say under the map of the member on show. */
  readonly caption?: (frame: FrameView, chosen: number | undefined) => ReactNode;
  /** Its header. */
  readonly children: ReactNode;
}

/** One of the replays that share a timeline. */
export function Screen({
  label,
  replay,
  turn,
  seek,
  member = 0,
  isStale,
  caption,
  children,
}: ScreenProps): ReactNode {
  const shown = Math.min(turn, replay.lastTurn);
  const frame = useMemo(() => replay.frameAt(shown), [replay, shown]);
  const [chosen, setChosen] = useState<number>();
  const agent = chosen !== undefined && chosen < frame.agents.length ? chosen : undefined;
  const onTurn = { replay, turn: shown, seek };
  return (
    <section className="screen" aria-label={label} data-stale={isStale}>
      <header className="row">{children}</header>
      <Stage
        {...onTurn}
        frame={frame}
        agent={agent}
        plotted={agent ?? Math.min(member, frame.agents.length - 1)}
      />
      <div>
        <TeamStatus frame={frame} chosen={agent} onChoose={setChosen} />
        {caption?.(frame, agent)}
        <Printed {...onTurn} />
        <Troubles {...onTurn} />
        {shown === replay.lastTurn && <FaultBanner message={replay.fault?.message} />}
      </div>
    </section>
  );
}
