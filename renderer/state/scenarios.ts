import { create } from 'zustand';

import { getOrInsert } from '#core/collections';
import { InputError, messageOf, required, unlessRefused } from '#core/errors';
import type { UsedFileReader } from '#core/language/checking/scope';
import { isVocabularyPath, readVocabulary } from '#core/language/checking/vocabulary-file';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { declaredWorld, ownWorldIn } from '#core/worlds/own/world';
import { parseScenarioFor, worldNamedIn, worldPathIn } from '#core/worlds/registry';
import { namesApart, type Scenario, type World } from '#core/worlds/world';

import { service } from '../connection/service';
import { ConnectionError } from '../connection/status';
import { reportError } from '../ui/toasts';
import { EXAMPLES } from './documents/examples';
import { readUsed, withUsedFiles } from './documents/used-files';
import { choicesFor, choose, useChoice, usePreferences } from './preferences';
import { builtInWorlds, refreshWorld, usualWorld, worldState } from './worlds';

/** What worlds make of a file. */
interface Reading {
  /** Its scenario, or why it has none. A user's worlds are added as they ask. */
  readonly byWorld: WeakMap<World, Scenario | string>;
  /** The user's world that it names, if that can be found. */
  readonly own?: World;
  /** Why the vocabulary that it names cannot be read. */
  readonly whyNoOwn?: string;
  /** It holds a copy of its world, as a run's does, and that may since have moved. */
  readonly isStored?: boolean;
  /** Whether the files that it names still hold what they did. */
  readonly isCurrent?: () => Promise<boolean>;
}

const readings = new WeakMap<SourceFile, Reading>();

function readIn(world: World, source: SourceFile, reader?: UsedFileReader): Scenario | string {
  try {
    return world.parseScenario(source, reader);
  } catch (error) {
    return messageOf(error);
  }
}

function ownWorldNamedIn(source: SourceFile, reader: UsedFileReader): Partial<Reading> {
  const named = worldPathIn(source);
  if (named === undefined) return {};
  const stored = unlessRefused(() => ownWorldIn(source));
  if (stored) return { own: stored, isStored: true };
  try {
    const vocabulary = reader(named, source.file);
    if (!readVocabulary(vocabulary, vocabulary.file).declaration)
      return { whyNoOwn: `${vocabulary.file} has no simulator.` };
    return { own: declaredWorld(vocabulary) };
  } catch (error) {
    return { whyNoOwn: messageOf(error) };
  }
}

/** Two of a user's worlds may well have the same settings, so a file that parses can still be another's. */
function whyNotFor(world: World, source: SourceFile): string | undefined {
  const { own, whyNoOwn, isStored } = readingOf(source);
  if (whyNoOwn) return `The world that ${source.file} names cannot be read. ${whyNoOwn}`;
  if (!own || own.name === world.name || (isStored && world.version)) return undefined;
  const [its, wanted] = namesApart(own, world);
  return `${source.file} is a scenario for ${its}, so it cannot be used with trees for ${wanted}.`;
}

function read(source: SourceFile, reader: UsedFileReader): Reading {
  return {
    byWorld: new WeakMap(builtInWorlds().map((world) => [world, readIn(world, source, reader)])),
    ...ownWorldNamedIn(source, reader),
  };
}

/** Examples and archived scenarios need nothing from the disk, so they are read when first asked for. */
function readingOf(source: SourceFile): Reading {
  return getOrInsert(readings, source, () => read(source, readUsed));
}

function resultIn(world: World, source: SourceFile): Scenario | string {
  return getOrInsert(readingOf(source).byWorld, world, () => readIn(world, source));
}

/** Fetches the files that a scenario file names, after which it can be read without waiting. */
export async function withItsTrees(source: SourceFile): Promise<SourceFile> {
  const { value, isCurrent } = await withUsedFiles((reader) => read(source, reader));
  readings.set(source, { ...value, isCurrent });
  return source;
}

/** It gives back `last` itself if neither that nor any tree that it names has changed. */
export async function readScenarioFile(wanted: string, last?: SourceFile): Promise<SourceFile> {
  const { path, text } = await service.documents.read({ path: wanted, kind: 'scenario' });
  if (last?.text === text && (await readingOf(last).isCurrent?.()) !== false) return last;
  return withItsTrees({ file: path, text });
}

export function scenarioIn(source: SourceFile, world: World): Scenario | undefined {
  const found = whyNotFor(world, source) ?? resultIn(world, source);
  return typeof found === 'string' ? undefined : found;
}

/** The file's scenario in a world, or an `InputError` that says why it has none. */
export function requireScenario(source: SourceFile, world: World): Scenario {
  const refusal = whyNotFor(world, source);
  if (refusal) throw new InputError(refusal);
  const found = resultIn(world, source);
  if (typeof found !== 'string') return found;
  if (worldOfFile(source) !== world) parseScenarioFor(world, source);
  throw new InputError(found);
}

/** The user's world that has chosen a file, which therefore need not name it. */
function chooserOf(path: string): string | undefined {
  return Object.entries(usePreferences.getState().worlds).find(
    ([name, { scenario }]) => scenario === path && isVocabularyPath(name),
  )?.[0];
}

/** The world that a file names or is chosen in, or else the first that takes it, or else the usual one. */
export function worldOfFile(source: SourceFile): World {
  const chooser = chooserOf(source.file);
  return (
    worldNamedIn(source) ??
    readingOf(source).own ??
    (chooser === undefined ? undefined : worldState(chooser).world) ??
    builtInWorlds().find((world) => scenarioIn(source, world)) ??
    usualWorld()
  );
}

