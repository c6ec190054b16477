import { nameMeasures } from '#core/analysis/summary';
import { recentlyUsed } from '#core/collections';
import { InputError, required, unlessRefused } from '#core/errors';
import { errorsOf } from '#core/language/checking/document';
import { isVocabularyPath } from '#core/language/checking/vocabulary-file';
import { formatPrinted } from '#core/language/edits/format';
import { printProgram } from '#core/language/program/print';
import { withoutUnusedDeclarations } from '#core/language/program/program';
import { shortened } from '#core/wording';
import { parseResolved, storedWorld } from '#core/worlds/registry';
import type { World } from '#core/worlds/world';

import type { Connection } from './connection';
import type {
  GenerationKey,
  IndividualRecord,
  IndividualRow,
  ParentRecord,
  RunListing,
} from './records';
import { absent, damaged } from './refusals';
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

/** A tuned individual's first line declares its own `param`s, and the rest are its trees. */
export function partsOf(lines: readonly string[]): { params?: string; trees: readonly string[] } {
  const [first, ...rest] = lines;
  return first?.startsWith('(param ') ? { params: first, trees: rest } : { trees: lines };
}

export function declarationsOf(db: Connection, run: number): string {
  const sql = 'SELECT declarations FROM run_texts WHERE run = ?';
  return required(db.sql<{ declarations: string }>(sql).get(run)).declarations;
}

/** How a run's scores are to be read. */
export interface Scoring extends Pick<RunListing, 'world' | 'better'> {
  /** Of its measures, in the order in which individuals store them. */
  readonly keys: readonly string[];
}

export function scoringOf(db: Connection, run: number): Scoring {
  const sql = 'SELECT world, better, measures FROM runs WHERE id = ?';
  const row = db.sql<Omit<Scoring, 'keys'> & { measures: string }>(sql).get(run);
  if (!row) throw absent('run', run);
  return { world: row.world, better: row.better, keys: JSON.parse(row.measures) as string[] };
}

export function scenarioTextOf(db: Connection, run: number): string {
  const sql = 'SELECT scenario FROM run_texts WHERE run = ?';
  return required(db.sql<{ scenario: string }>(sql).get(run)).scenario;
}

/** By a scenario's text. Reading one takes milliseconds, and an experiment has many runs with the same. */
const ownWorlds = new Map<string, World>();
const MOST_WORLDS_KEPT = 8;

/** The world that a run's trees can only be read by, if it is a user's own. */
export function ownWorldOfRun(db: Connection, run: number): World | undefined {
  const { world } = scoringOf(db, run);
  if (!isVocabularyPath(world)) return undefined;
  return unlessRefused(() =>
    recentlyUsed(ownWorlds, scenarioTextOf(db, run), MOST_WORLDS_KEPT, (scenario) =>
      storedWorld({ world, scenario }),
    ),
  );
}

export function parentsIn(db: Connection, json: string): ParentRecord[] {
  const sql = 'SELECT id, generation, slot, fitness FROM individuals WHERE id = ?';
  return numbersIn(json).map((id) => required(db.sql<ParentRecord>(sql).get(id)));
}

export class Individuals {
  constructor(private readonly db: Connection) {}

  /** Those in some slots of a generation, in that order, with their trees on a line each. */
  inSlots(
    { run, generation }: GenerationKey,
    slots: Iterable<number>,
  ): [IndividualRow, string[]][] {
    const { db } = this;
    return db.read(() => {
      const { keys } = scoringOf(db, run);
      const textOf = treeReader(db);
      const find = db.sql<StoredRow>(
        'SELECT * FROM individuals WHERE run = ? AND generation = ? AND slot = ?',
      );
      return Array.from(slots, (slot) => {
        const row = find.get(run, generation, slot);
        if (!row) throw damaged(db.path);
        const trees = numbersIn(row.trees).map(textOf);
        return [rowOf(row, keys, trees), trees];
      });
    });
  }

  get(id: number): IndividualRecord {
    const { db } = this;
    return db.read(() => {
      const row = db.sql<StoredRow>('SELECT * FROM individuals WHERE id = ?').get(id);
      if (!row) throw absent('individual', id);
      const { keys } = scoringOf(db, row.run);
      const lines = numbersIn(row.trees).map(treeReader(db));
      const { params = '', trees } = partsOf(lines);
      return {
        ...rowOf(row, keys, lines),
        run: row.run,
        generation: row.generation,
        agents: nameMeasures(keys, numbersIn(row.measures)).agents,
        parents: parentsIn(db, row.parents),
        text:
          ecjNoteOn(db, row) +
          tidied(
            params + declarationsOf(db, row.run) + trees.join('\n'),
            ownWorldOfRun(db, row.run),
          ),
      };
    });
  }

  at(run: number, generation: number, slot: number): IndividualRecord {
    const sql = 'SELECT id FROM individuals WHERE run = ? AND generation = ? AND slot = ?';
    const row = this.db.read(() => this.db.sql<{ id: number }>(sql).get(run, generation, slot));
    if (!row) throw new InputError(`Run ${run} has no slot ${slot} in generation ${generation}.`);
    return this.get(row.id);
  }
}

/** An individual that came from ECJ says, in a comment, how it scored there. */
function ecjNoteOn(db: Connection, { run, generation, slot, operator }: StoredRow): string {
  if (operator !== 'imported') return '';
  const sql = "SELECT detail ->> ? AS fitness FROM events WHERE run = ? AND kind = 'imported'";
  const row = db.sql<{ fitness: string | null }>(sql).get(`$[${generation}][${slot}]`, run);
  return row?.fitness ? `; ECJ gave it a fitness of ${row.fitness}.\n\n` : '';
}

function rowOf(row: StoredRow, keys: readonly string[], lines: readonly string[]): IndividualRow {
  const { id, slot, rank, fitness, margin, deviation, episodes, nodes, depth, operator } = row;
  const score = { rank, fitness, margin, deviation, episodes };
  const { measures } = nameMeasures(keys, numbersIn(row.measures));
  const values = partsOf(lines).params?.replaceAll(/\(param (\S+) (\S+) [^)]*\)/g, '$1=$2');
  const preview = shortened(values ?? lines.join(' '), PREVIEW_LENGTH);
  return { id, slot, ...score, nodes, depth, operator, measures, preview };
}

/** Text that this release cannot check, such as another's world, keeps all its declarations. */
function tidied(text: string, world: World | undefined): string {
  const document = parseResolved(text, world);
  if (document.declarations.length === 0 || errorsOf(document).length > 0) {
    return formatPrinted(document);
  }
  const lean = printProgram(withoutUnusedDeclarations(document));
  return formatPrinted(parseResolved(lean, world));
}
