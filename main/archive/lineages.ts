import { required } from '#core/errors';

import type { Connection } from './connection';
import { numbersIn, parentsIn } from './individuals';
import type { Lineage, LineageStep } from './records';
import { absent } from './refusals';

interface Ancestor extends Omit<LineageStep, 'keptUntil' | 'parents'> {
  readonly run: number;
  readonly seed: number | null;
  readonly ancestry: string;
  readonly parents: string;
  readonly trees: string;
}

/** A parent is always archived before its child, which also ends the search in a damaged file. */
const FIRST_PARENTS = `
  WITH RECURSIVE line AS (
    SELECT * FROM individuals WHERE id = ?
    UNION ALL
    SELECT parent.* FROM line
    JOIN individuals AS parent ON parent.id = line.parents ->> 0 AND parent.id < line.id
  )
  SELECT id, run, generation, slot, operator, fitness, episodes, nodes, seed, ancestry, parents, trees
  FROM line ORDER BY id DESC`;

export class Lineages {
  constructor(private readonly db: Connection) {}

  of(individual: number): Lineage {
    const { db } = this;
    return db.read(() => {
      const line = db.sql<Ancestor>(FIRST_PARENTS).all(individual);
      const [own] = line;
      if (!own) throw absent('individual', individual);
      const seeds = db
        .sql<{ name: string; program: string }>(
          'SELECT name, program FROM seeds WHERE run = ? ORDER BY position',
        )
        .all(own.run);
      const donors = numbersIn(own.ancestry).filter((position) => position !== own.seed);
      return {
        steps: this.stepsOf(line),
        root: own.seed === null ? null : required(seeds[own.seed]),
        donors: donors.map((position) => required(seeds[position]).name),
      };
    });
  }

  /** Elites and copies fold into the step that made their trees. */
  private stepsOf(line: readonly Ancestor[]): LineageStep[] {
    const steps: LineageStep[] = [];
    let youngest: Ancestor | undefined;
    for (const [place, ancestor] of line.entries()) {
      youngest ??= ancestor;
      if (ancestor.trees === line[place + 1]?.trees) continue;
      const { id, generation, slot, operator, nodes } = ancestor;
      const { generation: keptUntil, fitness, episodes } = youngest;
      const parents = parentsIn(this.db, ancestor.parents);
      steps.push({ id, generation, slot, operator, nodes, keptUntil, fitness, episodes, parents });
      youngest = undefined;
    }
    return steps;
  }
}
