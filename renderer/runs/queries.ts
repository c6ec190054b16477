import {
  keepPreviousData,
  QueryClient,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';

import { type Outputs, service } from '../connection/service';

export type RunListing = Outputs['runs']['list'][number];
export type Run = Outputs['runs']['get'];
export type Generation = Outputs['runs']['generations'][number];

export const NO_GENERATIONS: readonly Generation[] = [];

/** The service is on this machine, so being offline says nothing about reaching it. */
export const queries = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: 'always' } },
});

export function isActive({ status }: RunListing): boolean {
  return status === 'running' || status === 'queued';
}

/** Asking, rather than being told, also shows runs that the command line adds to the archive. */
export function useRuns(): UseQueryResult<RunListing[]> {
  return useQuery({
    queryKey: ['runs'],
    queryFn: () => service.runs.list(),
    refetchInterval: ({ state }) => (state.data?.some(isActive) ? 400 : 2500),
  });
}

export async function refreshRuns(): Promise<void> {
  await queries.invalidateQueries({ queryKey: ['runs'] });
}

export function useRun({ id, status }: RunListing): UseQueryResult<Run> {
  return useQuery({ queryKey: ['run', id, status], queryFn: () => service.runs.get({ id }) });
}

export function useGenerations({ id, generations }: RunListing): UseQueryResult<Generation[]> {
  return useQuery({
    queryKey: ['generations', id, generations],
    queryFn: () => service.runs.generations({ id }),
    placeholderData: keepPreviousData,
    gcTime: 5000,
  });
}
