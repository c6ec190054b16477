import { skipToken, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';

import { printProgram } from '#core/language/program/print';
import type { Program } from '#core/language/program/program';
import type { Recording } from '#core/worlds/own/recording';
import type { Scenario } from '#core/worlds/world';

import { service } from '../connection/service';

/** All that decides an episode. */
export interface EpisodeChoice {
  readonly scenario: Scenario;
  readonly program: Program;
  readonly seed: number;
}

/**
 * Has the service record episodes of a user's world, which it does only for one that is trusted. A
 * scenario names its simulator's version, so a new version records again, and a new comment does not.
 */
export function useRecordings(episodes: readonly EpisodeChoice[] | undefined): {
  readonly recordings: readonly Recording[] | undefined;
  readonly error: Error | null;
} {
  const requests = useMemo(
    () =>
      episodes?.map(({ scenario, program, seed }) => ({
        scenario: scenario.json,
        program: printProgram(program),
        seed,
      })),
    [episodes],
  );
  const { data, error } = useQuery({
    queryKey: ['recordings', requests],
    queryFn: requests
      ? ({ signal }) =>
          Promise.all(requests.map((request) => service.evaluation.record(request, { signal })))
      : skipToken,
    staleTime: Infinity,
    // They can be large, and the service plays the files as they now are, whatever version was named.
    gcTime: 0,
    refetchOnWindowFocus: false,
  });
  return { recordings: data, error };
}