export interface ScenarioOption {
  /** A built-in scenario's name, or a file's path. */
  readonly key: string;
  readonly group: 'Built in' | 'Example maps' | 'Files' | 'In the editor';
  readonly scenario: Scenario;
  /** The file that it was read from, if any. */
  readonly source?: SourceFile;
}

/** The key of the scenario that is open in the editor. No file's path starts like it. */
export const EDITED = ':edited';

const MOST_FILES = 10;
const MAPS = EXAMPLES.filter(({ file }) => file.endsWith('.json'));

interface Offers {
  /** Scenario files that the user has opened. */
  readonly files: readonly SourceFile[];
  readonly edited?: { readonly scenario: Scenario; readonly source: SourceFile };
}

const useScenarioFiles = create<Offers>(() => ({ files: [] }));

export function offerEdited(scenario: Scenario | undefined): void {
  const edited = scenario && { scenario, source: { file: EDITED, text: scenario.json } };
  useScenarioFiles.setState({ edited });
}

function optionsFor(world: World, { files, edited }: Offers): ScenarioOption[] {
  const from = (sources: readonly SourceFile[], group: ScenarioOption['group']): ScenarioOption[] =>
    sources.flatMap((source) => {
      const scenario = scenarioIn(source, world);
      return scenario ? [{ key: source.file, group, scenario, source }] : [];
    });
  const builtIn = world.scenarioNames.map((key): ScenarioOption => ({
    key,
    group: 'Built in',
    scenario: required(world.scenario(key)),
  }));
  // A run's scenario is offered in another world only once it has been chosen there.
  const isOurs = (source: SourceFile): boolean =>
    (readingOf(source).own ?? world).name === world.name ||
    source.file === choicesFor(world).scenario;
  const maps = world.version ? [] : from(MAPS, 'Example maps');
  const options = [...builtIn, ...maps, ...from(files.filter(isOurs), 'Files')];
  if (edited?.scenario.world.name !== world.name) return options;
  // The editor may hold another version of a user's world.
  const scenario = world.version ? scenarioIn(edited.source, world) : edited.scenario;
  return scenario ? [...options, { key: EDITED, group: 'In the editor', scenario }] : options;
}

function chosenAmong(options: readonly ScenarioOption[], key: string): ScenarioOption {
  return options.find((option) => option.key === key) ?? required(options[0]);
}

export function useScenarios(world: World): { options: ScenarioOption[]; chosen: ScenarioOption } {
  const options = optionsFor(world, useScenarioFiles());
  return {
    options,
    chosen: chosenAmong(options, useChoice(world, 'scenario')),
  };
}

export function chosenScenario(world: World): Scenario {
  const options = optionsFor(world, useScenarioFiles.getState());
  return chosenAmong(options, choicesFor(world).scenario).scenario;
}

function keep(source: SourceFile): void {
  useScenarioFiles.setState(({ files }) => ({
    files: [source, ...files.filter(({ file }) => file !== source.file)],
  }));
}

/** Puts a file among the options, now and after a restart. */
export function rememberScenarioFile(source: SourceFile): void {
  keep(source);
  usePreferences.setState(({ scenarioFiles }) => ({
    scenarioFiles: [source.file, ...scenarioFiles.filter((file) => file !== source.file)].slice(
      0,
      MOST_FILES,
    ),
  }));
}

/** The last reason why each file could not be taken in, so that it is given only once. */
const faults = new Map<string, { readonly fault: string; readonly withdraw?: () => void }>();

async function reread(path: string): Promise<void> {
  const last = useScenarioFiles.getState().files.find(({ file }) => file === path);
  const source = await readScenarioFile(path, last);
  if (source === last) return;
  const chooser = chooserOf(path);
  if (chooser !== undefined) await refreshWorld(chooser);
  requireScenario(source, worldOfFile(source));
  keep(source);
  // It may have come to name another world, and then its chooser's tests are no longer of it.
  const chosenIn = chooser === undefined ? undefined : worldState(chooser).world;
  if (chosenIn) requireScenario(source, chosenIn);
}

/** Takes in what the opened files now hold. One that has broken or gone stays as it last was. */
export async function refreshScenarioFiles(): Promise<void> {
  const { scenarioFiles, scenario, worlds } = usePreferences.getState();
  const chosen = [scenario, ...Object.values(worlds).map((choices) => choices.scenario)];
  const refresh = async (path: string): Promise<void> => {
    const failure = await reread(path).catch((error: unknown) => error);
    if (failure instanceof ConnectionError) return;
    const fault = failure === undefined ? '' : messageOf(failure);
    const last = faults.get(path);
    if (fault === last?.fault) return;
    last?.withdraw?.();
    const matters = fault !== '' && chosen.includes(path);
    faults.set(path, { fault, withdraw: matters ? reportError(fault) : undefined });
  };
  await Promise.all(scenarioFiles.map(refresh));
}

/** Chooses the scenario that an archived run was scored on, adding it if it is not on offer. */
export function chooseArchivedScenario(world: World, source: SourceFile): void {
  const { json } = requireScenario(source, world);
  const options = optionsFor(world, useScenarioFiles.getState());
  const offered = options.find(({ scenario }) => scenario.json === json);
  if (!offered) keep(source);
  choose(world, { scenario: offered?.key ?? source.file });
}
