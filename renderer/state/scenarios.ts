import { create } from 'zustand';

import { InputError, messageOf, required } from '#core/errors';
import type { UsedFileReader } from '#core/language/checking/scope';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { parseScenarioFor, worldNamedIn, WORLDS } from '#core/worlds/registry';
import type { Scenario, World } from '#core/worlds/world';

import { service } from '../connection/service';
import { ConnectionError } from '../connection/status';
import { reportError } from '../ui/toasts';
import { EXAMPLES } from './documents/examples';
import { readUsed, withUsedFiles } from './documents/used-files';
import { choicesFor, choose, useChoice, usePreferences } from './preferences';

/** What each world makes of a file: its scenario, or why it has none. */
interface Reading {
  readonly byWorld: ReadonlyMap<World, Scenario | string>;
  /** Whether the tree files that it names still hold what they did. */
  readonly isCurrent?: () => Promise<boolean>;
}

const readings = new WeakMap<SourceFile, Reading>();

function inEachWorld(source: SourceFile, reader: UsedFileReader): Reading['byWorld'] {
  return new Map(
    WORLDS.map((world): [World, Scenario | string] => {
      try {
        return [world, world.parseScenario(source, reader)];
      } catch (error) {
        return [world, messageOf(error)];
      }
    }),
  );
}

/** Examples and archived scenarios need nothing from the disk, so they are read when first asked for. */
function readingOf(source: SourceFile): Reading {
  const reading = readings.get(source) ?? { byWorld: inEachWorld(source, readUsed) };
  readings.set(source, reading);
  return reading;
}

/** Fetches the tree files that a scenario file names, after which it can be read without waiting. */
export async function withItsTrees(source: SourceFile): Promise<SourceFile> {
  const { value, isCurrent } = await withUsedFiles((reader) => inEachWorld(source, reader));
  readings.set(source, { byWorld: value, isCurrent });
  return source;
}

/** It gives back `last` itself if neither that nor any tree that it names has changed. */
export async function readScenarioFile(wanted: string, last?: SourceFile): Promise<SourceFile> {
  const { path, text } = await service.documents.read({ path: wanted, kind: 'scenario' });
  if (last?.text === text && (await readingOf(last).isCurrent?.()) !== false) return last;
  return withItsTrees({ file: path, text });
}

/** A file for another world is simply not among this one's options. */
export function scenarioIn(source: SourceFile, world: World): Scenario | undefined {
  const found = readingOf(source).byWorld.get(world);
  return typeof found === 'string' ? undefined : found;
}

/** The file's scenario in a world, or an `InputError` that says why it has none. */
export function requireScenario(source: SourceFile, world: World): Scenario {
  const found = required(readingOf(source).byWorld.get(world));
  if (typeof found !== 'string') return found;
  if (worldOfFile(source) !== world) parseScenarioFor(world, source);
  throw new InputError(found);
}

/** The world that a file names, or else the first that takes it, or else the usual one. */
export function worldOfFile(source: SourceFile): World {
  return worldNamedIn(source) ?? WORLDS.find((world) => scenarioIn(source, world)) ?? WORLDS[0];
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
  readonly edited?: Scenario;
}

const useScenarioFiles = create<Offers>(() => ({ files: [] }));

export function offerEdited(edited: Scenario | undefined): void {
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
  const options = [...builtIn, ...from(MAPS, 'Example maps'), ...from(files, 'Files')];
  if (edited?.world !== world) return options;
  return [...options, { key: EDITED, group: 'In the editor', scenario: edited }];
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
  requireScenario(source, worldOfFile(source));
  keep(source);
}

/** Takes in what the opened files now hold. One that has broken or gone stays as it last was. */
export async function refreshScenarioFiles(): Promise<void> {
  const { scenarioFiles } = usePreferences.getState();
  const chosen = WORLDS.map((world) => choicesFor(world).scenario);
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
