import { useQuery, type UseQueryResult } from '@tanstack/react-query';

import { listed } from '#core/wording';

import { type Outputs, queries, service } from '../connection/service';

export type GameListing = Outputs['games']['list'][number];

export function useGames(): UseQueryResult<GameListing[]> {
  return useQuery({ queryKey: ['games'], queryFn: () => service.games.list() });
}

export async function refreshGames(): Promise<void> {
  await queries.invalidateQueries({ queryKey: ['games'] });
}

/** Nothing may name such a game's opponents yet. */
export const awaitsAnswer = ({ isBlind, impressions }: GameListing): boolean =>
  isBlind && !impressions;

export function gameTitle(game: GameListing, relation: 'against' | 'with'): string {
  const { player, company } = game;
  if (awaitsAnswer(game)) return `${player} against unnamed opponents`;
  return `${player} ${company.length === 0 ? 'alone' : `${relation} ${listed([...new Set(company)])}`}`;
}

export const randomSeed = (): number => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
