import { figureIn } from '#core/analysis/digest';
import {
  arrange,
  type Arrangement,
  type Population,
  type PopulationFilter,
  type PopulationView,
  scatterOf,
  type ScatterPoint,
} from '#core/analysis/population';
import { getOrInsert, recentlyUsed } from '#core/collections';
import { InputError } from '#core/errors';

import type { Connection } from './connection';
import { readDigest } from './digests';
import { declarationsOf, type Individuals, numbersIn } from './individuals';
import type { GenerationKey, Page } from './records';

/** Of generations, and of views: the one on screen and the one before. */
const KEPT = 2;

/** Sorts, filters and groups whole generations. Only the rows that are asked for are read. */
export class Populations {
  /** Equivalents that the archive would not take, such as a read-only one. */
  private readonly unstored = new Map<string, readonly number[]>();
  private readonly populations = new Map<string, Population>();
  private readonly arrangements = new WeakMap<Population, Map<string, Arrangement>>();

  constructor(
    private readonly db: Connection,
    private readonly individuals: Individuals,
  ) {}

  page(key: GenerationKey, view: PopulationView, offset: number, limit: number): Page {
    return this.db.read(() => {
      const population = this.get(key);
      const { slots, matching, copiesOf } = this.arranged(population, view);
      const rows = this.individuals
        .inSlots(key, slots.slice(offset, offset + limit))
        .map(([row]) => ({ ...row, copies: copiesOf(row.slot) }));
      return { total: slots.length, matching, size: population.digest.size, rows };
    });
  }

  /** The row that shows a slot or stands for it, unless the view leaves it out. */
  rowOf(key: GenerationKey, view: PopulationView, slot: number): number | null {
    const population = this.get(key);
    const { firsts } = population;
    const row = this.arranged(population, view).slots.findIndex((each) =>
      view.grouped ? firsts[each] === firsts[slot] : each === slot,
    );
    return row < 0 ? null : row;
  }

  scatter(key: GenerationKey, filter: PopulationFilter): ScatterPoint[] {
    return scatterOf(this.get(key), filter);
  }

  /** Until its equivalents are known, only those with the very same trees count as such. */
  get(key: GenerationKey): Population {
    return this.db.read(() =>
      recentlyUsed(this.populations, this.versionOf(key), KEPT, () => {
        const digest = readDigest(this.db, key);
        return { digest, firsts: this.equivalents(key) ?? figureIn(digest, 'twin') };
      }),
    );
  }

  /** What stands before the trees of a run's individuals. */
  declarations(run: number): string {
    return this.db.read(() => declarationsOf(this.db, run));
  }

  /** For each slot, the first with the same canonical form, if that has been worked out. */
  equivalents({ run, generation }: GenerationKey): readonly number[] | undefined {
    const sql = 'SELECT firsts FROM equivalents WHERE run = ? AND generation = ?';
    const row = this.db.read(() => this.db.sql<{ firsts: string }>(sql).get(run, generation));
    return row ? numbersIn(row.firsts) : this.unstored.get(`${run}/${generation}`);
  }

  keepEquivalents({ run, generation }: GenerationKey, firsts: readonly number[]): void {
    const sql = 'REPLACE INTO equivalents (run, generation, firsts) VALUES (?, ?, ?)';
    try {
      this.db.write(() => this.db.insert(sql, run, generation, JSON.stringify(firsts)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.unstored.set(`${run}/${generation}`, firsts);
    }
  }

  /** An archived generation never changes. It can only go, or have its equivalents found. */
  private versionOf({ run, generation }: GenerationKey): string {
    const sql = `SELECT created_at, EXISTS (SELECT 1 FROM equivalents WHERE run = @run
      AND generation = @generation) AS isGrouped FROM runs WHERE id = @run`;
    const stored = this.db.sql(sql).get({ run, generation });
    return JSON.stringify([run, generation, stored, this.unstored.has(`${run}/${generation}`)]);
  }

  /** Scrolling asks for page after page of one view. */
  private arranged(population: Population, view: PopulationView): Arrangement {
    const { sort, descending, grouped, bounds, uses, equivalentTo } = view;
    return recentlyUsed(
      getOrInsert(this.arrangements, population, () => new Map<string, Arrangement>()),
      JSON.stringify([sort, descending, grouped, bounds, uses, equivalentTo]),
      KEPT,
      () => arrange(population, view),
    );
  }
}
