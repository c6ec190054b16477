import { type ReactNode, useMemo, useState } from 'react';

import type { Film, Still } from '../world/replay-view';
import { Stage } from './MapView';

interface TeamStatusProps {
  readonly still: Still;
  /** The member whose view is shown. Choosing it again goes back to the whole team's. */
  readonly chosen?: number;
  readonly onChoose?: (agent: number | undefined) => void;
}

export function TeamStatus({
  still: { agents, opponents = [] },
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
  readonly film: Film;
  readonly turn: number;
  readonly isStale?: boolean;
  /** Its header. */
  readonly children: ReactNode;
}

/** One of the films that share a timeline. */
export function Screen({ label, film, turn, isStale, children }: ScreenProps): ReactNode {
  const shown = Math.min(turn, film.lastTurn);
  const still = useMemo(() => film.stillAt(shown), [film, shown]);
  const [chosen, setChosen] = useState<number>();
  const agent = chosen !== undefined && chosen < still.agents.length ? chosen : undefined;
  return (
    <section className="screen" aria-label={label} data-stale={isStale}>
      <header className="row">{children}</header>
      <Stage film={film} still={still} agent={agent} />
      <TeamStatus still={still} chosen={agent} onChoose={setChosen} />
    </section>
  );
}
