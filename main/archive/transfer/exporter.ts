import { InputError, required } from '#core/errors';
import { RUN_FORMAT } from '#core/formats/names';
import { LIMITS } from '#core/limits';

import type { Connection } from '../connection';
import type { Generations, StoredIndividual } from '../generations';
import { declarationsOf, numbersIn, scoringOf } from '../individuals';
import { isUnderWay } from '../records';
import type { Runs } from '../runs';
import { treeReader } from '../trees';

/** Writes whole runs as JSON, in the shape that exported-run.ts checks. */
export class RunExporter {
  constructor(
    private readonly db: Connection,
    private readonly runs: Runs,
    private readonly generations: Generations,
  ) {}

  /** A generation to a piece. A run that is under way is exported as it stood at the first. */
  *pieces(id: number): Generator<string, void> {
    let bytes = 0;
    for (const piece of this.unmeasured(id)) {
      if ((bytes += Buffer.byteLength(piece)) > LIMITS.importBytes) {
        throw new InputError(
          `As one file, run ${id} would pass the limit of ${LIMITS.importBytes / 1e6} MB for an import. Copy the archive itself.`,
        );
      }
      yield piece;
    }
  }

  private *unmeasured(id: number): Generator<string, void> {
    const { generations, ...head } = this.db.read(() => this.headOf(id));
    const fields = Object.entries({ ...RUN_FORMAT, ...head }).map(
      ([key, value]) => `"${key}": ${JSON.stringify(value)},\n`,
    );
    yield `{\n${fields.join('')}"generations": [\n`;
    const places = new Map<number, number>();
    for (let index = 0; index < generations; index++) {
      const generation = this.db.read(() => this.generationOf(id, index, places));
      yield `${JSON.stringify(generation)}${index + 1 < generations ? ',' : ''}\n`;
    }
    yield ']\n}\n';
  }

  private headOf(id: number): Record<string, unknown> & { generations: number } {
    const { db } = this;
    const run = this.runs.get(id);
    const { name, tags, note, createdAt, status, error, world, rulesVersion, settings } = run;
    const { scenario, alsoTrainOn, testOn, seeds, champion, generations } = run;
    const events = db.sql<{ detail: string | null }>(
      'SELECT generation, at, kind, detail FROM events WHERE run = ? ORDER BY id',
    );
    const saved = db.sql<{ state: string }>('SELECT state FROM search_states WHERE run = ?');
    const place = db.sql<object>(
      'SELECT generation, slot FROM champions JOIN individuals ON id = individual WHERE champions.run = ?',
    );
    const parsed = (json: string | null | undefined): unknown => JSON.parse(json ?? 'null');
    return {
      name,
      tags,
      note,
      createdAt,
      status: isUnderWay(status) ? 'interrupted' : status,
      error,
      world,
      rulesVersion,
      measures: scoringOf(db, id).keys,
      settings: { ...settings, tuning: settings.tuning && { ...settings.tuning, file: null } },
      scenario,
      alsoTrainOn,
      testOn,
      declarations: declarationsOf(db, id),
      seeds,
      events: events.all(id).map((event) => ({ ...event, detail: parsed(event.detail) })),
      state: parsed(saved.get(id)?.state),
      champion: champion && {
        ...place.get(id),
        summary: champion.summary,
        tests: champion.tests,
      },
      generations,
    };
  }

  /** `places` says where each tree of the archive stands among the lines written so far. */
  private generationOf(id: number, index: number, places: Map<number, number>): object {
    const { db, generations } = this;
    const [statistics] = generations.statistics(id, index, 1);
    if (!statistics) throw new InputError(`Run ${id} was deleted while it was being exported.`);
    const textOf = treeReader(db);
    const lines: string[] = [];
    const placeOf = (tree: number): number => {
      if (!places.has(tree)) {
        places.set(tree, places.size);
        lines.push(textOf(tree));
      }
      return required(places.get(tree));
    };
    const slots = generations.slotsIn(id, index - 1);
    const sql = 'SELECT * FROM individuals WHERE run = ? AND generation = ? ORDER BY slot';
    const individuals = db
      .sql<StoredIndividual>(sql)
      .all(id, index)
      .map(({ fitness, deviation, episodes, operator, seed, ...row }) => ({
        fitness,
        deviation,
        episodes,
        operator,
        seed,
        ancestry: numbersIn(row.ancestry),
        parents: numbersIn(row.parents).map((parent) => slots.get(parent)),
        lines: numbersIn(row.trees).map(placeOf),
        measures: numbersIn(row.measures),
      }));
    return { statistics, lines, individuals };
  }
}
