import { skipToken, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';

import { printProgram } from '#core/language/program/print';
import type { EpisodeChoice, Recording } from '#core/worlds/recording';

import { type Inputs, queries, service } from '../connection/service';

/** How many that have left the screen are kept, so that an undo or a return to a tab waits for nothing. */
const KEPT = 4;
const KEPT_MS = 5 * 60_000;
const NONE: readonly Recording[] = [];

function requestOf({
  scenario,
  program,
  seed,
  person,
}: EpisodeChoice): Inputs['evaluation']['record'] {
  return { scenario: scenario.json, program: printProgram(program), seed, person };
}

export function record(episode: EpisodeChoice): Promise<Recording> {
  return service.evaluation.record(requestOf(episode));
}

function forgetOldest(): void {
  const cache = queries.getQueryCache();
  const unused = cache.findAll({ queryKey: ['recordings'], type: 'inactive' });
  for (const query of unused.slice(0, -KEPT)) cache.remove(query);
}

/**
 * Has the service record episodes, which for a user's world it does only if that is trusted. A
 * scenario names its simulator's version, so a new version records again, and a new comment does not.
 */
export function useRecordings(episodes: readonly EpisodeChoice[] | undefined): {
  readonly recordings: readonly Recording[] | undefined;
  readonly error: Error | null;
} {
  const requests = useMemo(() => episodes?.map(requestOf), [episodes]);
  const { data, error } = useQuery({
    queryKey: ['recordings', requests],
    queryFn: requests?.length
      ? ({ signal }) => {
          forgetOldest();
          return Promise.all(
            requests.map((request) => service.evaluation.record(request, { signal })),
          );
        }
      : skipToken,
    staleTime: Infinity,
    // The service plays a user's files as they now are, whatever version was named.
    gcTime: episodes?.some(({ scenario }) => scenario.world.version) ? 0 : KEPT_MS,
    refetchOnWindowFocus: false,
  });
  return { recordings: requests?.length === 0 ? NONE : data, error };
}
