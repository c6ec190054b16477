import { dirname, isAbsolute, join } from 'node:path';

import { isArchiveName } from '#core/evolution/archive-name';
import { readRunFile, type RunFile } from '#core/evolution/run-file';
import type { ScenarioEntry, SeedEntry } from '#core/evolution/run-settings';
import { assertSound, type TreeDocument } from '#core/language/checking/document';
import { isVocabularyPath } from '#core/language/checking/vocabulary-file';
import { printProgram } from '#core/language/program/print';
import { parseResolved, worldNamedIn, WORLDS } from '#core/worlds/registry';
import type { Scenario, World } from '#core/worlds/world';

import { readArchived } from '../../archive/archived';
import type { SeedRecord } from '../../archive/records';
import { assertSeedIsFor, type RunRequest } from '../../service/runs/request';
import type { HostFlags } from '../flags';
import { files, imported, readScenario, readTreeFile, worldsFor } from '../io/inputs';

/** The flags that describe a run. They are named as in a run file, and win over it. */
export interface RunFlags extends HostFlags, Omit<RunFile, 'from' | 'version'> {
  readonly run?: string;
  readonly from?: readonly string[];
}

/** Turns a path that was written somewhere into one that can be opened. */
type Locator = (path: string) => string;

const asTyped: Locator = (path) => path;

export async function readRunRequest(flags: RunFlags): Promise<RunRequest> {
  const { run: path, from = [], ...given } = flags;
  const file = path === undefined ? {} : readRunFile(files.read(path, 'run'));
  const besideFile: Locator = (written) =>
    isAbsolute(written) ? written : join(dirname(path ?? '.'), written.replaceAll('\\', '/'));
  const locatorOf = (key: keyof typeof given): Locator => (key in given ? asTyped : besideFile);
  const settings = { ...file, ...given };

  const named = settings.world;
  const chosen =
    named === undefined
      ? undefined
      : await worldsFor(flags).named(isVocabularyPath(named) ? locatorOf('world')(named) : named);
  const seeds = await Promise.all([
    ...(file.from ?? []).map((entry) =>
      readSeed(entry, flags, { locate: besideFile, world: chosen }),
    ),
    ...from.map((name) => readSeed({ file: name }, flags, { world: chosen })),
  ]);
  const world =
    chosen ??
    seeds[0]?.world ??
    worldOfEntry(settings.scenario, locatorOf('scenario')) ??
    WORLDS[0];
  for (const each of seeds) assertSeedIsFor(world.name, each.seed.name, each.world);
  const scenarioIn = (key: 'scenario' | 'alsoTrainOn' | 'testOn') => (entry?: ScenarioEntry) =>
    scenarioOf(world, entry, `${path}'s ${key}`, locatorOf(key));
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
function worldOfEntry(entry: ScenarioEntry | undefined, locate: Locator): World | undefined {
  if (entry === undefined) return undefined;
  if (typeof entry === 'object')
    return worldNamedIn({ file: 'scenario', text: JSON.stringify(entry) });
  if (isPath(entry)) return worldNamedIn(files.read(locate(entry), 'scenario'));
  return WORLDS.find((world) => world.scenario(entry));
}

function scenarioOf(
  world: World,
  entry: ScenarioEntry | undefined,
  place: string,
  locate: Locator,
): Scenario {
  if (typeof entry === 'object')
    return world.parseScenario({ file: place, text: JSON.stringify(entry) });
  return readScenario(world, entry !== undefined && isPath(entry) ? locate(entry) : entry);
}

interface Seed {
  readonly seed: SeedRecord;
  readonly document: TreeDocument;
  readonly world: World;
}

/** Problems are found here, where their lines are still those of the user's file. A `text`, or XML, is read as one of `world`. */
export async function readSeed(
  { file = '', text, name = file || 'a seed', ...options }: SeedEntry,
  flags: HostFlags,
  { locate = asTyped, world: textsWorld }: { locate?: Locator; world?: World } = {},
): Promise<Seed> {
  const written = isArchiveName(file)
    ? readArchived(file, flags.archive)
    : { text, world: textsWorld };
  const document =
    written.text === undefined
      ? await imported(readTreeFile(locate(file)), textsWorld?.name)
      : parseResolved(written.text, written.world, name);
  assertSound(document);
  const world = await worldsFor(flags).of(document);
  const program = printProgram({ ...document, vocabulary: world.vocabulary });
  return { seed: { ...options, name, program }, document, world };
}
