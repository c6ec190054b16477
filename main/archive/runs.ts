import type { Summary } from '#core/analysis/summary';
import { InputError } from '#core/errors';
import type { Champion, Problem, RunSettings } from '#core/evolution/search';
import type { SeedFile } from '#core/evolution/seeding';
import { printProgram } from '#core/language/print';
import { WORLDS } from '#core/worlds/registry';

import type { Connection } from './connection';
import type { Individuals } from './individuals';
import { isAlive, type Owner, thisProcess } from './owner';
import type { ChampionRecord, RunListing, RunRecord, RunStatus } from './records';

type Stored = 'id' | 'name' | 'status' | 'error' | 'createdAt' | 'world' | 'scenarioName';

interface RunRow extends Owner, Pick<RunListing, Stored | 'better' | 'bestFitness'> {
  readonly rulesVersion: number;
  readonly settings: string;
  readonly generations: number;
  readonly episodes: number;
}

const SELECT_RUNS = `
  SELECT id, name, status, error, created_at AS createdAt, world, scenario_name AS scenarioName,
    better, rules_version AS rulesVersion, settings,
    owner_host AS host, owner_pid AS pid, owner_seen_at AS seenAt,
    coalesce(latest.generation + 1, 0) AS generations,
    coalesce(latest.total_episodes, 0) AS episodes,
    coalesce(champions.summary ->> 'fitness', latest.best) AS bestFitness
  FROM runs
  LEFT JOIN champions ON champions.run = id
  LEFT JOIN generations AS latest ON latest.run = id
    AND latest.generation = (SELECT max(generation) FROM generations WHERE run = id)`;

export class Runs {
  constructor(
    private readonly db: Connection,
    private readonly individuals: Individuals,
  ) {}

  /** Archives a queued run, and gives its id. */
  create(name: string, problem: Problem, files: readonly SeedFile[]): number {
    const { db } = this;
    const { scenario, settings, declarations } = problem;
    const { vocabulary, rulesVersion, measures } = scenario.world;
    return db.write(() => {
      const id = db.insert(
        `INSERT INTO runs (name, created_at, status, owner_host, owner_pid, owner_seen_at,
           world, rules_version, scenario_name, better, settings, measures)
         VALUES (@name, @createdAt, 'queued', @host, @pid, @seenAt,
           @world, @rulesVersion, @scenarioName, @better, @settings, @measures)`,
        {
          ...thisProcess(),
          name,
          createdAt: new Date().toISOString(),
          world: vocabulary.world,
          rulesVersion,
          scenarioName: scenario.name,
          better: scenario.better,
          settings: JSON.stringify(settings),
          measures: JSON.stringify(measures.map(({ key }) => key)),
        },
      );
      const preamble = printProgram({ vocabulary, declarations, trees: [] });
      const addTexts = 'INSERT INTO run_texts (run, scenario, declarations) VALUES (?, ?, ?)';
      db.insert(addTexts, id, scenario.json, preamble);
      for (const [position, file] of files.entries()) {
        const addSeed = 'INSERT INTO seeds (run, position, name, program) VALUES (?, ?, ?, ?)';
        db.insert(addSeed, id, position, file.name, printProgram(file.program));
      }
      return id;
    });
  }

  setStatus(id: number, status: RunStatus, error: string | null = null): void {
    const { db } = this;
    db.write(() => {
      db.sql('UPDATE runs SET status = ?, error = ? WHERE id = ?').run(status, error, id);
      db.insert(
        `INSERT INTO events (run, generation, at, kind)
         SELECT @id, count(*), @at, @status FROM generations WHERE run = @id`,
        { id, at: new Date().toISOString(), status },
      );
    });
  }

  finish(id: number, generation: number, { slot, summary }: Champion): void {
    this.db.write(() => {
      this.db.insert(
        `INSERT INTO champions (run, individual, summary)
         SELECT run, id, @summary FROM individuals
         WHERE run = @id AND generation = @generation AND slot = @slot`,
        { id, generation, slot, summary: JSON.stringify(summary) },
      );
      this.setStatus(id, 'finished');
    });
  }

  /** Tells other processes that this one is still at work on these runs. */
  vouchFor(ids: Iterable<number>): void {
    this.db.write(() => {
      const touch = this.db.sql('UPDATE runs SET owner_seen_at = ? WHERE id = ?');
      for (const id of ids) touch.run(Date.now(), id);
    });
  }

  /** Newest first. */
  list(): RunListing[] {
    const { db } = this;
    return db.read(() => db.sql<RunRow>(`${SELECT_RUNS} ORDER BY id DESC`).all()).map(listingOf);
  }

  get(id: number): RunRecord {
    const { db } = this;
    return db.read(() => {
      const row = db.sql<RunRow>(`${SELECT_RUNS} WHERE id = ?`).get(id);
      const texts = db.sql<{ scenario: string }>('SELECT scenario FROM run_texts WHERE run = ?');
      const scenario = texts.get(id)?.scenario;
      if (!row || scenario === undefined) throw new InputError(`The archive has no run ${id}.`);
      const settings = JSON.parse(row.settings) as RunSettings;
      const seeds = db.sql<{ name: string }>(
        'SELECT name FROM seeds WHERE run = ? ORDER BY position',
      );
      return {
        ...listingOf(row),
        settings,
        seed: settings.seed,
        rulesVersion: row.rulesVersion,
        scenario,
        seeds: seeds.all(id).map(({ name }) => name),
        champion: this.championOf(id),
      };
    });
  }

  private championOf(run: number): ChampionRecord | null {
    const row = this.db
      .sql<{ individual: number; summary: string }>('SELECT * FROM champions WHERE run = ?')
      .get(run);
    if (!row) return null;
    const { text, nodes } = this.individuals.get(row.individual);
    return { individual: row.individual, text, nodes, summary: JSON.parse(row.summary) as Summary };
  }
}

function listingOf(row: RunRow): RunListing {
  const { host, pid, seenAt, settings: json, rulesVersion, ...stored } = row;
  const { preset, team, population, generations } = JSON.parse(json) as RunSettings;
  const unfinished = row.status === 'running' || row.status === 'queued';
  const world = WORLDS.find(({ vocabulary }) => vocabulary.world === row.world);
  return {
    ...stored,
    // Worked out and never written, so a process that was only asleep carries on unharmed.
    status: unfinished && !isAlive({ host, pid, seenAt }) ? 'interrupted' : row.status,
    preset,
    team,
    population,
    plannedGenerations: generations,
    stale: world?.rulesVersion !== rulesVersion,
    progress: row.generations / generations,
  };
}
