import { create } from 'zustand';

import { messageOf, required } from '#core/errors';
import type { SourceFile } from '#core/language/diagnostics';
import { WORLDS } from '#core/worlds/registry';
import type { Scenario, World } from '#core/worlds/world';

import { service } from '../connection/service';
import { EXAMPLES } from '../documents/examples';
import { chooseFilesToOpen } from '../documents/FilePicker';
import { usePreferences } from '../shell/preferences';
import { reportError } from '../ui/toasts';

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
const MAPS = EXAMPLES.filter(({ file }) => file.startsWith('examples/maps/'));

interface Offers {
  /** Scenario files that the user has opened. */
  readonly files: readonly SourceFile[];
  readonly edited?: Scenario;
}

const useScenarioFiles = create<Offers>(() => ({ files: [] }));

export function offerEdited(edited: Scenario | undefined): void {
  useScenarioFiles.setState({ edited });
}

const parsed = new WeakMap<SourceFile, Map<World, Scenario | undefined>>();

/** A file for another world is simply not among this one's options. */
function scenarioIn(source: SourceFile, world: World): Scenario | undefined {
  const byWorld = parsed.get(source) ?? new Map<World, Scenario | undefined>();
  parsed.set(source, byWorld);
  if (!byWorld.has(world)) {
    try {
      byWorld.set(world, world.parseScenario(source));
    } catch {
      byWorld.set(world, undefined);
    }
  }
  return byWorld.get(world);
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
    chosen: chosenAmong(
      options,
      usePreferences((state) => state.scenario),
    ),
  };
}

export function chosenScenario(world: World): Scenario {
  const options = optionsFor(world, useScenarioFiles.getState());
  return chosenAmong(options, usePreferences.getState().scenario).scenario;
}

async function readScenarioFile(wanted: string): Promise<SourceFile> {
  const { path, text } = await service.documents.read({ path: wanted, kind: 'scenario' });
  return { file: path, text };
}

function keep(source: SourceFile): void {
  useScenarioFiles.setState(({ files }) => ({
    files: [source, ...files.filter(({ file }) => file !== source.file)],
  }));
}

export async function openScenarioFile(world: World): Promise<void> {
  const [path] = await chooseFilesToOpen('scenario');
  if (path === undefined) return;
  const source = await readScenarioFile(path);
  world.parseScenario(source);
  rememberScenarioFile(source);
  usePreferences.setState({ scenario: source.file });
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
const faults = new Map<string, string>();

async function reread(path: string): Promise<void> {
  const source = await readScenarioFile(path);
  const { files } = useScenarioFiles.getState();
  if (files.some(({ file, text }) => file === source.file && text === source.text)) return;
  // If no world takes it, the usual one says why.
  if (!WORLDS.some((world) => scenarioIn(source, world))) WORLDS[0].parseScenario(source);
  keep(source);
}

/** Takes in what the opened files now hold. One that has broken or gone stays as it last was. */
export async function refreshScenarioFiles(): Promise<void> {
  const { scenarioFiles, scenario } = usePreferences.getState();
  const refresh = async (path: string): Promise<void> => {
    const fault = await reread(path).then(() => '', messageOf);
    if (fault && fault !== faults.get(path) && path === scenario) reportError(fault);
    faults.set(path, fault);
  };
  await Promise.all(scenarioFiles.map(refresh));
}

/** Chooses the scenario that an archived run was scored on, adding it if it is not on offer. */
export function chooseArchivedScenario(world: World, source: SourceFile): void {
  const { json } = world.parseScenario(source);
  const options = optionsFor(world, useScenarioFiles.getState());
  const offered = options.find(({ scenario }) => scenario.json === json);
  if (!offered) keep(source);
  usePreferences.setState({ scenario: offered?.key ?? source.file });
}
