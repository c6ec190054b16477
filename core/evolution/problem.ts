import { sum } from '../analysis/moments';
import { InputError } from '../errors';
import { hole, sizeOf } from '../language/program/node';
import { hasTasks, type Program } from '../language/program/program';
import { portWord } from '../language/vocabulary/variants';
import { LIMITS } from '../limits';
import { counted, grouped, listed, shortened, withArticle } from '../wording';
import type { Scenario } from '../worlds/world';
import { fillHoles } from './builders';
import { DEFAULT } from './default/preset';
import { directionWarnings, settleObjectives } from './front/objectives';
import { hasLiveHole, isPort, lockedSize } from './points';
import { type FunctionSet, type PrimitiveSet, primitiveSetOf } from './primitive-set';
import { assertCounts, type PlainSettings } from './run-settings';
import type { Preset, Problem, RunSettings, Suite, TreeLimits } from './search';
import { resolveSearchValues, type SearchValues } from './search-settings';
import { seedSlotsIn } from './seeded-candidates';
import { gatherSeeds, type SeedFile, type SeedTeam } from './seeding';
import { hintsOf, suited, type SuitedPreset } from './suiting';
import { assertSuite } from './suite';
import { THESIS } from './thesis';

/** Every preset. The first runs when none is named. */
export const PRESETS: readonly [Preset, ...Preset[]] = [DEFAULT, THESIS];

/** A generation's results are held in memory together. */
export const MOST_EPISODES_AT_ONCE = 10_000_000;
const SMALLEST_USUAL = 24;
const FEWEST_USUAL = 10;

/** What is left out comes from the preset, or for `team`, from the seeds. */
export interface RunChoices extends PlainSettings, Partial<Omit<Suite, 'scenario'>> {
  readonly seed: number;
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
  const { alsoTrainOn = [], testOn = [] } = choices;
  const training = { scenario, alsoTrainOn };
  const objectives = settleObjectives(scenario, choices.objectives);
  if (objectives && preset !== DEFAULT)
    throw new InputError(
      `The preset ${preset.name} seeks only fitness. Objectives need the preset ${DEFAULT.name}.`,
    );
  const settings = {
    ...settle(suited(preset, training, files.length > 0), choices, files),
    ...(objectives && { objectives }),
  };
  const limits = preset.limits(settings.search);
  const material = gatherSeeds(scenario, files, { ...settings, depthLimit: limits.depth });
  for (const generation of new Set(material.seedTeams.map((seed) => seed.generation))) {
    seedSlotsIn(material.seedTeams, generation, settings.population);
  }
  const primitives = primitiveSetOf(
    scenario.world.vocabulary,
    material.declarations,
    settings,
    hintsOf(training),
  );
  for (const seed of material.seedTeams) assertFillable(seed, primitives);
  assertSuite({ scenario, alsoTrainOn, testOn });
  const warnings = [
    ...primitives.warnings,
    ...directionWarnings(scenario, choices.objectives),
    ...material.seedTeams.flatMap((seed) => sizeWarning(seed, limits)),
  ];
  return { ...material, scenario, alsoTrainOn, testOn, settings, primitives, limits, warnings };
}

function settle(
  preset: SuitedPreset,
  choices: RunChoices,
  files: readonly SeedFile[],
): RunSettings {
  const search = resolveSearchValues(preset.searchSettings, choices.search);
  assertCounts(choices);
  const { budget = null } = choices;
  const {
    team = Math.max(1, ...files.map(({ program }) => program.trees.length)),
    sharedTree = false,
    population = usualPopulation(preset, search, choices),
    functions = usualFunctions(
      preset,
      files.map(({ program }) => program),
    ),
    seed,
    championEpisodes = preset.defaults.championEpisodes,
  } = choices;
  assertCounts({ team });
  const cost = preset.episodesPerGeneration(population, search);
  const settings = {
    preset: preset.name,
    team,
    sharedTree,
    population,
    generations: planGenerations(cost, choices) ?? usualGenerations(preset, cost, choices),
    seed,
    functions,
    budget,
    championEpisodes,
    search,
  };
  if (budget === null) return settings;
  const most = choices.generations ?? LIMITS.generations;
  return { ...settings, generations: generationsWithin(budget, most, preset, settings) };
}

