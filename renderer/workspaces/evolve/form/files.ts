import { InputError, required } from '#core/errors';
import { isArchiveName } from '#core/evolution/archive-name';
import { functionsIn } from '#core/evolution/primitive-set';
import { presetNamed, PRESETS } from '#core/evolution/problem';
import { readRunFile, type RunFile, writeRunFile } from '#core/evolution/run-file';
import type { ScenarioEntry, SeedEntry } from '#core/evolution/run-settings';
import { resolveSearchValues } from '#core/evolution/search-settings';
import { ECJ_PRESET } from '#core/formats/names';
import { isVocabularyPath } from '#core/language/checking/vocabulary-file';
import { withWorldPath } from '#core/language/edits/paths';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { baseName, listed, shortened } from '#core/wording';
import { sameJson } from '#core/worlds/files/editing';
import { portableScenario } from '#core/worlds/own/scenario-file';
import type { World } from '#core/worlds/world';

import { service } from '../../../connection/service';
import { chooseFilesToOpen, chooseFileToSave } from '../../../panes/pickers/FilePicker';
import { type FormSeed, seedFrom, withTests } from '../../../panes/runs/seed';
import { archivedTreeNamed } from '../../../state/archived-trees';
import { readItsFiles, type Source } from '../../../state/documents/document';
import { beside, rebased } from '../../../state/documents/paths';
import { navigate } from '../../../state/navigation';
import { changedSearchValues } from '../../../state/runs';
import {
  chooseArchivedScenario,
  chosenScenario,
  readScenarioFile,
  requireScenario,
  withItsTrees,
} from '../../../state/scenarios';
import {
  archivedWorld,
  assertOnDisk,
  refreshWorld,
  worldOf,
  worldOrUsual,
} from '../../../state/worlds';
import { tell } from '../../../ui/toasts';
import { copyTuningSettings } from '../tuning/tuned-tab';
import { choicesOf, requestOf, worldOfForm } from './plan';
import { rereadSeeds } from './seeds';
import { BLANK_FORM, replaceForm, type RunForm, showRunForm, useRunForm } from './state';

/** The form as a run file with its seeds and scenarios inside, given what that is to call its world. */
async function runFileOfForm(): Promise<{ world: World; textWith: (named: string) => string }> {
  await rereadSeeds();
  const form = useRunForm.getState();
  const world = worldOf(worldOfForm(form));
  assertOnDisk(world);
  const request = await withTests(requestOf(form, chosenScenario(world)), form.seeds, world);
  const entryOf = (json: string): ScenarioEntry => {
    const fields = portableScenario(json);
    const isIt = (name: string): boolean =>
      sameJson(portableScenario(required(world.scenario(name)).json), fields);
    return world.scenarioNames.find(isIt) ?? fields;
  };
  const textWith = (named: string): string =>
    writeRunFile({
      name: form.name.trim() || undefined,
      world: named,
      ...choicesOf(form),
      repeats: form.repeats,
      from: request.from.map(({ program, ...seed }) => ({
        ...seed,
        text: withWorldPath(program, named),
      })),
      scenario: entryOf(request.scenario),
      alsoTrainOn: request.alsoTrainOn?.map(entryOf),
      testOn: request.testOn?.map(entryOf),
    });
  return { world, textWith };
}

export async function varyInExperiment(): Promise<void> {
  const { world, textWith } = await runFileOfForm();
  navigate({ to: 'experimentDraft', text: textWith(world.name) });
}

export async function saveRunFile(): Promise<void> {
  const { world, textWith } = await runFileOfForm();
  // One that is too large is refused before it is asked where to put it.
  textWith(world.name);
  const path = await chooseFileToSave('run', 'run.json', world.version?.file);
  if (path === null) return;
  const text = textWith(world.version ? rebased(world.name, null, path) : world.name);
  await service.documents.write({ path, text });
  tell(`Saved. To run it from a terminal: espalier evolve --run ${baseName(path)}`);
}

async function worldNamedIn(runFile: string, name: string): Promise<World> {
  if (!isVocabularyPath(name)) return worldOf(name);
  const { file } = await service.worlds.status({ file: beside(runFile, name) });
  await refreshWorld(file);
  return worldOf(file);
}

