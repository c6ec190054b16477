import { create } from 'zustand';

import { messageOf, required } from '#core/errors';
import type { Program } from '#core/language/program/program';
import { worldOf } from '#core/worlds/registry';
import type { Scenario } from '#core/worlds/world';

import { service } from '../connection/service';
import type { Film } from '../replay/film';
import { makeFilm } from '../replay/worlds';
import { chosenScenario } from '../scenarios/store';
import { playable } from '../testing/playable';
import { requestFor, sameRequest, type TestRequest, type TestResult } from '../testing/store';
import { type Contender, useContenders } from './contenders';

/** A contender's episodes, with all that is needed to play any of them again. */
export interface Result extends TestResult {
  readonly request: TestRequest;
  readonly program: Program;
  readonly scenario: Scenario;
  /** The fitness of each episode. */
  readonly scores: readonly number[];
}

export function filmOf({ scenario, program, episodes }: Result, episode: number): Film {
  return makeFilm(scenario, program, required(episodes[episode]).seed);
}

interface Scoring {
  readonly result?: Result;
  readonly running?: { readonly request: TestRequest; readonly controller: AbortController };
  readonly error?: string;
}

/** Both go by contender. Progress is apart, so that its reports redraw only its bar. */
export const useScoring = create<Readonly<Record<string, Scoring | undefined>>>(() => ({}));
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
    for await (const event of await service.comparison.score(request, { signal })) {
      signal.throwIfAborted();
      if ('done' in event) useProgress.setState({ [id]: event.done });
      else {
        const scores = event.result.episodes.map(({ fitness }) => fitness);
        const result = { ...event.result, request, program, scenario, scores };
        useScoring.setState({ [id]: { result } });
        return;
      }
    }
    throw new Error('The connection ended before the score came.');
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
