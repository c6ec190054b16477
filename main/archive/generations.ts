import type { Curve } from '#core/analysis/curves';
import { digestOf } from '#core/analysis/digest';
import { standingsOf } from '#core/analysis/standings';
import { required } from '#core/errors';
import { linesOf, teamCounter, teamDepth } from '#core/evolution/census';
import type { Individual, Operator } from '#core/evolution/individual';
import type { Generation } from '#core/evolution/search';
import type { GenerationStatistics } from '#core/evolution/statistics';
import { withValue } from '#core/evolution/tuning/genes';
import { ResolvedReader } from '#core/language/checking/resolved';
import { printDeclaration } from '#core/language/program/print';
import type { Declaration } from '#core/language/program/program';
import type { Steps } from '#core/steps';
import { parseResolved, storedWorld } from '#core/worlds/registry';
import type { Scenario } from '#core/worlds/world';

import type { Connection } from './connection';
import { storeDigest } from './digests';
import {
  declarationsOf,
  numbersIn,
  ownWorldOfRun,
  partsOf,
  scenarioTextOf,
  scoringOf,
} from './individuals';
import { assertOwned } from './owner';
import { packingAhead, type Packer, storeTrees, treeReader } from './trees';

export interface StoredIndividual {
  readonly fitness: number;
  readonly deviation: number;
  readonly episodes: number;
  readonly operator: Operator;
  readonly seed: number | null;
  readonly ancestry: string;
  readonly parents: string;
  readonly trees: string;
  readonly measures: string;
}

function textsOf({ individuals }: Generation): string[] {
  return individuals.flatMap(linesOf);
}

/** A tuned run's `define`s refer to `param`s that each individual declares for itself. */
function definesOf(
  db: Connection,
  run: number,
  { individuals }: Generation,
): readonly Declaration[] {
  const params = individuals[0]?.params?.map(printDeclaration).join(' ') ?? '';
  return parseResolved(params + declarationsOf(db, run), ownWorldOfRun(db, run)).declarations;
}

export function paramsIn(lines: readonly string[]): Individual['params'] {
  const text = partsOf(lines).params;
  if (text === undefined) return undefined;
  return parseResolved(text)
    .declarations.filter((each) => each.kind === 'param')
    .map((param) => withValue(param, param.value));
}

export class Generations {
  /** That of the run which was last written, since it is needed again for each generation. */
  private scenario: { readonly text: string; readonly parsed: Scenario } | undefined;

  constructor(private readonly db: Connection) {}

  /** Hashes and compresses a generation's trees in small steps, so that `add` is a short one. */
  preparing(generation: Generation): Steps<Packer> {
    return packingAhead(this.db, textsOf(generation));
  }

