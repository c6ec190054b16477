import { assertWhole } from '../../analysis/episodes';
import { InputError } from '../../errors';
import { forTeamOf, withoutUnusedDeclarations } from '../../language/program/program';
import { LIMITS } from '../../limits';
import { counted, grouped, listed, shortened } from '../../wording';
import type { Scenario } from '../../worlds/world';
import { planGenerations, type RunChoices } from '../problem';
import { assertCounts, TUNING_DEFAULTS } from '../run-settings';
import { resolveSearchValues } from '../search-settings';
import type { SeedFile } from '../seeding';
import { assertSuite } from '../suite';
import { genesOf, untunable } from './genes';
import { INTERACTIVE } from './interactive';
import type { TuningSettings } from './locks';
import { STEADY_STATE } from './steady-state';
import type { Tuner, TuningProblem } from './tuner';

/** Every tuner. The first runs when none is named. */
export const TUNERS: readonly [Tuner, ...Tuner[]] = [STEADY_STATE, INTERACTIVE];

/** Its `preset` is the name of a tuner. */
export interface TuningChoices extends Omit<RunChoices, 'sharedTree' | 'functions'> {
  readonly tuning?: Partial<Omit<TuningSettings, 'genes'>>;
}

export function tunerNamed(name: string): Tuner {
  const letters = (text: string): string => text.toLowerCase().replaceAll(/[\s_-]/g, '');
  const tuner = TUNERS.find((each) => letters(each.name) === letters(name));
  if (tuner) return tuner;
  const names = TUNERS.map((each) => each.name);
  throw new InputError(
    `There is no tuning method called "${shortened(name)}". Choose ${listed(names, 'or')}.`,
  );
}

/** Settles every choice, or throws an `InputError` for the first that cannot be met. */
export function poseTuning(
  scenario: Scenario,
  choices: TuningChoices,
  file: Pick<SeedFile, 'name' | 'program'>,
): TuningProblem {
  assertTunable(scenario, file);
  const tuner = choices.preset === undefined ? TUNERS[0] : tunerNamed(choices.preset);
  const search = resolveSearchValues(
    tuner.searchSettings,
    choices.search,
    `The ${tuner.name} method`,
  );
  const {
    team = file.program.trees.length,
    population = TUNING_DEFAULTS.population,
    championEpisodes = TUNING_DEFAULTS.championEpisodes,
    budget = null,
    seed,
    alsoTrainOn = [],
    testOn = [],
  } = choices;
  const largest = Math.floor(LIMITS.population / tuner.populations(search));
  assertWhole('The population', population, 2, largest);
  assertCounts({ ...choices, team });
  assertSuite({ scenario, alsoTrainOn, testOn });
  const cost = tuner.episodesPerGeneration(population, search);
  const generations = planGenerations(cost, choices) ?? TUNING_DEFAULTS.generations;

  const { declarations, trees } = withoutUnusedDeclarations(forTeamOf(file.program, team));
  const genes = genesOf(file.program);
  const { pauses = [], locks = [], file: path = null } = choices.tuning ?? {};
  const tuning = { genes, pauses: settlePauses(pauses, generations), locks, file: path };
  const size = { team, population, generations, budget, championEpisodes };
  return {
    scenario,
    alsoTrainOn,
    testOn,
    settings: {
      preset: tuner.name,
      ...size,
      sharedTree: false,
      functions: [],
      seed,
      search,
      tuning,
    },
    declarations: declarations.filter(({ name }) => !genes.some((gene) => gene.name === name)),
    trees,
    warnings: [],
  };
}

function assertTunable(
  scenario: Scenario,
  { name, program }: Pick<SeedFile, 'name' | 'program'>,
): void {
  const [own, wanted] = [program.vocabulary.world, scenario.world.vocabulary.world];
  if (own !== wanted) {
    throw new InputError(`${name} is for the world ${own}, and ${scenario.name} is for ${wanted}.`);
  }
  const reason = untunable(program, name);
  if (reason !== undefined) throw new InputError(reason);
}

function settlePauses(pauses: readonly number[], generations: number): number[] {
  const stray = pauses.find((each) => !Number.isInteger(each) || each < 1 || each >= generations);
  if (stray !== undefined) {
    throw new InputError(
      `A run of ${counted(generations, 'generation')} cannot pause before generation ${grouped(stray)}. ` +
        'They are numbered from 0, and a pause comes between two of them.',
    );
  }
  return [...new Set(pauses)].toSorted((a, b) => a - b);
}
