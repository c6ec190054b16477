import type { ReactNode } from 'react';
import { create } from 'zustand';

import { required } from '#core/errors';
import type { World } from '#core/worlds/world';

import type { PlayMode } from '../../panes/world/view';
import { type GameListing, gameTitle } from '../../state/games';
import { worldState } from '../../state/worlds';
import { findView, viewOf } from '../../worlds/registry';

export type Impression = NonNullable<GameListing['impressions']>[number];

export const IMPRESSION_LABELS: Readonly<Record<Impression, string>> = {
  human: 'Human-like',
  bot: 'Bot-like',
  unsure: 'Can’t say',
};

/** The id of the game that is shown, or another page of the workspace. */
export const usePage = create<number | 'new' | 'impressions'>(() => 'new');

export const unnamed = (index: number): string => `Opponent ${index + 1}`;

/** How the game ended for the person. */
export function Outcome({ game }: { readonly game: GameListing }): ReactNode {
  const { world, summary, endedEarly } = game;
  if (endedEarly) return <span className="badge right">Ended early</span>;
  const outcome = worldState(world).world?.measures.find(
    ({ kind, key }) => kind === 'outcome' && summary.agents[0]?.[key] === 1,
  );
  return <span className={`badge right ${outcome?.tone ?? ''}`}>{outcome?.label}</span>;
}

export function playModeOf({ vocabulary, title }: World): PlayMode {
  return required(viewOf(vocabulary.world).play, `a way to play ${title}`);
}

export function titleOf(game: GameListing): string {
  return gameTitle(game, findView(game.world)?.play?.role === 'opponents' ? 'against' : 'with');
}

export function SeatMark({
  game,
  opponent,
}: {
  readonly game: GameListing;
  readonly opponent: number;
}): ReactNode {
  const Mark = findView(game.world)?.play?.OpponentMark;
  return Mark && <Mark opponent={opponent} />;
}
