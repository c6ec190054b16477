import { assertEpisodes, assertSeed, episodeSeeds } from '../../analysis/episodes';
import { summarise } from '../../analysis/summary';
import { InputError, required } from '../../errors';
import { teamText } from '../../evolution/census';
import { reportSeed } from '../../evolution/champion';
import { individualOf, ranked, type Score, scoreOf } from '../../evolution/individual';
import { MOST_EPISODES_AT_ONCE } from '../../evolution/problem';
import type { Champion, Generation, Play, Task, Trial } from '../../evolution/search';
import { type GenerationStatistics, statisticsIn } from '../../evolution/statistics';
import { refusal } from '../../language/syntax/diagnostics';
import { LIMITS } from '../../limits';
import { mapping, type Steps } from '../../steps';
import { counted, grouped } from '../../wording';
import { type Scenario, usualEpisodesOf } from '../../worlds/world';
import { ECJ_PRESET } from '../names';
import type { EcjFile, Entry } from './read';

/** As many as the thesis gave each individual. */
export const USUAL_EPISODES = 25;

export interface Scoring {
  readonly scenario: Scenario;
  /** For each individual. */
  readonly episodes: number;
  readonly seed: number;
}

export interface ScoredRun {
  readonly champion: Champion;
  /** Made as they are asked for, since a large file's trees take many times its size. */
  readonly generations: readonly Steps<[Generation, GenerationStatistics]>[];
}

/**
 * ECJ's individuals as a run of ours. Its fitness is that of another simulator and comes with no
 * measures, so every individual plays here, on the same seeds.
 */
export class EcjRun {
  readonly task: Task;
  readonly generations: readonly (readonly Entry[])[];
  private readonly best: Entry;

  constructor(
    private readonly file: EcjFile,
    private readonly scoring: Scoring,
  ) {
    const { scenario, episodes, seed } = scoring;
    assertEpisodes(episodes);
    assertSeed(seed);
    const { entries, best, source } = file;
    const team = best.trees.length;
    const odd = entries.find(({ trees }) => trees.length !== team);
    if (odd) {
      const sizes = `This individual has ${counted(odd.trees.length, 'tree')}, and the best has ${team}`;
      throw refusal(source, odd.at, `${sizes}. A run has one size of team.`);
    }
    if (entries.length * episodes > MOST_EPISODES_AT_ONCE) {
      throw new InputError(
        `Scoring ${counted(entries.length, 'individual')} would play more than the limit of ${grouped(MOST_EPISODES_AT_ONCE)} episodes. Give each fewer.`,
      );
    }
    this.best = this.originalOf(best);
    this.generations = generationsOf(entries.filter((entry) => this.originalOf(entry) === entry));
    const excess = this.generations.find(({ length }) => length > LIMITS.population);
    if (excess) {
      const limit = `the limit of ${grouped(LIMITS.population)} in a generation`;
      throw refusal(source, required(excess.at(-1)).at, `This individual is past ${limit}.`);
    }
    const settings = {
      preset: ECJ_PRESET,
      team,
      sharedTree: false,
      population: this.generations.reduce((most, { length }) => Math.max(most, length), 0),
      generations: this.generations.length,
      seed,
      functions: 'all',
      budget: null,
      championEpisodes: usualEpisodesOf(scenario.world),
      search: {},
    } as const;
    this.task = { scenario, alsoTrainOn: [], testOn: [], settings, declarations: [], warnings: [] };
  }

  /** How many episodes `score` plays. */
  get episodes(): number {
    const { championEpisodes } = this.task.settings;
    return this.generations.flat().length * this.scoring.episodes + championEpisodes;
  }

  /** The champion is the one that ECJ thought best. */
  async score(play: Play): Promise<ScoredRun> {
    const { file, best, generations } = this;
    const { scenario, episodes, seed } = this.scoring;
    const seeds = episodeSeeds(seed, episodes);
    const fresh = episodeSeeds(reportSeed(seed), this.task.settings.championEpisodes);
    function* trials(): Generator<Trial> {
      for (const entry of generations.flat()) yield { program: file.programOf(entry), seeds };
      yield { program: file.programOf(best), seeds: fresh };
    }
    const tables = await play(trials());
    const summary = summarise(scenario, required(tables.pop()));
    const generation = generations.findIndex((entries) => entries.includes(best));
    const slot = required(generations[generation]).indexOf(best);
    const scores = tables.map((table) => scoreOf(scenario, table));
    let next = 0;
    return {
      champion: { generation, slot, summary, tests: [] },
      generations: generations.map((entries, index) =>
        this.generation(index, entries, scores.slice(next, (next += entries.length))),
      ),
    };
  }

  private *generation(
    index: number,
    entries: readonly Entry[],
    scores: readonly Score[],
  ): Steps<[Generation, GenerationStatistics]> {
    const { scenario, episodes } = this.scoring;
    const individuals = yield* mapping(entries, (entry, slot) => {
      const { trees } = this.file.programOf(entry);
      const candidate = { trees, operator: 'imported', parents: [], ancestry: [] } as const;
      return individualOf(candidate, required(scores[slot]));
    });
    const generation = { index, individuals, episodes: episodes * entries.length, state: null };
    const order = ranked(individuals, scenario.better);
    return [generation, statisticsIn(scenario, generation, order, 0)];
  }

  /** `out.stat` ends by printing the run's best again, which is no new individual. */
  private originalOf(entry: Entry): Entry {
    if (!entry.isBestOfRun) return entry;
    const textOf = (each: Entry): string => teamText(this.file.programOf(each).trees);
    const text = textOf(entry);
    const isSame = (other: Entry): boolean =>
      !other.isBestOfRun && other.fitness?.value === entry.fitness?.value && textOf(other) === text;
    return this.file.entries.find(isSame) ?? entry;
  }
}

function generationsOf(entries: readonly Entry[]): Entry[][] {
  const generations: Entry[][] = [];
  for (const entry of entries) {
    const latest = generations.at(-1);
    if (latest && latest[0]?.generation === entry.generation) latest.push(entry);
    else generations.push([entry]);
  }
  return generations;
}
