import { InputError, messageOf } from '#core/errors';
import { poseProblem, presetNamed, type RunChoices, usualFunctions } from '#core/evolution/problem';
import type { Problem, RunSettings } from '#core/evolution/search';
import type { SearchSettings } from '#core/evolution/search-settings';
import { listed, shortened } from '#core/wording';
import { placeOf, type Scenario } from '#core/worlds/world';

import type { Inputs } from '../../../connection/service';
import { seedFileOf, seedRequestOf } from '../../../panes/runs/seed';
import { usualWorld, type WorldKey } from '../../../state/worlds';
import type { RunForm } from './state';

type StartRequest = Inputs['runs']['start'];

/** What the form would start, or why it would be refused. */
export interface Plan {
  readonly problem?: Problem;
  readonly refusal?: string;
  /** What is in force for the settings that can be left unset. */
  readonly settled: Pick<
    RunSettings,
    'team' | 'population' | 'generations' | 'functions' | 'championEpisodes'
  >;
}

export function worldOfForm({ seeds: [first], world }: RunForm): WorldKey {
  return first?.parsed ?? world ?? usualWorld().name;
}

export function usualName({ seeds }: RunForm, scenario: Scenario): string {
  const from = seeds.length > 0 ? listed(seeds.map(({ name }) => name)) : 'scratch';
  return shortened(`${placeOf(scenario)}, from ${from}`, 100);
}

/** The settings that the service, a run file and `poseProblem` all take in the same shape. */
export function choicesOf(form: RunForm): Omit<RunChoices, 'alsoTrainOn' | 'testOn'> {
  const { preset, team, sharedTree, population, seed, functions, championEpisodes, search } = form;
  // With no budget beside it, a count that is left unset is the core's to choose.
  const usual = form.length === 'either' ? presetNamed(preset).defaults.generations : undefined;
  const { generations = usual } = form;
  return {
    objectives: form.objectives.length > 0 ? form.objectives : undefined,
    preset,
    team,
    sharedTree,
    population,
    generations: form.length === 'budget' ? undefined : generations,
    budget: form.length === 'generations' ? undefined : form.budget,
    seed,
    functions,
    championEpisodes,
    search,
  };
}

export function requestOf(form: RunForm, scenario: Scenario): StartRequest {
  return {
    ...choicesOf(form),
    name: form.name.trim() || usualName(form, scenario),
    world: scenario.world.name,
    scenario: scenario.json,
    alsoTrainOn: form.alsoTrainOn.map(({ text }) => text),
    testOn: form.testOn.map(({ text }) => text),
    repeats: form.repeats,
    from: form.seeds.map((seed) => seedRequestOf(seed, scenario.world)),
  };
}

export function planOf(form: RunForm, scenario: Scenario): Plan {
  const preset = presetNamed(form.preset);
  const { defaults } = preset;
  const { world } = scenario;
  const unposed = {
    team: form.team ?? Math.max(1, ...form.seeds.map(({ parsed }) => parsed.trees.length)),
    population: form.population ?? defaults.population,
    generations: form.generations ?? defaults.generations,
    functions:
      form.functions ??
      usualFunctions(
        preset,
        form.seeds.map(({ parsed }) => parsed),
      ),
    championEpisodes: form.championEpisodes ?? defaults.championEpisodes,
  };
  try {
    const seeds = form.seeds.map((seed) => seedFileOf(seed, world));
    const problem = poseProblem(
      scenario,
      {
        ...choicesOf(form),
        alsoTrainOn: form.alsoTrainOn.map((source) => world.parseScenario(source)),
        testOn: form.testOn.map((source) => world.parseScenario(source)),
      },
      seeds,
    );
    const { team, population, functions, championEpisodes } = problem.settings;
    const { generations } = form.length === 'generations' ? problem.settings : unposed;
    return { problem, settled: { team, population, generations, functions, championEpisodes } };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { refusal: messageOf(error), settled: unposed };
  }
}

/** The preset's settings, each starting where the core would set it for this scenario. */
export function searchSettingsOf(form: RunForm, scenario: Scenario, plan: Plan): SearchSettings {
  const isUnchanged = Object.keys(form.search).length === 0;
  const usual = (isUnchanged ? plan : planOf({ ...form, search: {} }, scenario)).problem?.settings
    .search;
  return Object.fromEntries(
    Object.entries(presetNamed(form.preset).searchSettings).map(([key, setting]) => [
      key,
      { ...setting, initial: usual?.[key] ?? setting.initial },
    ]),
  );
}
