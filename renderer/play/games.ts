import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { create } from 'zustand';

import { listed } from '#core/wording';

import { type Outputs, service } from '../connection/service';
import { queries } from '../runs/queries';

export type GameListing = Outputs['games']['list'][number];
export type Impression = NonNullable<GameListing['impressions']>[number];

export const IMPRESSION_LABELS: Readonly<Record<Impression, string>> = {
  human: 'Human-like',
  bot: 'Bot-like',
  unsure: 'Can’t say',
};

/** The id of the game that is shown, or another page of the workspace. */
export const usePage = create<number | 'new' | 'impressions'>(() => 'new');

export function useGames(): UseQueryResult<GameListing[]> {
  return useQuery({ queryKey: ['games'], queryFn: () => service.games.list() });
}

export async function refreshGames(): Promise<void> {
  await queries.invalidateQueries({ queryKey: ['games'] });
}

/** Nothing may name such a game's opponents yet. */
export const awaitsAnswer = ({ isBlind, impressions }: GameListing): boolean =>
  isBlind && !impressions;

export const unnamed = (index: number): string => `Opponent ${index + 1}`;

export function companyText(game: GameListing): string {
  if (awaitsAnswer(game)) return 'against unnamed opponents';
  if (game.company.length === 0) return 'alone';
  return `${game.world === 'arena' ? 'against' : 'with'} ${listed([...new Set(game.company)])}`;
}
