import { type ReactNode, useMemo, useState } from 'react';

import type { Film } from './film';
import { Stage } from './Stage';
import { TeamStatus } from './TeamStatus';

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
