import { InputError } from '../../errors';
import type { Declaration, Program } from '../../language/program';
import type { EpisodeTable, Scenario, World } from '../world';
import { BUILT_IN } from './built-in';
import { parseLeaves } from './leaves';
import { fitnessOf, fitnessRangeOf, MEASURES, mostKills } from './score';
import type { Settings } from './settings';
import { LEFT4SIM_VOCABULARY } from './vocabulary';

export class Left4SimScenario implements Scenario {
  readonly better = 'lower';
  readonly name: string;
  readonly description: string;
  readonly fitnessRange: readonly [least: number, greatest: number];
  private parsedLeaves: readonly Declaration[] | undefined;

  constructor(readonly settings: Settings) {
    this.name = settings.name;
    this.description = settings.description;
    this.fitnessRange = fitnessRangeOf(settings.fitness);
  }

  get world(): World {
    return LEFT4SIM;
  }

  get json(): string {
    return JSON.stringify({ version: 1, world: 'left4sim', ...this.settings });
  }

  get leaves(): readonly Declaration[] {
    return (this.parsedLeaves ??= parseLeaves(this.settings.leaves).declarations);
  }

  play(_program: Program, _seeds: ArrayLike<number>): EpisodeTable {
    throw new InputError('Left4Sim cannot play episodes yet.');
  }

  fitness(table: EpisodeTable): Float64Array {
    return fitnessOf(table, this.settings.fitness);
  }

  relativeTo(tables: readonly EpisodeTable[]): Scenario {
    const fitness = { ...this.settings.fitness, killTarget: mostKills(tables) };
    return new Left4SimScenario({ ...this.settings, fitness });
  }
}

const SCENARIOS = BUILT_IN.map((settings) => new Left4SimScenario(settings));
const [USUAL, ...OTHERS] = BUILT_IN;

export const LEFT4SIM: World = {
  title: 'Left4Sim',
  agentNoun: 'survivor',
  vocabulary: LEFT4SIM_VOCABULARY,
  rulesVersion: 1,
  measures: MEASURES,
  scenarioNames: [USUAL.name, ...OTHERS.map(({ name }) => name)],
  scenario: (name) => SCENARIOS.find((scenario) => scenario.name === name.toLowerCase()),
  parseScenario: ({ file }) => {
    throw new InputError(`${file}: Left4Sim cannot read scenario files yet.`);
  },
};
