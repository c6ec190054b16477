import { dirname, isAbsolute, join } from 'node:path';

import { InputError } from '#core/errors';
import { isArchiveName } from '#core/evolution/archive-name';
import { readRunFile, type RunFile } from '#core/evolution/run-file';
import type { ScenarioEntry, SeedEntry } from '#core/evolution/run-settings';
import { assertSound, type TreeDocument } from '#core/language/checking/document';
import { printProgram } from '#core/language/program/print';
import {
  parseTreeFile,
  whyNoSimulator,
  worldNamed,
  worldNamedIn,
  worldOf,
  WORLDS,
} from '#core/worlds/registry';
import type { Scenario, World } from '#core/worlds/world';

import { readArchived } from '../../archive/archived';
import type { SeedRecord } from '../../archive/records';
import type { RunRequest } from '../../service/runs/request';
import type { HostFlags } from '../flags';
import { files, readScenario, readTreeFile } from '../io/inputs';

/** The flags that describe a run. They are named as in a run file, and win over it. */
export interface RunFlags extends HostFlags, Omit<RunFile, 'from' | 'version'> {
  readonly run?: string;
  readonly from?: readonly string[];
}

/** Turns a path that was written somewhere into one that can be opened. */
type Locator = (path: string) => string;

const asTyped: Locator = (path) => path;

export function readRunRequest(flags: RunFlags): RunRequest {
  const { run: path, from = [], ...given } = flags;
  const file = path === undefined ? {} : readRunFile(files.read(path, 'run'));
  const besideFile: Locator = (written) =>
    isAbsolute(written) ? written : join(dirname(path ?? '.'), written.replaceAll('\\', '/'));
  const locatorOf = (key: keyof typeof given): Locator => (key in given ? asTyped : besideFile);
  const settings = { ...file, ...given };

  const seeds = [
    ...(file.from ?? []).map((entry) => readSeed(entry, flags, besideFile)),
    ...from.map((name) => readSeed({ file: name }, flags)),
  ];
  const impliedWorld = (): World =>
    seeds[0]
      ? worldOf(seeds[0].document)
      : (worldOfEntry(settings.scenario, locatorOf('scenario')) ?? WORLDS[0]);
  const world = settings.world === undefined ? impliedWorld() : worldNamed(settings.world);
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

/** Problems are found here, where their lines are still those of the user's file. */
export function readSeed(
  { file = '', text, name = file || 'a seed', ...options }: SeedEntry,
  { archive }: HostFlags,
  locate = asTyped,
): { seed: SeedRecord; document: TreeDocument } {
  const written = isArchiveName(file) ? readArchived(file, archive).text : text;
  const document =
    written === undefined
      ? readTreeFile(locate(file))
      : parseTreeFile({ file: name, text: written });
  assertSound(document);
  const refusal = whyNoSimulator(document);
  if (refusal) throw new InputError(refusal);
  return { seed: { ...options, name, program: printProgram(document) }, document };
}
