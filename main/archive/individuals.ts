import { nameMeasures } from '#core/analysis/summary';
import { InputError, required } from '#core/errors';
import { errorsOf } from '#core/language/document';
import { formatDocument } from '#core/language/format';
import { printProgram } from '#core/language/print';
import { withoutUnusedDeclarations } from '#core/language/program';
import { shortened } from '#core/wording';
import { parseTreeFile } from '#core/worlds/registry';

import type { Connection } from './connection';
import type { IndividualRecord, IndividualRow, Page, PageRequest, ParentRecord } from './records';
import { treeReader } from './trees';

const PREVIEW_LENGTH = 120;

interface StoredRow extends Omit<IndividualRow, 'measures' | 'preview'> {
  readonly run: number;
  readonly generation: number;
  readonly parents: string;
  readonly trees: string;
  readonly measures: string;
}

export function numbersIn(json: string): number[] {
  return JSON.parse(json) as number[];
}

export function declarationsOf(db: Connection, run: number): string {
  const sql = 'SELECT declarations FROM run_texts WHERE run = ?';
  return required(db.sql<{ declarations: string }>(sql).get(run)).declarations;
}

export class Individuals {
  constructor(private readonly db: Connection) {}

  page({ id: run, generation, sort, descending, offset, limit }: PageRequest): Page {
    const { db } = this;
    const from = 'FROM individuals WHERE run = ? AND generation = ?';
    const direction = descending ? 'DESC' : 'ASC';
    // Ties fall in the order of the index, so no page needs a sort.
    const order = `${sort === 'nodes' ? 'nodes' : 'fitness'} ${direction}, id ${direction}`;
    return db.read(() => {
      const keys = this.measureKeys(run);
      const textOf = treeReader(db);
      const count = db.sql<{ total: number }>(`SELECT count(*) AS total ${from}`);
      const rows = db
        .sql<StoredRow>(`SELECT * ${from} ORDER BY ${order} LIMIT ? OFFSET ?`)
        .all(run, generation, limit, offset)
        .map((row) => rowOf(row, keys, numbersIn(row.trees).map(textOf)));
      return { total: required(count.get(run, generation)).total, rows };
    });
  }

  get(id: number): IndividualRecord {
    const { db } = this;
    return db.read(() => {
      const row = db.sql<StoredRow>('SELECT * FROM individuals WHERE id = ?').get(id);
      if (!row) throw new InputError(`The archive has no individual ${id}.`);
      const keys = this.measureKeys(row.run);
      const trees = numbersIn(row.trees).map(treeReader(db));
      const parent = db.sql<ParentRecord>(
        'SELECT id, generation, slot, fitness FROM individuals WHERE id = ?',
      );
      return {
        ...rowOf(row, keys, trees),
        run: row.run,
        generation: row.generation,
        agents: nameMeasures(keys, numbersIn(row.measures)).agents,
        parents: numbersIn(row.parents).map((each) => required(parent.get(each))),
        text: tidied(declarationsOf(db, row.run) + trees.join('\n')),
      };
    });
  }

  at(run: number, generation: number, slot: number): IndividualRecord {
    const sql = 'SELECT id FROM individuals WHERE run = ? AND generation = ? AND slot = ?';
    const row = this.db.read(() => this.db.sql<{ id: number }>(sql).get(run, generation, slot));
    if (!row) throw new InputError(`Run ${run} has no slot ${slot} in generation ${generation}.`);
    return this.get(row.id);
  }

  private measureKeys(run: number): string[] {
    const row = this.db
      .sql<{ measures: string }>('SELECT measures FROM runs WHERE id = ?')
      .get(run);
    if (!row) throw new InputError(`The archive has no run ${run}.`);
    return JSON.parse(row.measures) as string[];
  }
}

function rowOf(row: StoredRow, keys: readonly string[], trees: readonly string[]): IndividualRow {
  const { id, slot, fitness, episodes, nodes, depth, operator } = row;
  const { measures } = nameMeasures(keys, numbersIn(row.measures));
  const preview = shortened(trees.join(' '), PREVIEW_LENGTH);
  return { id, slot, fitness, episodes, nodes, depth, operator, measures, preview };
}

/** Text that this release cannot check, such as another's world, keeps all its declarations. */
function tidied(text: string): string {
  const file = 'individual';
  const document = parseTreeFile({ file, text });
  if (document.declarations.length === 0 || errorsOf(document).length > 0) {
    return formatDocument(document);
  }
  const lean = printProgram(withoutUnusedDeclarations(document));
  return formatDocument(parseTreeFile({ file, text: lean }));
}
