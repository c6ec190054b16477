import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect } from 'react';

import { presetNamed } from '#core/evolution/problem';
import type { Preset } from '#core/evolution/search';
import type { SearchValues } from '#core/evolution/search-settings';
import { suited } from '#core/evolution/suiting';
import { tunerNamed } from '#core/evolution/tuning/problem';
import { isVocabularyPath } from '#core/language/checking/vocabulary-file';
import { durationText } from '#core/wording';
import type { World } from '#core/worlds/world';

import { type Outputs, queries, service } from '../connection/service';
import { archivedWorld, builtInWorlds } from './worlds';

export type RunListing = Outputs['runs']['list'][number];
export type Run = Outputs['runs']['get'];
export type Generation = Outputs['runs']['generations'][number];

export const NO_GENERATIONS: readonly Generation[] = [];

/** A long run's generations come in pieces, so that no one message holds the window up. */
const GENERATIONS_AT_ONCE = 500;

export function isActive({ status }: Pick<RunListing, 'status'>): boolean {
  return status === 'running' || status === 'queued';
}

/** An unfinished run in a user's world goes on with the present version, so that a fault can be mended. */
export function whyStale({ stale, world, status }: RunListing): string | undefined {
  if (!stale) return undefined;
  if (!isVocabularyPath(world)) return 'It was scored under other rules, so it cannot go on.';
  return status === 'finished'
    ? 'It was scored by another version of its world. Seed a new run from it instead.'
    : undefined;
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
  await Promise.all(
    ['runs', 'run', 'turns', 'experiments'].map((key) =>
      queries.invalidateQueries({ queryKey: [key] }),
    ),
  );
}

export function useRun({ id, status, plannedGenerations }: RunListing): UseQueryResult<Run> {
  return useQuery({
    queryKey: ['run', id, status, plannedGenerations],
    queryFn: () => service.runs.get({ id }),
    placeholderData: (earlier) => (earlier?.id === id ? earlier : undefined),
  });
}

/** That of a user's world is within the run's scenario, so there is none until that has been read. */
export function useRunWorld(listing: RunListing): World | undefined {
  const { data: run } = useRun(listing);
  return builtInWorlds().find(({ name }) => name === listing.world) ?? (run && archivedWorld(run));
}

/** Archived generations never change, so only those that are new are fetched. */
export function useGenerations(run: RunListing | undefined): UseQueryResult<Generation[]> {
  const archived = run?.generations ?? 0;
  // A deleted run's id can be given to another.
  const queryKey = ['generations', run?.id, run?.createdAt];
  const fetchMore = async (id: number): Promise<Generation[]> => {
    const known = queries.getQueryData<Generation[]>(queryKey) ?? [];
    const page = { id, first: known.length, most: GENERATIONS_AT_ONCE };
    return [...known, ...(await service.runs.generations(page))];
  };
  const result = useQuery({
    queryKey,
    queryFn: run && archived > 0 ? () => fetchMore(run.id) : skipToken,
    staleTime: Infinity,
    structuralSharing: false,
    gcTime: 60_000,
  });
  const { data, refetch } = result;
  const fetched = data?.length ?? 0;
  useEffect(() => {
    if (fetched < archived) void refetch({ cancelRefetch: false });
  }, [fetched, archived, refetch]);
  return result;
}

/** The unseeded run under the same conditions as this one, if the archive has one. */
export function useControl({ id }: RunListing): RunListing | undefined {
  const runs = useRuns().data ?? [];
  const { data: control } = useQuery({
    queryKey: ['run', id, 'control', runs[0]?.id, runs.length],
    queryFn: () => service.runs.controlOf({ id }),
    placeholderData: (earlier, query) => (query?.queryKey[1] === id ? earlier : undefined),
  });
  return runs.find((run) => run.id === control);
}

/** Those under way in the order of their turns, and then the rest from the newest. */
export function useQueue(runs: readonly RunListing[]): RunListing[] {
  const active = runs.filter(isActive);
  const { data: turns = [] } = useQuery({
    queryKey: ['turns', active.map(({ id }) => id)],
    queryFn: () => service.runs.turns(),
    placeholderData: (earlier) => earlier,
  });
  // Another process's runs have no turn here.
  const turnOf = ({ id }: RunListing): number =>
    turns.includes(id) ? turns.indexOf(id) : turns.length + id;
  return [
    ...active.toSorted((a, b) => turnOf(a) - turnOf(b)),
    ...runs.filter((run) => !isActive(run)),
  ];
}

/** How far a running run has got, and how long it has to go. */
export function progressText(run: RunListing): string {
  const { progress, secondsLeft, cluster } = run;
  if (cluster?.trouble) return 'Waiting for the cluster';
  if (run.generations === run.plannedGenerations) return 'Choosing the champion';
  const percent = `${Math.floor(progress * 100)}%`;
  return secondsLeft === null ? percent : `${percent}, ${durationText(secondsLeft)} left`;
}

/** A run's preset, with the defaults that it has in the run's world. */
function presetOf(run: Run): Preset {
  const preset = presetNamed(run.settings.preset);
  if (!isVocabularyPath(run.world)) return preset;
  const scenario = archivedWorld(run).parseScenario({ file: `run ${run.id}`, text: run.scenario });
  return suited(preset, { scenario, alsoTrainOn: run.alsoTrainOn });
}

/** The settings of a run's search that differ from its preset's own. */
export function changedSearchValues(run: Run): SearchValues {
  const { preset, search, tuning } = run.settings;
  const { searchSettings } = tuning ? tunerNamed(preset) : presetOf(run);
  return Object.fromEntries(
    Object.entries(search).filter(([key, value]) => value !== searchSettings[key]?.initial),
  );
}
