import { FlaskConical, Play } from 'lucide-react';
import { create } from 'zustand';

import { messageOf } from '#core/errors';
import { hasTasks } from '#core/language/program/program';
import type { ReplayMoment } from '#core/testing/checking';
import { failedEpisodeIn, type FailurePoint, failurePointOf } from '#core/worlds/own/failures';
import type { Scenario } from '#core/worlds/world';

import type { Command } from '../commands/command';
import { type Inputs, type Outputs, service } from '../connection/service';
import { connectionStatus } from '../connection/status';
import { askToOpen } from './consent';
import { onDocument } from './documents/commands';
import { type OpenDocument, playable, whyUnplayable } from './documents/document';
import { onceImported } from './documents/imports';
import { documentWithId, useDocuments } from './documents/store';
import { choicesFor, usePreferences } from './preferences';
import { chosenScenario, refreshScenarioFiles } from './scenarios';
import { worldOf, worldState } from './worlds';

export type TestRequest = Inputs['evaluation']['test'];
export type TestResult = Outputs['evaluation']['test'];

/** Has the service play a test. Its episodes come in pieces, since there may be 100,000. */
export async function playTest(
  request: TestRequest,
  signal: AbortSignal,
  onProgress?: (done: number) => void,
): Promise<TestResult> {
  const episodes: TestResult['episodes'] = [];
  for await (const event of await service.comparison.score(request, { signal })) {
    signal.throwIfAborted();
    if ('done' in event) onProgress?.(event.done);
    else if ('episodes' in event) episodes.push(...event.episodes);
    else return { summary: event.summary, episodes };
  }
  signal.throwIfAborted();
  throw new Error('The connection ended before the score came.');
}

export interface Score extends TestResult {
  readonly request: TestRequest;
  /** The one that was played, whatever has been chosen since. */
  readonly scenario: Scenario;
  /** The fitness that another text had on these same episodes, just before this one. */
  readonly before: number | undefined;
}

/** A document's testing. Once it has been tested, it is tested again after each edit. */
interface Testing {
  readonly score?: Score;
  readonly running?: AbortController;
  readonly error?: string;
  /** If the error came from a simulator: its seed and turn. */
  readonly point?: FailurePoint;
  /** If the error came from a tick: the first episode that has one, by its place from 0. */
  readonly faultyEpisode?: number | null;
  /** The request that gave the error. */
  readonly failed?: TestRequest;
  /** A test was asked for while its world was not ready. */
  readonly isWaiting?: boolean;
}

export const useTests = create<Readonly<Record<string, Testing | undefined>>>(() => ({}));

/** There is none until both the tree and its world are ready to play. */
export function requestFor({ parsed }: Pick<OpenDocument, 'parsed'>): TestRequest | undefined {
  const program = playable(parsed)?.text;
  if (program === undefined || worldState(parsed).standing !== 'ready') return undefined;
  const { episodes } = choicesFor(worldOf(parsed));
  const { seed } = usePreferences.getState();
  return { program, scenario: chosenScenario(worldOf(parsed)).json, episodes, seed };
}

export function sameEpisodes(a: TestRequest, b: TestRequest): boolean {
  return a.scenario === b.scenario && a.episodes === b.episodes && a.seed === b.seed;
}

export function sameRequest(a: TestRequest, b: TestRequest | undefined): boolean {
  return a.program === b?.program && sameEpisodes(a, b);
}

export function cancelTest(id: string): void {
  const { running, score } = useTests.getState()[id] ?? {};
  running?.abort();
  if (running) useTests.setState({ [id]: { score } });
}

/** Tests a tree that the user has asked to. It gives up if they do not trust its world. */
export async function runTest({ id, parsed }: OpenDocument, watching?: Watching): Promise<void> {
  if (!(await askToOpen(parsed))) return;
  const document = await onceImported(id);
  if (!document) return;
  if (watching) watch(id, watching);
  if (requestFor(document)) return retest(document);
  useTests.setState((tests) => ({ [id]: { ...tests[id], isWaiting: true } }));
}

/** It asks nothing, and starts no simulator. */
export async function retest(document: OpenDocument): Promise<void> {
  const { id } = document;
  const request = requestFor(document);
  if (!request) return;
  cancelTest(id);
  const last = useTests.getState()[id]?.score;
  const scenario = chosenScenario(worldOf(document.parsed));
  const running = new AbortController();
  useTests.setState({ [id]: { score: last, running } });
  try {
    const result = await playTest(request, running.signal);
    let before = last?.before;
    if (last && !sameRequest(last.request, request)) {
      before = sameEpisodes(last.request, request) ? last.summary.fitness : undefined;
    }
    if (!running.signal.aborted)
      useTests.setState({ [id]: { score: { ...result, request, scenario, before } } });
  } catch (error) {
    const { signal } = running;
    // A simulator's error names its own episode, and looking for it would only meet it again.
    const point = failurePointOf(error);
    const isTreesFault = hasTasks(document.parsed) && failedEpisodeIn(request, point) === undefined;
    const faultyEpisode = isTreesFault
      ? await service.evaluation.faultyEpisode(request, { signal }).catch(() => null)
      : null;
    const failed = { score: last, error: messageOf(error), point, failed: request, faultyEpisode };
    if (!signal.aborted) useTests.setState({ [id]: failed });
  }
}

useDocuments.subscribe(() => {
  for (const [id, testing] of Object.entries(useTests.getState())) {
    if (!testing || documentWithId(id)) continue;
    testing.running?.abort();
    useTests.setState({ [id]: undefined });
  }
});

// A test that failed with the connection can be played now.
connectionStatus.subscribe((status) => {
  if (status !== 'connected') return;
  const { documents } = useDocuments.getState();
  for (const document of documents)
    if (useTests.getState()[document.id]?.error) void retest(document);
});

/** The episode that a document's replay shows. Each request is a new object, and starts it afresh. */
export interface Watching {
  /** Its place in the test's list, from 0. */
  readonly episode: number;
  /** The turn at which it opens, paused. With none, it plays from the start. */
  readonly turn?: number;
  /** An episode from elsewhere, which is shown in place of the test's. */
  readonly staged?: Staged;
}

export interface Staged extends Pick<ReplayMoment, 'scenario' | 'seed' | 'team' | 'takeover'> {
  readonly title: string;
  readonly member?: number;
}

const useReplays = create<Readonly<Record<string, Watching | undefined>>>(() => ({}));

export function useWatching(documentId: string): Watching | undefined {
  return useReplays((replays) => replays[documentId]);
}

export function watch(documentId: string, watching: Watching | undefined): void {
  useReplays.setState({ [documentId]: watching });
}

export const unplayable = ({ parsed }: OpenDocument): string | undefined => whyUnplayable(parsed);

export const TEST_COMMANDS = {
  test: {
    id: 'run.test',
    label: 'Test the tree',
    icon: FlaskConical,
    keys: ['Mod+Enter'],
    ...onDocument(async (document) => {
      // The scenario may have been saved in another program a moment ago.
      await refreshScenarioFiles();
      await runTest(document);
    }, unplayable),
  },
  watch: {
    id: 'run.watch',
    label: 'Watch an episode',
    icon: Play,
    keys: ['Mod+Shift+Enter'],
    ...onDocument((document) => runTest(document, { episode: 0 }), unplayable),
  },
} satisfies Record<string, Command>;
