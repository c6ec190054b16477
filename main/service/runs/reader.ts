import { dirname, isAbsolute, join } from 'node:path';

import { isArchiveName } from '#core/evolution/archive-name';
import type { RunFile } from '#core/evolution/run-file';
import type { ScenarioEntry, SeedEntry } from '#core/evolution/run-settings';
import { assertSound, type TreeDocument } from '#core/language/checking/document';
import { isVocabularyPath } from '#core/language/checking/vocabulary-file';
import { withWorldPath } from '#core/language/edits/paths';
import { printProgram } from '#core/language/program/print';
import { parseResolved, parseTreeFile, worldNamedIn, WORLDS } from '#core/worlds/registry';
import type { Scenario, World } from '#core/worlds/world';

import { readArchived } from '../../archive/archived';
import type { SeedRecord } from '../../archive/records';
import type { Files } from '../files/files';
import { testsBeside } from '../files/tests';
import { importedForPlay, scenarioNamed } from '../files/worlds';
import type { Worlds } from '../worlds';
import { assertSeedIsFor, type RunRequest } from './request';

/** Where the names in a run's settings are looked up. */
export interface Sources {
  readonly files: Files;
  readonly worlds: Worlds;
  /** The path of the archive, if it is not the usual one. */
  readonly archive?: string;
  /** As `scenarioNamed`, for a host that has more to say of a scenario. */
  readonly readScenario?: (world: World, nameOrPath?: string) => Scenario;
}

/** Settings that were written in a file, whose paths start from its folder. */
export interface Written {
  readonly path?: string;
  readonly settings: RunFile;
}

/** Turns a path that was written somewhere into one that can be opened. */
type Locator = (path: string) => string;

const asTyped: Locator = (path) => path;

/** Reads the worlds, scenarios and seeds that some settings name. The `given` ones win over the file's, and add to its seeds. */
export async function readRequest(
  sources: Sources,
  { path, settings: file }: Written,
  { from = [], ...given }: RunFile = {},
): Promise<RunRequest> {
  const { files, worlds } = sources;
  const besideFile: Locator = (written) =>
    isAbsolute(written) ? written : join(dirname(path ?? '.'), written.replaceAll('\\', '/'));
  const locatorOf = (key: keyof typeof given): Locator => (key in given ? asTyped : besideFile);
  const settings = { ...file, ...given };

  const named = settings.world;
  const chosen =
    named === undefined
      ? undefined
      : await worlds.named(isVocabularyPath(named) ? locatorOf('world')(named) : named);
  const seeds = await Promise.all([
    ...(file.from ?? []).map((entry) =>
      readSeed(sources, entry, { locate: besideFile, world: chosen }),
    ),
    ...from.map((entry) => readSeed(sources, entry, { world: chosen })),
  ]);
  const world =
    chosen ??
    seeds[0]?.world ??
    worldOfEntry(files, settings.scenario, locatorOf('scenario')) ??
    WORLDS[0];
  for (const each of seeds) assertSeedIsFor(world.name, each.seed.name, each.world);
  const scenarioIn = (key: 'scenario' | 'alsoTrainOn' | 'testOn') => (entry?: ScenarioEntry) =>
    scenarioOf(sources, world, entry, `${path}'s ${key}`, locatorOf(key));
  return {
    ...settings,
    // A budget or a count on the command line replaces the file's way of saying how long to run.
    ...(('budget' in given || 'generations' in given) && {
      budget: given.budget,
      generations: given.generations,
    }),
    seed: settings.seed ?? 1,
    search: { ...file.search, ...given.search },
    scenario: scenarioIn('scenario')(settings.scenario),
    alsoTrainOn: settings.alsoTrainOn?.map(scenarioIn('alsoTrainOn')),
    testOn: settings.testOn?.map(scenarioIn('testOn')),
    from: seeds.map(({ seed }) => seed),
  };
}

const isPath = (entry: string): boolean => /[./\\]/.test(entry);

/** The world that has a built-in of this name, or that this scenario says it is for. */
function worldOfEntry(
  files: Files,
  entry: ScenarioEntry | undefined,
  locate: Locator,
): World | undefined {
  if (entry === undefined) return undefined;
  if (typeof entry === 'object')
    return worldNamedIn({ file: 'scenario', text: JSON.stringify(entry) });
  if (isPath(entry)) return worldNamedIn(files.read(locate(entry), 'scenario'));
  return WORLDS.find((world) => world.scenario(entry));
}

function scenarioOf(
  { files, readScenario }: Sources,
  world: World,
  entry: ScenarioEntry | undefined,
  place: string,
  locate: Locator,
): Scenario {
  if (typeof entry === 'object')
    return world.parseScenario({ file: place, text: JSON.stringify(entry) });
  const name = entry !== undefined && isPath(entry) ? locate(entry) : entry;
  return readScenario?.(world, name) ?? scenarioNamed(files, world, name);
}

export interface Seed {
  readonly seed: SeedRecord;
  readonly document: TreeDocument;
  readonly world: World;
}

/** Problems are found here, where their lines are still those of the user's file. A `text`, or XML, is read as one of `world`. */
export async function readSeed(
  { files, worlds, archive }: Sources,
  { file = '', text, name = file || 'a seed', tests = true, ...options }: SeedEntry,
  { locate = asTyped, world: textsWorld }: { locate?: Locator; world?: World } = {},
): Promise<Seed> {
  const written = isArchiveName(file)
    ? readArchived(file, archive)
    : {
        // The text names its world as its file does, or as some other machine did.
        text: text && textsWorld?.version ? withWorldPath(text, textsWorld.name) : text,
        world: textsWorld,
      };
  const document =
    written.text === undefined
      ? await importedForPlay(
          files,
          parseTreeFile(files.read(locate(file), 'tree'), files.readUsed),
          textsWorld?.name,
        )
      : parseResolved(written.text, written.world, name);
  const seed = await seedFrom(worlds, document, { ...options, name });
  if (typeof tests === 'string') return { ...seed, seed: { ...seed.seed, tests } };
  return tests && written.text === undefined ? withTestsBeside(files, seed, locate(file)) : seed;
}

export async function withTestsBeside(files: Files, seed: Seed, path: string): Promise<Seed> {
  const tests = await testsBeside(files, path, seed.world);
  return tests ? { ...seed, seed: { ...seed.seed, tests: tests.text } } : seed;
}

export async function seedFrom(
  worlds: Worlds,
  document: TreeDocument,
  options: Omit<SeedRecord, 'program'>,
): Promise<Seed> {
  assertSound(document);
  const world = await worlds.of(document);
  const program = printProgram({ ...document, vocabulary: world.vocabulary });
  return { seed: { ...options, program }, document, world };
}