  /** Archives a generation with the search's state, in one transaction. */
  add(
    run: number,
    generation: Generation,
    statistics: GenerationStatistics,
    packer?: Packer,
  ): void {
    const { db } = this;
    const { index, individuals, episodes, state } = generation;
    db.write(() => {
      assertOwned(db, run);
      const treeIds = storeTrees(db, run, textsOf(generation), packer);
      const scenario = this.scenarioOf(run);
      const standings = standingsOf(individuals, scenario, statistics.bestSlot);
      const idOf = (line: string): number => required(treeIds.get(line));
      const nodesIn = teamCounter(definesOf(db, run, generation));
      const parentIds = this.idsIn(run, index - 1);
      const insert = db.sql(
        `INSERT INTO individuals (run, generation, slot, rank, fitness, margin, deviation, episodes,
           nodes, depth, operator, seed, ancestry, parents, trees, measures)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      );
      for (const [slot, individual] of individuals.entries()) {
        const { trees, parents, measures, fitness, deviation, episodes: played } = individual;
        const { rank, margin } = required(standings[slot]);
        insert.run(
          [run, index, slot, rank, fitness, margin, deviation, played],
          [nodesIn(trees), teamDepth(trees), individual.operator, individual.seed ?? null],
          JSON.stringify(individual.ancestry),
          JSON.stringify(parents.map((parent) => required(parentIds[parent]))),
          JSON.stringify(linesOf(individual).map(idOf)),
          JSON.stringify(measures),
        );
      }
      const digest = digestOf(scenario.world, individuals, standings, nodesIn);
      storeDigest(db, { run, generation: index }, digest);
      db.insert(
        `INSERT INTO generations (run, generation, best, total_episodes, statistics)
         VALUES (@run, @index, @best, @episodes + coalesce((SELECT total_episodes FROM generations
           WHERE run = @run AND generation = @index - 1), 0), @json)`,
        { run, index, episodes, best: statistics.best, json: JSON.stringify(statistics) },
      );
      const saveState = 'REPLACE INTO search_states (run, generation, state) VALUES (?, ?, ?)';
      db.insert(saveState, run, index, JSON.stringify(state));
    });
  }

  /** Of the generations from `first` on: all of them, or `most`. */
  statistics(run: number, first = 0, most = -1): GenerationStatistics[] {
    const sql =
      'SELECT statistics FROM generations WHERE run = ? AND generation >= ? ORDER BY generation LIMIT ?';
    return this.db
      .read(() => this.db.sql<{ statistics: string }>(sql).all(run, first, most))
      .map(({ statistics }) => JSON.parse(statistics) as GenerationStatistics);
  }

  /** The fitness of each generation's best, against all the episodes played by its end. */
  curve(run: number): Curve {
    const sql = `SELECT total_episodes AS x, best AS y FROM generations
      WHERE run = ? ORDER BY generation`;
    const points = this.db.read(() => this.db.sql<{ x: number; y: number }>(sql).all(run));
    return { x: points.map(({ x }) => x), y: points.map(({ y }) => y) };
  }

  /** The run's last archived generation, as its preset gave it. */
  latest(run: number): Generation | undefined {
    const { db } = this;
    return db.read(() => {
      const saved = db
        .sql<{ generation: number; state: string; episodes: number }>(
          `SELECT generation, state, statistics ->> 'episodes' AS episodes
           FROM search_states JOIN generations USING (run, generation) WHERE run = ?`,
        )
        .get(run);
      if (!saved) return undefined;
      const { generation: index, episodes } = saved;
      const state: unknown = JSON.parse(saved.state);
      return { index, episodes, state, individuals: this.population(run, index) };
    });
  }

  /** The slot of each individual, by its id. Call it within a read. */
  slotsIn(run: number, generation: number): Map<number, number> {
    return new Map(this.idsIn(run, generation).map((id, slot) => [id, slot]));
  }

  private scenarioOf(run: number): Scenario {
    const text = scenarioTextOf(this.db, run);
    if (this.scenario?.text !== text) {
      const world = storedWorld({ ...scoringOf(this.db, run), scenario: text });
      this.scenario = { text, parsed: world.parseScenario({ file: 'scenario', text }) };
    }
    return this.scenario.parsed;
  }

  private population(run: number, generation: number): Individual[] {
    const { db } = this;
    const declarations = declarationsOf(db, run);
    const textOf = treeReader(db);
    const world = ownWorldOfRun(db, run);
    const reader = new ResolvedReader((text) => parseResolved(text, world));
    const slots = this.slotsIn(run, generation - 1);
    const sql = 'SELECT * FROM individuals WHERE run = ? AND generation = ? ORDER BY slot';
    const rows = db.sql<StoredIndividual>(sql).all(run, generation);
    return rows.map(({ seed, ancestry, parents, trees, measures, ...row }) => {
      const lines = numbersIn(trees).map(textOf);
      return {
        fitness: row.fitness,
        deviation: row.deviation,
        episodes: row.episodes,
        operator: row.operator,
        seed: seed ?? undefined,
        ancestry: numbersIn(ancestry),
        parents: numbersIn(parents).map((id) => required(slots.get(id))),
        trees: reader.read(declarations + lines.join('\n')).trees,
        params: paramsIn(lines),
        measures: numbersIn(measures),
      };
    });
  }

  /** By slot. */
  private idsIn(run: number, generation: number): number[] {
    const sql = 'SELECT id FROM individuals WHERE run = ? AND generation = ? ORDER BY slot';
    const rows = this.db.sql<{ id: number }>(sql).all(run, generation);
    return rows.map(({ id }) => id);
  }
}