/** What a generation costs can depend on its place in the run, so an estimate is checked by adding them up. */
function generationsWithin(
  budget: number,
  most: number,
  preset: Preset,
  estimate: RunSettings,
): number {
  const costOf = (generations: number): number =>
    sum(
      Array.from({ length: generations }, (_, generation) =>
        preset.mostEpisodesIn({ ...estimate, generations }, generation),
      ),
    );
  const scaled = Math.floor((estimate.generations * budget) / costOf(estimate.generations));
  let generations = Math.min(most, scaled);
  while (generations > 1 && costOf(generations) > budget) generations--;
  return generations;
}

/** A task tree could gain no task from a preset's own set. */
export function usualFunctions(preset: Preset, seeds: readonly Program[]): FunctionSet {
  return seeds.some(hasTasks) ? 'tasks' : preset.defaults.functions;
}

/** On a small budget, a smaller population leaves enough generations to get somewhere. */
function usualPopulation(preset: SuitedPreset, search: SearchValues, choices: RunChoices): number {
  const { budget = preset.usualBudget, generations = preset.fewestGenerations } = choices;
  const wanted = Math.min(generations, preset.fewestGenerations);
  let { population } = preset.defaults;
  while (
    population > SMALLEST_USUAL &&
    wanted * preset.episodesPerGeneration(population, search) > budget
  ) {
    population--;
  }
  return population;
}

/** The preset's, or as many as the world can afford. A population that was asked for keeps the preset's. */
function usualGenerations(preset: SuitedPreset, cost: number, { population }: RunChoices): number {
  const affordable = population === undefined ? Math.floor(preset.usualBudget / cost) : Infinity;
  return Math.min(preset.defaults.generations, Math.max(FEWEST_USUAL, affordable));
}

/** A budget alone is spent as far as whole generations go. With a count, the lesser wins. */
export function planGenerations(
  cost: number,
  { generations, budget }: RunChoices,
): number | undefined {
  if (cost > MOST_EPISODES_AT_ONCE) {
    throw new InputError(
      `A generation would play ${grouped(cost)} episodes, past the limit of ${grouped(MOST_EPISODES_AT_ONCE)}.`,
    );
  }
  if (budget === undefined) return generations;
  if (budget < cost) {
    throw new InputError(
      `A budget of ${counted(budget, 'episode')} is less than the ${grouped(cost)} of one ` +
        'generation. Raise it, or lower the population.',
    );
  }
  return Math.min(generations ?? LIMITS.generations, Math.floor(budget / cost));
}

function assertFillable({ name, trees, use }: SeedTeam, primitives: PrimitiveSet): void {
  if (use === 'donor') return;
  for (const tree of trees) {
    fillHoles(tree, primitives.rootType, (slot, owner) => {
      const { type, written } = slot;
      const refusal = (wanted: string): InputError =>
        new InputError(`${name} cannot seed this run. It has a hole for ${wanted}.`);
      if (isPort(slot, owner)) throw refusal(`${portWord(slot)}, and evolution sets no ports`);
      if (written === 'var' && primitives.varsOf(type).length === 0)
        throw refusal('a var, and the run has none that fits');
      if (primitives.canMake(type)) return hole(type);
      throw refusal(`${withArticle(type)}, and the allowed functions can make none`);
    });
  }
}

function sizeWarning({ name, trees, use }: SeedTeam, limits: TreeLimits): string[] {
  const nodes = Math.max(...trees.map((tree) => sizeOf(tree) - lockedSize(tree)));
  if (use === 'donor' || trees.some(hasLiveHole) || nodes <= limits.nodes) return [];
  return [
    `${name} has ${counted(nodes, 'node')}, past the node limit of ${grouped(limits.nodes)}. ` +
      'It enters whole, and no child of it can be larger than its parent.',
  ];
}
