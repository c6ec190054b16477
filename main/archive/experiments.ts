import { groupBy } from '#core/collections';
import { required } from '#core/errors';
import type { Levels } from '#core/experiments/file';

import type { Connection } from './connection';
import type { RunListing } from './records';
import { absent } from './refusals';
import type { Runs } from './runs';
import { SCHEMA_WITH_EXPERIMENTS } from './schema';

/** Of the programs that began an experiment. An archive from before schema 3 does not say. */
export interface Versions {
  readonly espalier: string | null;
  readonly node: string | null;
}

export interface Design {
  readonly name: string;
  readonly versions: Versions;
  /** Each has the id of a run for each repeat, which may since have been deleted. */
  readonly groups: readonly { readonly levels: Levels; readonly runs: readonly number[] }[];
}

export interface StoredExperiment extends Design {
  readonly id: number;
  /** Those that the archive still has, in the order of their turns. */
  readonly runs: readonly RunListing[];
}

interface Row {
  readonly id: number;
  readonly name: string;
  readonly versions: string;
  readonly groups: string;
}

/** Which runs belong together, and in which groups. Their settings are with the runs themselves. */
export class Experiments {
  constructor(
    private readonly db: Connection,
    private readonly runs: Runs,
  ) {}

  /** Newest first. */
  list(): StoredExperiment[] {
    const { db } = this;
    return db.read(() => {
      const sql = 'SELECT id, name, versions, groups FROM experiments';
      const rows = db.readSince(SCHEMA_WITH_EXPERIMENTS, () => db.sql<Row>(sql).all()) ?? [];
      const members = groupBy(this.runs.list().toReversed(), ({ experiment }) => experiment);
      return [...members]
        .flatMap(([id, runs]) => {
          if (id === null) return [];
          const row = rows.find((each) => each.id === id);
          return { id, runs, ...(row ? designIn(row) : designOfRepeats(runs)) };
        })
        .toSorted((a, b) => b.id - a.id);
    });
  }

  get(id: number): StoredExperiment {
    const experiment = this.list().find((each) => each.id === id);
    if (!experiment) throw absent('experiment', id);
    return experiment;
  }

  /** The runs of this run's experiment, or it alone. */
  runsWith(run: number): readonly RunListing[] {
    const listing = this.runs.get(run);
    return listing.experiment === null ? [listing] : this.get(listing.experiment).runs;
  }

  /** The newest that was saved with this key. */
  find(key: string): StoredExperiment | undefined {
    const { db } = this;
    const sql = 'SELECT id FROM experiments WHERE key = ? ORDER BY id DESC';
    const row = db.readSince(SCHEMA_WITH_EXPERIMENTS, () => db.sql<Pick<Row, 'id'>>(sql).get(key));
    return row && this.get(row.id);
  }

  /** Makes the design's runs, and no others, those of experiment `id`. */
  save(id: number, key: string, { name, versions, groups }: Design): void {
    const { db } = this;
    db.write(() => {
      const sql =
        'REPLACE INTO experiments (id, name, key, versions, groups) VALUES (?, ?, ?, ?, ?)';
      db.insert(sql, id, name, key, JSON.stringify(versions), JSON.stringify(groups));
      db.sql('UPDATE runs SET series = NULL WHERE series = ?').run(id);
      const join = db.sql('UPDATE runs SET series = ? WHERE id = ?');
      for (const run of groups.flatMap(({ runs }) => runs)) join.run(id, run);
    });
  }
}

function designIn({ name, versions, groups }: Row): Design {
  return {
    name,
    versions: JSON.parse(versions) as Versions,
    groups: JSON.parse(groups) as Design['groups'],
  };
}

/** Before schema 3, runs belonged together only as the repeats of one set of settings. */
function designOfRepeats(runs: readonly RunListing[]): Design {
  return {
    name: required(runs[0]).name.replace(/, seed \d+$/, ''),
    versions: { espalier: null, node: null },
    groups: [{ levels: {}, runs: runs.map(({ id }) => id) }],
  };
}
