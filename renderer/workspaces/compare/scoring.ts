import { useMemo } from 'react';
import { create } from 'zustand';

import { compareScores, type Comparison } from '#core/analysis/paired';
import { messageOf, required } from '#core/errors';
import type { Program } from '#core/language/program/program';
import type { EpisodeChoice } from '#core/worlds/recording';
import type { Scenario } from '#core/worlds/world';

import { playable, whyUnplayable } from '../../state/documents/document';
import { useChoice, usePreferences } from '../../state/preferences';
import { chosenScenario } from '../../state/scenarios';
import {
  playTest,
  requestFor,
  sameEpisodes,
  sameRequest,
  type TestRequest,
  type TestResult,
} from '../../state/tests';
import { worldOf } from '../../state/worlds';
import { type Contender, useContenders } from './contenders';

/** A contender's episodes, with all that is needed to play any of them again. */
interface Result extends TestResult {
  readonly request: TestRequest;
  readonly program: Program;
  readonly scenario: Scenario;
  /** The fitness of each episode. */
  readonly scores: readonly number[];
}

export function episodeOf({ scenario, program, episodes }: Result, episode: number): EpisodeChoice {
  return { scenario, program, seed: required(episodes[episode]).seed };
}

interface Scoring {
  readonly result?: Result;
  readonly running?: { readonly request: TestRequest; readonly controller: AbortController };
  readonly error?: string;
}

/** Both go by contender. Progress is apart, so that its reports redraw only its bar. */
const useScoring = create<Readonly<Record<string, Scoring | undefined>>>(() => ({}));
export const useProgress = create<Readonly<Record<string, number | undefined>>>(() => ({}));

function cancel(id: string): void {
  const { running, result } = useScoring.getState()[id] ?? {};
  running?.controller.abort();
  if (running) useScoring.setState({ [id]: { result } });
}

export function cancelScoring(): void {
  for (const { id } of useContenders.getState()) cancel(id);
}

/** Scores each contender whose result is not for the present text and settings. */
export function scoreContenders(): void {
  for (const contender of useContenders.getState()) void score(contender);
}

async function score(contender: Contender): Promise<void> {
  const { id, parsed } = contender;
  const { running, result: last } = useScoring.getState()[id] ?? {};
  const [request, program] = [requestFor(contender), playable(parsed)?.program];
  if (running && sameRequest(running.request, request)) return;
  cancel(id);
  if (!request || !program || (last && sameRequest(last.request, request))) return;

  const scenario = chosenScenario(worldOf(parsed));
  const controller = new AbortController();
  const { signal } = controller;
  useProgress.setState({ [id]: 0 });
  useScoring.setState({ [id]: { result: last, running: { request, controller } } });
  try {
    const played = await playTest(request, signal, (done) => useProgress.setState({ [id]: done }));
    const scores = played.episodes.map(({ fitness }) => fitness);
    useScoring.setState({ [id]: { result: { ...played, request, program, scenario, scores } } });
  } catch (error) {
    if (!signal.aborted) useScoring.setState({ [id]: { result: last, error: messageOf(error) } });
  }
}

useContenders.subscribe((contenders, before) => {
  for (const { id } of before) {
    if (contenders.some((contender) => contender.id === id)) continue;
    cancel(id);
    useScoring.setState({ [id]: undefined });
  }
});

/** A contender, and how it stands. */
export interface Standing {
  readonly contender: Contender;
  readonly place: number;
  readonly result?: Result;
  /** Against the first contender, if both have played the same episodes. */
  readonly comparison?: Comparison;
  /** It has no result for the present text and settings. */
  readonly stale: boolean;
  readonly running: boolean;
  /** Why it cannot be scored. */
  readonly fault?: string;
  /** That, if it was found by playing. */
  readonly error?: string;
}

export interface Scored extends Standing {
  readonly result: Result;
}

const comparisons = new WeakMap<Result, { rival: Result; comparison: Comparison }>();

/** Kept, since the standings are worked out again whenever any contender starts or ends. */
function comparisonOf(result: Result, rival: Result): Comparison {
  const known = comparisons.get(result);
  if (known?.rival === rival) return known.comparison;
  const comparison = compareScores(result.scenario, result.scores, rival.scores);
  comparisons.set(result, { rival, comparison });
  return comparison;
}

export function useStandings({ json: scenario, world }: Scenario): Standing[] {
  const contenders = useContenders();
  const scoring = useScoring();
  const episodes = useChoice(world, 'episodes');
  const { seed } = usePreferences();
  return useMemo(() => {
    const first = contenders[0] && scoring[contenders[0].id]?.result;
    return contenders.map((contender, place) => {
      const { result, running, error } = scoring[contender.id] ?? {};
      const program = playable(contender.parsed)?.text;
      const wanted = program === undefined ? undefined : { program, scenario, episodes, seed };
      const stale = !result || !sameRequest(result.request, wanted);
      const isPaired = place > 0 && first && result && sameEpisodes(first.request, result.request);
      return {
        contender,
        place,
        result,
        comparison: isPaired ? comparisonOf(result, first) : undefined,
        stale,
        running: running !== undefined,
        fault: whyUnplayable(contender.parsed) ?? (stale ? error : undefined),
        error: stale ? error : undefined,
      };
    });
  }, [contenders, scoring, scenario, episodes, seed]);
}

/** Those that can be shown together: they have played the same episodes, the present ones if any has. */
export function onSameEpisodes(standings: readonly Standing[]): Scored[] {
  const scored = standings.filter((standing): standing is Scored => standing.result !== undefined);
  const model = scored.find(({ stale }) => !stale) ?? scored[0];
  return scored.filter(({ result }) => model && sameEpisodes(model.result.request, result.request));
}