/** Fills the form from a run file. If any part of the file is refused, the form stays as it was. */
export async function openRunFile(): Promise<void> {
  const [wanted] = await chooseFilesToOpen('run');
  if (wanted === undefined) return;
  const { path, name, text } = await service.documents.read({ path: wanted, kind: 'run' });
  const file = readRunFile({ file: name, text });
  const named = file.world === undefined ? undefined : await worldNamedIn(path, file.world);
  const seeds = await Promise.all((file.from ?? []).map((entry) => readSeed(entry, path, named)));
  const world = named ?? worldOrUsual(worldOfForm({ ...BLANK_FORM, seeds }));
  const read = (entry: ScenarioEntry): Promise<SourceFile> => readScenario(world, entry, path);
  const [brought, alsoTrainOn, testOn] = await Promise.all([
    read(file.scenario ?? world.scenarioNames[0]),
    Promise.all((file.alsoTrainOn ?? []).map(read)),
    Promise.all((file.testOn ?? []).map(read)),
  ]);
  replaceForm({ ...settingsIn(file, world), seeds, brought, alsoTrainOn, testOn });
  chooseArchivedScenario(world, brought);
  showRunForm();
}

/** Fills the form as an archived run was begun, to read its settings or to vary one of them. */
export async function copySettings(id: number): Promise<void> {
  const run = await service.runs.get({ id });
  if (run.settings.tuning) return copyTuningSettings(run);
  if (run.preset === ECJ_PRESET)
    throw new InputError('ECJ made this run, and its files do not hold its settings.');
  const world = archivedWorld(run);
  const seeds = run.seeds
    .filter(({ generation = 0 }) => generation === 0)
    .map(({ program, ...seed }) => ({ ...seed, text: withWorldPath(program, run.world) }));
  await Promise.all(seeds.map(readItsFiles));
  const { budget, ...settings } = run.settings;
  const sourceOf = (text: string): SourceFile => ({ file: `run ${id}`, text });
  const brought = sourceOf(run.scenario);
  const file: RunFile = {
    ...settings,
    budget: budget ?? undefined,
    search: changedSearchValues(run),
  };
  replaceForm({
    ...settingsIn(file, world),
    seeds: seeds.map(({ name, text, offerDefines = false, ...options }) =>
      seedFrom({ name, text }, { ...options, offerDefines }),
    ),
    brought,
    alsoTrainOn: run.alsoTrainOn.map(sourceOf),
    testOn: run.testOn.map(sourceOf),
  });
  chooseArchivedScenario(world, brought);
  showRunForm();
}

function settingsIn(file: RunFile, { name, vocabulary }: World): RunForm {
  const { team, population, generations, championEpisodes, functions } = file;
  const { name: preset, searchSettings } = presetNamed(file.preset ?? PRESETS[0].name);
  // The form has nowhere to show a setting or a function that does not exist.
  resolveSearchValues(searchSettings, file.search);
  if (functions) functionsIn(vocabulary, functions, 1);
  const byBudget = generations === undefined ? 'budget' : 'either';
  return {
    ...BLANK_FORM,
    name: file.name ?? '',
    world: name,
    objectives: file.objectives?.flatMap((each) => each.split(',')) ?? [],
    preset,
    search: file.search ?? {},
    functions,
    length: file.budget === undefined ? 'generations' : byBudget,
    generations,
    budget: file.budget ?? BLANK_FORM.budget,
    population,
    team,
    sharedTree: file.sharedTree ?? false,
    seed: file.seed ?? BLANK_FORM.seed,
    repeats: file.repeats ?? 1,
    championEpisodes,
  };
}

async function readScenario(
  world: World,
  entry: ScenarioEntry,
  runFile: string,
): Promise<SourceFile> {
  const file = baseName(runFile);
  if (typeof entry === 'object') {
    const source = await withItsTrees({ file: runFile, text: JSON.stringify(entry) });
    return { file, text: requireScenario(source, world).json };
  }
  if (/[./\\]/.test(entry)) {
    const source = await readScenarioFile(beside(runFile, entry));
    return { file, text: requireScenario(source, world).json };
  }
  const builtIn = world.scenario(entry);
  if (builtIn) return { file, text: builtIn.json };
  throw new InputError(
    `There is no scenario called "${shortened(entry)}". Name a file, or ${listed(world.scenarioNames, 'or')}.`,
  );
}

async function readSeed(entry: SeedEntry, runFile: string, world?: World): Promise<FormSeed> {
  const { file, text = '', name = file ?? 'a seed', offerDefines = false } = entry;
  let source: Source = { name, text: world?.version ? withWorldPath(text, world.name) : text };
  if (file && isArchiveName(file)) source = { name, text: (await archivedTreeNamed(file)).text };
  else if (file !== undefined)
    source = await service.documents.read({ path: beside(runFile, file), kind: 'tree' });
  await readItsFiles(source);
  return seedFrom({ ...source, name }, { ...entry, offerDefines });
}
