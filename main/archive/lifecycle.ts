import { InputError } from '#core/errors';
import type { Champion, RunSettings, Task } from '#core/evolution/search';
import type { Lock } from '#core/evolution/tuning/locks';
import { printProgram } from '#core/language/program/print';
import { columnsOf } from '#core/worlds/world';

import type { Connection } from './connection';
import { assertOwned, thisProcess } from './owner';
import {
  type ChampionRecord,
  isUnderWay,
  type RunRecord,
  type RunStatus,
  type SeedRecord,
} from './records';
import type { Runs } from './runs';

/** Writes what happens to a run. Each change is one transaction, with its event. */
export class Lifecycle {
  constructor(
    private readonly db: Connection,
    private readonly runs: Runs,
  ) {}

  /** Archives a queued run, and gives its id. */
  create(name: string, problem: Task, seeds: readonly SeedRecord[]): number {
    return this.db.write(() => this.insert(name, problem, seeds));
  }

  /**
   * Makes a run that nobody is working on this process's, and gives what `change` makes of it. If
   * that throws, nothing is written.
   */
  claim<T>(id: number, change: (run: RunRecord) => T): T {
    const { db } = this;
    return db.write(() => {
      const run = this.runs.get(id);
      if (isUnderWay(run.status)) {
        throw new InputError(`Run ${id} is ${run.status} in another Espalier process.`);
      }
      // The status is written too, since `interrupted` may only have been worked out from the old owner.
      db.sql(
        `UPDATE runs SET status = @status, owner_host = @host, owner_pid = @pid,
           owner_seen_at = @seenAt WHERE id = @id`,
      ).run({ ...thisProcess(), id, status: run.status });
      return change(run);
    });
  }

  /** By what is stored, whether or not its process is alive. */
  isRunning(id: number): boolean {
    const sql = "SELECT 1 FROM runs WHERE id = ? AND status = 'running'";
    return this.db.read(() => this.db.sql(sql).get(id)) !== undefined;
  }

  setStatus(id: number, status: RunStatus, error: string | null = null, detail?: object): void {
    const { db } = this;
    db.write(() => {
      assertOwned(db, id);
      db.sql('UPDATE runs SET status = ?, error = ? WHERE id = ?').run(status, error, id);
      this.note(id, status, detail);
    });
  }

  extend(id: number, settings: RunSettings): void {
    this.db.write(() => {
      this.saveSettings(id, settings);
      this.note(id, 'extended', { generations: settings.generations });
    });
  }

  /** `settings` are the run's with this lock in them. */
  lock(id: number, { gene, value }: Lock, settings: RunSettings): void {
    this.db.write(() => {
      this.saveSettings(id, settings);
      this.note(id, value === null ? 'unlocked' : 'locked', { gene, value });
    });
  }

  /** `problem` is the run's with this seed in it, whose `var`s may have added to its declarations. */
  addSeed(id: number, position: number, seed: SeedRecord, problem: Task): void {
    const { db } = this;
    db.write(() => {
      this.insertSeed(id, position, seed);
      db.sql('UPDATE run_texts SET declarations = ? WHERE run = ?').run(preambleOf(problem), id);
      this.note(id, 'seeded', { position });
    });
  }

  /** Moves a run to its world as that now is. A champion goes if the rules have changed, as its score is then void. */
  reload({ id, rulesVersion: before, champion }: RunRecord, problem: Task): void {
    const { db } = this;
    const { name, rulesVersion } = problem.scenario.world;
    db.write(() => {
      db.sql('UPDATE runs SET world = ?, rules_version = ? WHERE id = ?').run(
        name,
        rulesVersion,
        id,
      );
      this.saveTexts(id, problem);
      if (rulesVersion === before) return;
      db.sql('DELETE FROM champions WHERE run = ?').run(id);
      this.note(id, 'reloaded', { rulesVersion: before, champion });
    });
  }

  finish(id: number, last: number, champion: Champion): void {
    const {
      generation = last,
      slot,
      summary,
      tests,
      playOff,
      seed,
      episodes,
      front,
      unseen,
    } = champion;
    this.db.write(() => {
      this.db.insert(
        `REPLACE INTO champions (run, individual, summary, tests)
         SELECT run, id, @summary, @tests FROM individuals
         WHERE run = @id AND generation = @generation AND slot = @slot`,
        { id, generation, slot, summary: JSON.stringify(summary), tests: JSON.stringify(tests) },
      );
      if (playOff) this.note(id, 'play-off', playOff);
      this.setStatus(id, 'finished', null, { seed, episodes, front, unseen });
    });
  }

  /** Ends an extension that found nothing as good as the champion that the run already had. */
  finishWithEarlier(id: number, { seed, episodes, unseen }: ChampionRecord): void {
    this.setStatus(id, 'finished', null, { seed, episodes, unseen });
  }

  /** Tells other processes that this one is still at work on these runs. */
  recordHeartbeat(ids: Iterable<number>): void {
    this.db.write(() => {
      const touch = this.db.sql(
        'UPDATE runs SET owner_seen_at = @seenAt WHERE id = @id AND owner_host = @host AND owner_pid = @pid',
      );
      for (const id of ids) touch.run({ ...thisProcess(), id });
    });
  }

  private insert(name: string, problem: Task, seeds: readonly SeedRecord[]): number {
    const { db } = this;
    const { scenario, settings } = problem;
    const { vocabulary, rulesVersion } = scenario.world;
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
        measures: JSON.stringify(columnsOf(scenario.world)),
      },
    );
    this.saveTexts(id, problem);
    for (const [position, seed] of seeds.entries()) this.insertSeed(id, position, seed);
    return id;
  }

  private saveTexts(id: number, problem: Task): void {
    const { scenario, alsoTrainOn, testOn } = problem;
    const suite = {
      alsoTrainOn: alsoTrainOn.map(({ json }) => json),
      testOn: testOn.map(({ json }) => json),
    };
    const sql = 'REPLACE INTO run_texts (run, scenario, suite, declarations) VALUES (?, ?, ?, ?)';
    this.db.insert(sql, id, scenario.json, JSON.stringify(suite), preambleOf(problem));
  }

  private saveSettings(id: number, settings: RunSettings): void {
    this.db.sql('UPDATE runs SET settings = ? WHERE id = ?').run(JSON.stringify(settings), id);
  }

  private insertSeed(id: number, position: number, seed: SeedRecord): void {
    const { name, program, use, share, offerDefines, generation, tests } = seed;
    const sql = 'INSERT INTO seeds (run, position, name, program, options) VALUES (?, ?, ?, ?, ?)';
    const options = JSON.stringify({ use, share, offerDefines, generation, tests });
    this.db.insert(sql, id, position, name, program, options);
  }

  private note(id: number, kind: string, detail?: object): void {
    this.db.insert(
      `INSERT INTO events (run, generation, at, kind, detail)
       SELECT @id, count(*), @at, @kind, @detail FROM generations WHERE run = @id`,
      { id, at: new Date().toISOString(), kind, detail: detail ? JSON.stringify(detail) : null },
    );
  }
}

function preambleOf({ scenario, declarations }: Task): string {
  return printProgram({ vocabulary: scenario.world.vocabulary, declarations, trees: [] });
}
