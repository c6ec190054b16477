import { InputError, required } from '#core/errors';
import { teamCounter } from '#core/evolution/census';
import { readRunFile, type RunFile } from '#core/evolution/run-file';
import { RUN_SETTINGS, SEED_OPTIONS, WrittenSettings } from '#core/evolution/run-settings';
import type { Champion, Generation, Problem } from '#core/evolution/search';
import { programOf } from '#core/evolution/teams';
import { formatPrinted } from '#core/language/edits/format';
import { printProgram } from '#core/language/program/print';
import { withoutUnusedDeclarations } from '#core/language/program/program';
import { isJsonObject } from '#core/worlds/files/editing';

import { keptSeed, withSeedsNames } from '../archive/champion-text';
import type { SeedRecord } from '../archive/records';
import { withPool } from '../evaluation/pool';
import { Evolution, type RunStore } from '../service/runs/evolution';
import {
  readRequest,
  type Seed as ReadSeed,
  seedFrom,
  withTestsBeside,
  type Sources,
} from '../service/runs/reader';
import { assertSeedIsFor, problemOf, type RunRequest } from '../service/runs/request';
import { resultOf, startRun, type Work } from '../service/runs/work';
import type { Worlds } from '../service/worlds';
import { type Evolved, evolvedOf, type GenerationReport, scoresOf } from './evolved.js';
import { assertWorkers, PLAY_OPTIONS, type PlayOptions, scoreOf, withWorlds } from './playing.js';
import { follow, type RunOptions, type Session, withSession } from './running.js';
import { assertKnown, documentOf, filesHere, parse, playedOf, type Tree } from './trees.js';

/** A tree to start from, and how it is used. */
export interface Seed {
  readonly tree: Tree;
  readonly use?: 'whole' | 'mutated' | 'donor';
  /** How much of its generation is made from it, from 0 to 1. */
  readonly share?: number;
  /** Its `define`s become leaves that any tree may use. */
  readonly offerDefines?: boolean;
  /** With false, the tests beside its file are not kept. */
  readonly tests?: boolean;
}

export interface EvolveOptions extends PlayOptions, Omit<RunOptions, 'archive'> {
  /** A run file, which can give every setting. The other options win over it. */
  readonly run?: string;
  readonly alsoTrainOn?: readonly string[];
  readonly testOn?: readonly string[];
  /** Seeds, which may have holes and locks. */
  readonly from?: readonly (Tree | Seed)[];
  /** A built-in world or a vocabulary file. Without one, it is that of the first seed, or else `left4sim`. */
  readonly world?: string;
  /** What to trade off in a front, such as `['fitness', 'nodes']` or `['escaped', 'kills:min']`. */
  readonly objectives?: readonly string[];
  readonly preset?: 'default' | 'thesis';
  /** The preset's own settings. */
  readonly search?: Readonly<Record<string, number>>;
  readonly functions?: 'all' | 'thesis' | 'tasks' | readonly string[];
  readonly sharedTree?: boolean;
  readonly population?: number;
  readonly generations?: number;
  /** The most episodes that the generations may play. */
  readonly budget?: number;
  /** How many fresh episodes give the champion's score. */
  readonly episodes?: number;
  /** An archive's path, or true for the usual one. Without it, nothing is archived. */
  readonly archive?: string | boolean;
  /** These, like `redis`, need an archive. */
  readonly name?: string;
  readonly repeats?: number;
  readonly onGeneration?: (report: GenerationReport) => void;
}

const SEARCH_OPTIONS = [
  'alsoTrainOn',
  'testOn',
  'objectives',
  'preset',
  'search',
  'functions',
  'sharedTree',
  'population',
  'generations',
  'budget',
] as const;

const NEED_ARCHIVE = ['name', 'repeats', 'redis'] as const;

/** The champion that `espalier evolve` finds with these settings. */
export async function evolve(options: EvolveOptions = {}): Promise<Evolved> {
  const others = ['run', 'from', 'world', 'archive', 'onGeneration'] as const;
  assertKnown(options, [...PLAY_OPTIONS, ...SEARCH_OPTIONS, ...NEED_ARCHIVE, ...others]);
  assertWorkers(options);
  if (!RUN_SETTINGS.objectives.schema.safeParse(options.objectives ?? []).success)
    throw new InputError("objectives takes a list of names, such as ['fitness', 'nodes'].");
  const { archive = false, onGeneration } = options;
  if (archive !== false) {
    const where = { ...options, archive: archive === true ? undefined : archive };
    return withSession(where, async (session) => {
      const request = await requestOf(session.sources, options);
      const work = startRun(session.service, request, session.redis);
      await follow(work.started, { onGeneration });
      return evolvedBy(session, work);
    });
  }
  return withWorlds(options, async (worlds) => {
    const request = await requestOf({ files: filesHere(), worlds }, options);
    const asked = { ...options, repeats: request.repeats === 1 ? undefined : request.repeats };
    const idle = NEED_ARCHIVE.find((key) => asked[key] !== undefined);
    if (idle) throw new InputError(`${idle} is for an archived run. Give an archive too.`);
    return evolveInMemory(request, options);
  });
}

