import { create } from 'zustand';

import { messageOf, required } from '#core/errors';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { WORLDS } from '#core/worlds/registry';
import type { Scenario, World } from '#core/worlds/world';

import { ConnectionError } from '../connection/status';
import { chooseFilesToOpen } from '../documents/choosing';
import { EXAMPLES } from '../documents/examples';
import { usePreferences } from '../shell/preferences';
import { choicesFor, choose, useChoice } from '../shell/world-choices';
import { reportError } from '../ui/toasts';
import { readScenarioFile, requireScenario, scenarioIn, worldOfFile } from './reading';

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

export async function openScenarioFile(world: World): Promise<void> {
  const [path] = await chooseFilesToOpen('scenario');
  if (path === undefined) return;
  const source = await readScenarioFile(path);
  requireScenario(source, world);
  rememberScenarioFile(source);
  choose(world, { scenario: source.file });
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
