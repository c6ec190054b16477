import { assertWhole, GREATEST_SEED, MOST_EPISODES } from '../analysis/episodes';
import { InputError } from '../errors';
import { LIMITS } from '../limits';
import { counted, grouped, listed, shortened } from '../wording';
import type { Scenario } from '../worlds/world';
import { type FunctionSet, paletteOf } from './palette';
import type { Preset, Problem, RunSettings } from './search';
import { gatherStock, type SeedFile } from './seeding';
import { THESIS } from './thesis';

/** Every preset. The first runs when none is named. */
export const PRESETS: readonly [Preset, ...Preset[]] = [THESIS];

const MOST_GENERATIONS = 1_000_000;

/** What is left out comes from the preset, or for `team`, from the seeds. */
export interface RunChoices {
  readonly preset?: string;
  readonly team?: number;
  readonly population?: number;
  readonly generations?: number;
  readonly seed: number;
  readonly functions?: FunctionSet;
  readonly budget?: number;
  readonly championEpisodes?: number;
}

export function presetNamed(name: string): Preset {
  const preset = PRESETS.find((each) => each.name === name.toLowerCase());
  if (preset) return preset;
  const names = PRESETS.map((each) => each.name);
  throw new InputError(
    `This version of Espalier has no preset called "${shortened(name)}". It has ${listed(names)}.`,
  );
}

/** Settles every choice, or throws an `InputError` for the first that cannot be met. */
export function poseProblem(
  scenario: Scenario,
  choices: RunChoices,
  files: readonly SeedFile[] = [],
): Problem {
  const preset = choices.preset === undefined ? PRESETS[0] : presetNamed(choices.preset);
  const {
    team = Math.max(1, ...files.map(({ program }) => program.trees.length)),
    population = preset.defaults.population,
    functions = preset.defaults.functions,
    seed,
    budget = null,
    championEpisodes = preset.defaults.championEpisodes,
  } = choices;
  assertWhole('The team size', team, 1, LIMITS.team);
  assertWhole('The population', population, 2, LIMITS.population);
  assertWhole('The seed', seed, 0, GREATEST_SEED);
  assertWhole('The number of episodes', championEpisodes, 1, MOST_EPISODES);
  const generations = planGenerations(preset, population, choices);
  const stock = gatherStock(scenario, files, { team, depthLimit: preset.depthLimit });
  if (stock.seedTeams.length > population) {
    const seeds = counted(stock.seedTeams.length, 'seed');
    throw new InputError(`A population of ${population} has no room for ${seeds}.`);
  }
  const settings: RunSettings = {
    preset: preset.name,
    team,
    population,
    generations,
    seed,
    functions,
    budget,
    championEpisodes,
  };
  const palette = paletteOf(scenario.world.vocabulary, stock.declarations, settings);
  return { ...stock, scenario, settings, palette };
}

/** A budget alone is spent as far as whole generations go. With a count, the lesser wins. */
function planGenerations(preset: Preset, population: number, choices: RunChoices): number {
  const { generations, budget } = choices;
  if (generations !== undefined) {
    assertWhole('The number of generations', generations, 1, MOST_GENERATIONS);
  }
  if (budget === undefined) return generations ?? preset.defaults.generations;
  assertWhole('The budget', budget, 1, Number.MAX_SAFE_INTEGER);
  const cost = preset.episodesPerGeneration(population);
  if (budget < cost) {
    throw new InputError(
      `A budget of ${counted(budget, 'episode')} is less than the ${grouped(cost)} of one ` +
        'generation. Raise it, or lower the population.',
    );
  }
  return Math.min(generations ?? MOST_GENERATIONS, Math.floor(budget / cost));
}