/** A script's options as a run file would give them. @internal */
export function settingsOf({ episodes, ...options }: { readonly episodes?: number }): RunFile {
  const given = Object.entries<unknown>({
    ...options,
    from: undefined,
    championEpisodes: episodes,
  });
  const { data, error } = WrittenSettings.safeParse(
    Object.fromEntries(given.filter(([, value]) => value !== undefined)),
  );
  if (data) return data;
  const { path, message } = required(error.issues[0]);
  const key = path.join('.').replace('championEpisodes', 'episodes');
  throw new InputError(`${key} ${message.replace(' in double quotes', '')}.`);
}

/** XML is imported for `world`. @internal */
export function readSeeds(
  worlds: Worlds,
  from: EvolveOptions['from'] = [],
  world?: string,
): Promise<ReadSeed[]> {
  if (!Array.isArray(from)) throw new InputError('from takes a list of trees, such as [tree].');
  return Promise.all(
    from.map(async (entry: Tree | Seed) => {
      const seed =
        isJsonObject(entry) && 'tree' in entry ? (entry as Seed) : { tree: entry as Tree };
      assertKnown(seed, ['tree', 'use', 'share', 'offerDefines', 'tests']);
      const { tree, tests = true, ...options } = seed;
      if (!SEED_OPTIONS.use.safeParse(seed.use).success)
        throw new InputError("A seed's use is whole, mutated or donor.");
      const read = await seedFrom(worlds, playedOf(tree, world), { ...options, name: tree.file });
      return tests ? withTestsBeside(filesHere(), read, tree.file) : read;
    }),
  );
}

async function requestOf(sources: Sources, options: EvolveOptions): Promise<RunRequest> {
  const { run: path } = options;
  const file = path === undefined ? {} : readRunFile(sources.files.read(path, 'run'));
  const seeds = await readSeeds(sources.worlds, options.from, options.world);
  const world = options.world ?? (file.world === undefined ? seeds[0]?.world.name : undefined);
  const given = { ...settingsOf(options), ...(world !== undefined && { world }) };
  const request = await readRequest(sources, { path, settings: file }, given);
  for (const { seed, world: its } of seeds)
    assertSeedIsFor(request.scenario.world.name, seed.name, its);
  return { ...request, from: [...request.from, ...seeds.map(({ seed }) => seed)] };
}

/** @internal */
export async function evolvedBy({ service }: Session, work: Work): Promise<Evolved> {
  const { run, repeats } = await resultOf(service, work.reported);
  const evolved = evolvedOf(service.archive, run);
  return {
    ...evolved,
    repeats: repeats?.map((each) => evolvedOf(service.archive, each)),
    warnings: [...evolved.warnings, ...work.warnings],
  };
}

async function evolveInMemory(request: RunRequest, options: EvolveOptions): Promise<Evolved> {
  const { signal, onGeneration } = options;
  const { scenario, from } = request;
  const problem = problemOf(request);
  const generations: GenerationReport[] = [];
  let evolved: Evolved | undefined;
  const store: RunStore = {
    latest: () => undefined,
    add(_generation, statistics) {
      signal?.throwIfAborted();
      generations.push(statistics);
      onGeneration?.(statistics);
    },
    finish(last, champion) {
      evolved = {
        champion: parse(championText(problem, from, last, champion), { file: 'champion' }),
        ...scoresOf(problem, champion),
        front: champion.front?.map(({ slot, summary }) => ({
          tree: parse(championText(problem, from, last, { slot }), { file: `front ${slot}` }),
          nodes: teamCounter(problem.declarations)(required(last.individuals[slot]).trees),
          score: scoreOf(scenario, summary),
        })),
        generations,
        warnings: [...scenario.warnings, ...problem.warnings],
      };
    },
  };
  await withPool(options, (pool) => new Evolution(problem).run(store, pool));
  return required(evolved);
}

/** As the archive would give it. */
function championText(
  problem: Problem,
  seeds: readonly SeedRecord[],
  { individuals }: Generation,
  { slot, seed }: Pick<Champion, 'slot' | 'seed'>,
): string {
  const { world } = problem.scenario;
  if (seed?.isKept) return keptSeed(required(seeds[seed.file]), problem.settings.team, world).text;
  const program = withoutUnusedDeclarations(programOf(problem, required(individuals[slot]).trees));
  return formatPrinted(documentOf(parse(withSeedsNames(printProgram(program), seeds, world))));
}
