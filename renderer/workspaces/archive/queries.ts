import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';

import { type Outputs, queries, service } from '../../connection/service';
import type { Address } from './store';

export type Individual = Outputs['runs']['individualAt'];
export type Star = Outputs['browsing']['library']['list'][number];

export function useIndividual(
  run: number,
  address: Address | undefined,
): UseQueryResult<Individual> {
  const request = address && { id: run, generation: address.generation, slot: address.slot };
  return useQuery({
    queryKey: ['individual', request],
    queryFn: request ? () => service.runs.individualAt(request) : skipToken,
    placeholderData: (earlier) => request && earlier,
    // What is archived never changes.
    staleTime: Infinity,
  });
}

/** Watching them shows when a save of a simulator makes any stale. */
export function useStars({ isWatched = false } = {}): UseQueryResult<Star[]> {
  return useQuery({
    queryKey: ['stars'],
    queryFn: () => service.browsing.library.list(),
    refetchInterval: isWatched && 2500,
  });
}

export function refreshStars(): Promise<void> {
  return queries.invalidateQueries({ queryKey: ['stars'] });
}
