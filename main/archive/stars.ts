import type { Summary } from '#core/analysis/summary';
import { getOrInsert } from '#core/collections';
import { InputError } from '#core/errors';
import { VERSION_KEY } from '#core/worlds/own/scenario-file';

import { revisionAt } from '../worlds/sources';
import type { Connection } from './connection';
import type { Individuals } from './individuals';
import { checkedName, checkedNote } from './labels';
import type { StarFacts, StarListing, StarRecord } from './records';
import type { Runs } from './runs';

type Stored<Star> = Omit<Star, keyof StarFacts | 'stale'> & {
  readonly facts: string;
  /** Of a user's world. */
  readonly revision: string | null;
};

const LISTED = `individual, name, note, starred_at AS starredAt, facts,
  iif(json_valid(scenario), scenario ->> '$.${VERSION_KEY}.revision', NULL) AS revision`;

/** `revisions` holds those that have been looked up, by world. */
function starOf<Row extends Stored<StarListing>>(
  { facts: json, revision, ...star }: Row,
  revisions = new Map<string, string | null>(),
): Omit<Row, 'facts' | 'revision'> & StarFacts & Pick<StarListing, 'stale'> {
  const facts = JSON.parse(json) as StarFacts;
  const stale =
    revision !== null &&
    revision !== getOrInsert(revisions, facts.world, (world) => revisionAt(world) ?? null);
  return { ...star, ...facts, stale };
}

/** Starred individuals. Each is a copy, which stays when its run is deleted. */
export class Library {
  constructor(
    private readonly db: Connection,
    private readonly runs: Runs,
    private readonly individuals: Individuals,
  ) {}

  /** The latest first. */
  list(): StarListing[] {
    const sql = `SELECT ${LISTED} FROM stars ORDER BY starred_at DESC, individual DESC`;
    const rows = this.db.read(() => this.db.sql<Stored<StarListing>>(sql).all());
    const revisions = new Map<string, string | null>();
    return rows.map((row) => starOf(row, revisions));
  }

  get(individual: number): StarRecord {
    const sql = `SELECT ${LISTED}, text, scenario FROM stars WHERE individual = ?`;
    const row = this.db.read(() => this.db.sql<Stored<StarRecord>>(sql).get(individual));
    if (!row) throw absent(individual);
    return starOf(row);
  }

  /** One that is already starred keeps its name and note. */
  star(individual: number): void {
    this.db.write(() => {
      const { run, generation, slot, nodes, text, ...own } = this.individuals.get(individual);
      const { name: runName, world, scenarioName, scenario, champion } = this.runs.get(run);
      const isChampion = champion?.individual === individual;
      const { fitness, margin, episodes, measures } = isChampion ? scoreOf(champion.summary) : own;
      const origin = { run, runName, generation, slot, world, scenarioName, isChampion };
      const facts: StarFacts = { ...origin, fitness, margin, episodes, measures, nodes };
      const name = isChampion
        ? `Champion of run ${run}`
        : `Run ${run}, generation ${generation}, slot ${slot}`;
      this.db.insert(
        `INSERT OR IGNORE INTO stars (individual, name, starred_at, facts, text, scenario)
         VALUES (?, ?, ?, ?, ?, ?)`,
        [
          individual,
          name,
          new Date().toISOString(),
          JSON.stringify(facts),
          isChampion ? champion.text : text,
          scenario,
        ],
      );
    });
  }

  unstar(individual: number): void {
    this.db.write(() => this.db.sql('DELETE FROM stars WHERE individual = ?').run(individual));
  }

  describe(individual: number, { name, note }: Pick<StarListing, 'name' | 'note'>): void {
    const values = [checkedName(name), checkedNote(note), individual];
    const sql = 'UPDATE stars SET name = ?, note = ? WHERE individual = ?';
    if (this.db.write(() => this.db.sql(sql).run(values)).changes === 0) throw absent(individual);
  }
}

function absent(individual: number): InputError {
  return new InputError(`Individual ${individual} is not in the library.`);
}

/** The interval may be cut short at one end by what the scenario can score. */
function scoreOf(summary: Summary): Summary & Pick<StarFacts, 'margin'> {
  const { fitness, fitnessLow, fitnessHigh } = summary;
  return { ...summary, margin: Math.max(fitness - fitnessLow, fitnessHigh - fitness) };
}
