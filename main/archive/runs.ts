import type { Summary } from '#core/analysis/summary';
import { getOrInsert } from '#core/collections';
import type { Champion, PlayOff, RunSettings } from '#core/evolution/search';
import type { SeedOptions } from '#core/evolution/seeding';
import { isVocabularyPath } from '#core/language/checking/vocabulary-file';
import type { Param } from '#core/language/program/program';
import { rulesVersionOf } from '#core/worlds/own/version';
import { WORLDS } from '#core/worlds/registry';

import { revisionAt } from '../worlds/sources';
import { keptSeed, withSeedsNames } from './champion-text';
import type { Connection } from './connection';
import { type Individuals, ownWorldOfRun } from './individuals';
import { isAlive, type Owner } from './owner';
import {
  type ChampionRecord,
  IMPORTING,
  isUnderWay,
  type RunEvent,
  type RunListing,
  type RunRecord,
  type SeedRecord,
} from './records';
import { absent } from './refusals';

type Stored = 'id' | 'name' | 'note' | 'status' | 'error' | 'createdAt' | 'world' | 'scenarioName';

interface RunRow extends Owner, Pick<RunListing, Stored | 'better' | 'experiment'> {
  readonly bestFitness: number | null;
  readonly championAfter: number | null;
  readonly rulesVersion: number;
  readonly settings: string;
  readonly tags: string;
  readonly generations: number;
  readonly episodes: number;
}

const SELECT_RUNS = `
  SELECT id, name, tags, note, status, error, created_at AS createdAt, world,
    scenario_name AS scenarioName, better, rules_version AS rulesVersion, settings,
    series AS experiment, owner_host AS host, owner_pid AS pid, owner_seen_at AS seenAt,
    coalesce(latest.generation + 1, 0) AS generations,
    coalesce(latest.total_episodes, 0) AS episodes,
    coalesce(champions.summary ->> 'fitness', latest.best) AS bestFitness,
    iif(champions.run IS NULL, NULL, coalesce(
      (SELECT max(generation) FROM events WHERE run = runs.id AND kind = 'finished'),
      latest.generation + 1)) AS championAfter
  FROM runs
  LEFT JOIN champions ON champions.run = id
  LEFT JOIN generations AS latest ON latest.run = id
    AND latest.generation = (SELECT max(generation) FROM generations WHERE run = id)
  WHERE status <> '${IMPORTING}'`;

/** Reads runs. `Lifecycle` writes them. */
export class Runs {
  constructor(
    private readonly db: Connection,
    private readonly individuals: Individuals,
  ) {}

  /** Newest first. */
  list(): RunListing[] {
    const { db } = this;
    const rows = db.read(() => db.sql<RunRow>(`${SELECT_RUNS} ORDER BY id DESC`).all());
    const versions = new Map<string, number | null>();
    return rows.map((row) => listingOf(row, getOrInsert(versions, row.world, presentRulesOf)));
  }

  /** Calls that share `versions` read a user's world from its files only once. */
  get(id: number, versions = new Map<string, number | null>()): RunRecord {
    const { db } = this;
    return db.read(() => {
      const row = db.sql<RunRow>(`${SELECT_RUNS} AND id = ?`).get(id);
      const texts = db
        .sql<{ scenario: string; suite: string }>(
          'SELECT scenario, suite FROM run_texts WHERE run = ?',
        )
        .get(id);
      if (!row || !texts) throw absent('run', id);
      const settings = JSON.parse(row.settings) as RunSettings;
      const seeds = db.sql<{ name: string; program: string; options: string }>(
        'SELECT name, program, options FROM seeds WHERE run = ? ORDER BY position',
      );
      const given = seeds
        .all(id)
        .map(({ options, ...seed }) => ({ ...seed, ...(JSON.parse(options) as SeedOptions) }));
      const events = db.sql<RunEvent>(
        'SELECT kind, generation, at FROM events WHERE run = ? ORDER BY id',
      );
      return {
        ...listingOf(row, getOrInsert(versions, row.world, presentRulesOf)),
        settings,
        seed: settings.seed,
        rulesVersion: row.rulesVersion,
        scenario: texts.scenario,
        ...(JSON.parse(texts.suite) as Pick<RunRecord, 'alsoTrainOn' | 'testOn'>),
        seeds: given,
        events: events.all(id),
        champion: this.championOf(id, settings, given),
      };
    });
  }

  private championOf(
    run: number,
    settings: RunSettings,
    seeds: readonly SeedRecord[],
  ): ChampionRecord | null {
    const row = this.db
      .sql<{ individual: number; summary: string; tests: string }>(
        'SELECT * FROM champions WHERE run = ?',
      )
      .get(run);
    if (!row) return null;
    const { text, nodes } = this.individuals.get(row.individual);
    const playOff = this.latestDetail(run, 'play-off') as PlayOff | null;
    const { seed, episodes, front, unseen } = (this.latestDetail(run, 'finished') ??
      {}) as Partial<Champion>;
    const kept = seed?.isKept ? seeds[seed.file] : undefined;
    // Tuning expands nothing, so its champion has no names to get back.
    const models = settings.tuning ? [] : seeds;
    const world = ownWorldOfRun(this.db, run);
    return {
      individual: seed?.isIndividual === false ? null : row.individual,
      ...(kept
        ? keptSeed(kept, settings.team, world)
        : { text: withSeedsNames(text, models, world), nodes }),
      summary: JSON.parse(row.summary) as Summary,
      tests: JSON.parse(row.tests) as Champion['tests'],
      ...(playOff && { playOff }),
      front: front?.map((member) => {
        const its = this.individuals.at(run, member.generation, member.slot);
        return { ...member, text: withSeedsNames(its.text, models, world), nodes: its.nodes };
      }),
      seed,
      episodes,
      unseen,
    };
  }

  /** The values of every row of every play-off that a tuning run has had. */
  playOffValues(run: number): (readonly Param[])[] {
    const sql = "SELECT detail FROM events WHERE run = ? AND kind = 'play-off'";
    const events = this.db.read(() => this.db.sql<{ detail: string }>(sql).all(run));
    return events.flatMap(({ detail }) =>
      (JSON.parse(detail) as PlayOff).rows.map(({ params }) => params),
    );
  }

  private latestDetail(run: number, kind: string): unknown {
    const sql = 'SELECT detail FROM events WHERE run = ? AND kind = ? ORDER BY id DESC';
    return JSON.parse(this.db.sql<{ detail: string | null }>(sql).get(run, kind)?.detail ?? 'null');
  }
}

/** The version that a world's rules have today, unless it has gone. */
function presentRulesOf(world: string): number | null {
  if (!isVocabularyPath(world))
    return WORLDS.find(({ name }) => name === world)?.rulesVersion ?? null;
  const revision = revisionAt(world);
  return revision === undefined ? null : rulesVersionOf(revision);
}

function listingOf(row: RunRow, presentRules: number | null): RunListing {
  const { host, pid, seenAt, settings: json, rulesVersion, ...stored } = row;
  const { preset, team, population, generations, tuning } = JSON.parse(json) as RunSettings;
  const unfinished = isUnderWay(row.status);
  return {
    ...stored,
    tags: JSON.parse(row.tags) as string[],
    // Worked out and never written, so a process that was only asleep carries on unharmed.
    status: unfinished && !isAlive({ host, pid, seenAt }) ? 'interrupted' : row.status,
    preset,
    isTuning: tuning !== undefined,
    team,
    population,
    plannedGenerations: generations,
    stale: presentRules !== rulesVersion,
    progress: row.generations / generations,
    secondsLeft: null,
  };
}
