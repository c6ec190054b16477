import { InputError, required } from '#core/errors';
import { genesOf, untunable } from '#core/evolution/tuning/genes';
import { type LockChange, settleLocks } from '#core/evolution/tuning/locks';
import { runnable } from '#core/language/checking/document';
import { isVocabularyPath } from '#core/language/checking/vocabulary-file';
import { isJsonObject } from '#core/worlds/files/editing';

import { assertArchiveAt } from '../archive/archived';
import { readRequest } from '../service/runs/reader';
import { resumeRun, startRun, type Work } from '../service/runs/work';
import type { Evolved } from './evolved.js';
import { evolvedBy, type EvolveOptions, readSeeds, settingsOf } from './evolving.js';
import { PLAY_OPTIONS, type PlayOptions } from './playing.js';
import { follow, RUN_OPTIONS, type RunOptions, type Session, withSession } from './running.js';
import { assertId, assertKnown, parse, type Tree } from './trees.js';

/** By the names of genes: a value to hold, true to hold the present one, or false to tune it again. */
export type Locks = Readonly<Record<string, number | boolean>>;

/** A tuning run that has reached one of its pauses. */
export interface Pause {
  readonly run: number;
  readonly generations: number;
  /** The best of its latest generation, and that tree's values. */
  readonly best: Tree;
  readonly params: Readonly<Record<string, number>>;
}

interface Steering extends RunOptions, Pick<EvolveOptions, 'onGeneration'> {
  readonly lock?: Locks;
  /** The run goes on once this has returned, with any locks that it gives. */
  readonly onPause?: (pause: Pause) => Locks | void | Promise<Locks | void>;
}

type Shared =
  | 'alsoTrainOn'
  | 'testOn'
  | 'search'
  | 'population'
  | 'generations'
  | 'budget'
  | 'episodes'
  | 'name';

export interface TuneOptions extends PlayOptions, Steering, Pick<EvolveOptions, Shared> {
  /** With false, the tests beside the tree's file are not kept. */
  readonly tests?: boolean;
  readonly method?: 'steady-state' | 'interactive';
  /** After so many generations, `onPause` is called. */
  readonly pauseAt?: readonly number[];
}

export interface ResumeOptions extends Steering, Pick<EvolveOptions, 'from'> {
  /** How many generations to add. */
  readonly extend?: number;
  /** Where the run's own world now is, if it has moved. */
  readonly world?: string;
}

const STEERING = [...RUN_OPTIONS, 'lock', 'onPause', 'onGeneration'] as const;

function changesOf(locks: Locks | void): LockChange[] {
  const entries = isJsonObject(locks ?? {})
    ? Object.entries<unknown>(locks ?? {})
    : [['', locks] as const];
  return entries.map(([gene, value]) => {
    if (typeof value === 'boolean') return value ? { gene } : { gene, value: null };
    if (gene !== '' && typeof value === 'number') return { gene, value };
    throw new InputError('Locks are genes with a number, true or false, such as { lowAmmo: 5 }.');
  });
}

/** What `espalier tune` finds. The run is archived. */
export async function tune(tree: Tree, options: TuneOptions = {}): Promise<Evolved> {
  const shared = [
    'alsoTrainOn',
    'testOn',
    'search',
    'population',
    'generations',
    'budget',
    'name',
  ] as const;
  assertKnown(options, [...PLAY_OPTIONS, ...STEERING, ...shared, 'method', 'pauseAt', 'tests']);
  return withSession(options, async (session) => {
    const { service, sources, redis } = session;
    const { seed, document, world } = required(
      (await readSeeds(sources.worlds, [{ tree, tests: options.tests }]))[0],
    );
    const program = runnable(document);
    const reason = untunable(program, tree.file);
    if (reason !== undefined) throw new InputError(reason);
    const given = { ...settingsOf(options), world: world.name, preset: options.method };
    const locks = settleLocks(genesOf(program), [], changesOf(options.lock), 0);
    const request = {
      ...(await readRequest(sources, { settings: {} }, given)),
      from: [seed],
      tuning: { pauses: options.pauseAt, locks, file: null },
    };
    return steer(session, startRun(service, request, redis), options);
  });
}

/** Goes on with an archived run, as `espalier resume` does. One that is finished only gives its result. */
export async function resume(id: number, options: ResumeOptions = {}): Promise<Evolved> {
  assertKnown(options, [...STEERING, 'extend', 'from', 'world']);
  assertId('run', id);
  return withSession(options, async (session) => {
    const { service, sources, redis } = session;
    assertArchiveAt(service.archive.path, `run ${id}`);
    const run = service.archive.runs.get(id);
    const forXml = isVocabularyPath(run.world) ? undefined : run.world;
    const from = await readSeeds(sources.worlds, options.from, forXml);
    const changes = { ...options, from, locks: changesOf(options.lock), redis };
    return steer(session, await resumeRun(service, sources.worlds, run, changes), options);
  });
}

/** Takes a run through its pauses, if it has any, to its end. */
async function steer(session: Session, work: Work, options: Steering): Promise<Evolved> {
  const { service, sources, redis } = session;
  await follow(work.started, options);
  const run = service.archive.runs.get(required(work.reported[0]));
  if (run.status !== 'paused') return evolvedBy(session, work);
  const { id, generations } = run;
  const latest = required(work.started[0]?.progress().latest);
  const { text } = service.archive.individuals.at(id, latest.generation, latest.bestSlot);
  const values = required(run.settings.tuning).genes.map(
    ({ name }, place) => [name, required(latest.genes?.[place]).best] as const,
  );
  const best = parse(text, { file: `run:${id}/${latest.generation}/${latest.bestSlot}` });
  const answer = await options.onPause?.({
    run: id,
    generations,
    best,
    params: Object.fromEntries(values),
  });
  const changes = { from: [], locks: changesOf(answer), redis };
  return steer(session, await resumeRun(service, sources.worlds, run, changes), options);
}
