import type { ReactNode } from 'react';

import { WORLDS } from '#core/worlds/registry';

import type { GameListing } from './games';

/** How the game ended for the person. */
export function Outcome({ game }: { readonly game: GameListing }): ReactNode {
  const { world, summary, endedEarly } = game;
  if (endedEarly) return <span className="badge right">Ended early</span>;
  const outcome = WORLDS.find(({ vocabulary }) => vocabulary.world === world)?.measures.find(
    ({ kind, key }) => kind === 'outcome' && summary.agents[0]?.[key] === 1,
  );
  return <span className={`badge right ${outcome?.tone ?? ''}`}>{outcome?.label}</span>;
}
