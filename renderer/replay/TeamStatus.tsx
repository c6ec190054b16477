import type { ReactNode } from 'react';

import type { Still } from './film';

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
