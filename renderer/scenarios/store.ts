import { create } from 'zustand';

import { required } from '#core/errors';
import type { SourceFile } from '#core/language/diagnostics';
import type { Scenario, World } from '#core/worlds/world';

import { service } from '../connection/service';
import { EXAMPLES } from '../documents/examples';
import { chooseFilesToOpen } from '../documents/FilePicker';
import { usePreferences } from '../shell/preferences';

export interface ScenarioOption {
  /** A built-in scenario's name, or a file's path. */
  readonly key: string;
  readonly group: 'Built in' | 'Example maps' | 'Files';
  readonly scenario: Scenario;
}

const MOST_FILES = 10;
const MAPS = EXAMPLES.filter(({ file }) => file.startsWith('examples/maps/'));

/** Scenario files that the user has opened. */
const useScenarioFiles = create<{ files: readonly SourceFile[] }>(() => ({ files: [] }));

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

function optionsFor(world: World, files: readonly SourceFile[]): ScenarioOption[] {
  const from = (sources: readonly SourceFile[], group: ScenarioOption['group']): ScenarioOption[] =>
    sources.flatMap((source) => {
      const scenario = scenarioIn(source, world);
      return scenario ? [{ key: source.file, group, scenario }] : [];
    });
  const builtIn = world.scenarioNames.map((key): ScenarioOption => ({
    key,
    group: 'Built in',
    scenario: required(world.scenario(key)),
  }));
  return [...builtIn, ...from(MAPS, 'Example maps'), ...from(files, 'Files')];
}

function chosenAmong(options: readonly ScenarioOption[], key: string): ScenarioOption {
  return options.find((option) => option.key === key) ?? required(options[0]);
}

export function useScenarios(world: World): { options: ScenarioOption[]; chosen: ScenarioOption } {
  const options = optionsFor(
    world,
    useScenarioFiles((state) => state.files),
  );
  return {
    options,
    chosen: chosenAmong(
      options,
      usePreferences((state) => state.scenario),
    ),
  };
}

export function chosenScenario(world: World): Scenario {
  const options = optionsFor(world, useScenarioFiles.getState().files);
  return chosenAmong(options, usePreferences.getState().scenario).scenario;
}

async function readScenarioFile(wanted: string): Promise<SourceFile> {
  const { path, text } = await service.documents.read({ path: wanted, kind: 'scenario' });
  return { file: path, text };
}

export async function openScenarioFile(world: World): Promise<void> {
  const [path] = await chooseFilesToOpen('scenario');
  if (path === undefined) return;
  const source = await readScenarioFile(path);
  world.parseScenario(source);
  const others = useScenarioFiles.getState().files.filter(({ file }) => file !== source.file);
  const files = [source, ...others].slice(0, MOST_FILES);
  useScenarioFiles.setState({ files });
  usePreferences.setState({ scenario: source.file, scenarioFiles: files.map(({ file }) => file) });
}

/** Reads the files that were open last time. One that has gone drops off the list. */
export async function restoreScenarioFiles(): Promise<void> {
  const results = await Promise.allSettled(
    usePreferences.getState().scenarioFiles.map(readScenarioFile),
  );
  useScenarioFiles.setState({
    files: results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : [])),
  });
}
