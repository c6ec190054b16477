import { compileFunction } from 'node:vm';
import { parentPort, workerData } from 'node:worker_threads';

import { recentlyUsed } from '#core/collections';
import { messageOf, required } from '#core/errors';
import { ResolvedReader } from '#core/language/checking/resolved';
import { readVocabulary } from '#core/language/checking/vocabulary-file';
import type { FunctionMaker } from '#core/worlds/own/specialised/source';
import { playParts, profilePart } from '#core/worlds/own/batches';
import { type Episode, type EpisodePlayer, Team } from '#core/worlds/own/episode';
import { recordEpisode } from '#core/worlds/own/recording';
import { SimulatorError } from '#core/worlds/own/simulation';
import { surveyOf } from '#core/worlds/own/survey';
import { type OwnScenario, ownWorldIn } from '#core/worlds/own/world';
import { parseProgram, parseResolved } from '#core/worlds/registry';

import { describeError } from './errors';
import type { Report, Request, Results, Task, ThreadData } from './messages';
import { Printing } from './printing';
import { ProgramPlayer } from './program/player';

const data = workerData as ThreadData;
const { world } = data;
const port = required(parentPort);
const report = (message: Report): void => port.postMessage(message);
const printing = new Printing(world, (text) => report({ kind: 'printed', text }));
const vocabulary = readVocabulary({ file: world.file, text: world.vocabulary }, world.file);

class Cancelled extends Error {}

let cancelled: Int32Array = new Int32Array(1);

function assertWanted(): void {
  if (Atomics.load(cancelled, 0) === 1) throw new Cancelled();
}

function* whileWanted(episodes: Iterable<Episode>): Generator<Episode> {
  for (const episode of episodes) {
    assertWanted();
    yield episode;
  }
}

async function load(): Promise<EpisodePlayer> {
  const { module } = world.simulator;
  const player =
    module === undefined
      ? new ProgramPlayer(data, vocabulary, printing, assertWanted)
      : await (await import('./module')).loadModule(module, data, printing, report);
  report({ kind: 'loaded' });
  return { play: (episodes, conditions) => player.play(whileWanted(episodes), conditions) };
}

/** Room for a run and the tests that cut in on it. */
const CACHED = 4;

const settings = new Map<string, { scenario: OwnScenario; reader: ResolvedReader }>();
const teams = new Map<string, Team>();

const makeFunction: FunctionMaker = (parameter, body) =>
  compileFunction(body, [parameter]) as ReturnType<FunctionMaker>;

function work(player: EpisodePlayer, { task, job }: Request): Results[Task] {
  // What random trees have it print would only puzzle.
  if (!job)
    return printing.listening(
      () => {},
      () => surveyOf(player, vocabulary),
    );
  const { scenario, reader } = recentlyUsed(settings, job.scenario, CACHED, (text) => {
    const source = { file: 'scenario', text };
    const read = ownWorldIn(source).parseScenario(source);
    return {
      scenario: read,
      reader: new ResolvedReader((tree) => parseResolved(tree, read.world)),
    };
  });
  if (task === 'play') {
    const teamOf = (text: string): Team => new Team(reader.read(text), undefined, makeFunction);
    const parts = job.parts.map(({ program, seeds }) => ({
      team: recentlyUsed(teams, program, CACHED, teamOf),
      seeds,
    }));
    return playParts(player, scenario, parts);
  }
  // Probes tell nodes apart by identity, and the quick reader gives like leaves one node.
  const parts = job.parts.map(({ program, seeds }) => ({
    program: parseProgram(program, scenario.world),
    seeds,
  }));
  if (task === 'profile')
    return parts.map(({ program, seeds }) => profilePart(player, scenario, program, seeds));
  const { program, seeds } = required(parts[0]);
  const host = { describe, listening: printing.listening.bind(printing) };
  return recordEpisode(player, host, { scenario, program, seed: required(seeds[0]) });
}

function describe(error: unknown): string {
  return error instanceof SimulatorError ? describeError(world, error) : messageOf(error);
}

let loading: Promise<EpisodePlayer> | undefined;
let hasFailed = false;

async function answer(request: Request): Promise<void> {
  try {
    const player = await (loading ??= load());
    if (hasFailed) return;
    ({ cancelled } = request);
    report({ kind: 'result', result: work(player, request) });
  } catch (error) {
    if (error instanceof Cancelled) return report({ kind: 'result', result: undefined });
    const { seed, turn } = error instanceof SimulatorError ? error.where : {};
    if (!hasFailed) report({ kind: 'error', message: describe(error), point: { seed, turn } });
    hasFailed = true;
  }
}

port.on('message', (request: Request) => void answer(request));
