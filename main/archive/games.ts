import { summarise, type Summary } from '#core/analysis/summary';
import { InputError } from '#core/errors';
import { type Game, replayed } from '#core/play/game';

import type { Connection } from './connection';
import { checkedName } from './labels';
import { absent } from './refusals';
import { SCHEMA_WITH_GAMES } from './schema';

/** What a player thought of an opponent whose name was hidden. */
export type Impression = 'human' | 'bot' | 'unsure';

export interface GameListing {
  readonly id: number;
  readonly playedAt: string;
  readonly player: string;
  readonly world: string;
  readonly scenarioName: string;
  readonly seed: number;
  /** The names of the allies or opponents, in the order of their seats. */
  readonly company: readonly string[];
  /** Their names were hidden, and are to stay so until the player has answered. */
  readonly isBlind: boolean;
  /** One for each of `company`. These never count among a study's votes. */
  readonly impressions: readonly Impression[] | null;
  readonly turns: number;
  /** The player stopped it, so `summary` is of a shorter episode and its outcome was never reached. */
  readonly endedEarly: boolean;
  readonly summary: Summary;
}

export interface GameRecord extends GameListing {
  readonly game: Game;
}

type Row = Pick<GameListing, 'id' | 'playedAt' | 'player' | 'world' | 'scenarioName' | 'seed'> & {
  readonly turns: number;
  readonly company: string;
  readonly isBlind: number;
  readonly impressions: string | null;
  readonly summary: string;
};

const LISTED = `id, played_at AS playedAt, player, world, scenario_name AS scenarioName, seed,
  company, blind AS isBlind, impressions, summary, json_array_length(inputs) AS turns`;

/** How a game came to be played. */
interface Circumstances extends Pick<GameListing, 'company' | 'isBlind'> {
  readonly startedAt?: string;
  readonly endedEarly?: boolean;
}

type StoredSummary = Summary & { readonly endedEarly?: true };

function startsWith(inputs: readonly string[], start: readonly string[]): boolean {
  return start.every((input, turn) => inputs[turn] === input);
}

function listingOf(row: Row): GameListing {
  const { endedEarly = false, ...summary } = JSON.parse(row.summary) as StoredSummary;
  return {
    ...row,
    company: JSON.parse(row.company) as string[],
    isBlind: row.isBlind === 1,
    impressions: JSON.parse(row.impressions ?? 'null') as Impression[] | null,
    endedEarly,
    summary,
  };
}

/** The episodes that people have played, each as its inputs. */
export class Games {
  constructor(private readonly db: Connection) {}

  /** The latest first. */
  list(): GameListing[] {
    const sql = `SELECT ${LISTED} FROM games ORDER BY id DESC`;
    return (
      this.db.readSince(SCHEMA_WITH_GAMES, () => this.db.sql<Row>(sql).all())?.map(listingOf) ?? []
    );
  }

  get(id: number): GameRecord {
    type Texts = Pick<Game, 'rulesVersion' | 'scenario' | 'allies'> & { readonly inputs: string };
    const sql = `SELECT ${LISTED}, rules_version AS rulesVersion, scenario, allies, inputs
      FROM games WHERE id = ?`;
    const found = this.db.readSince(SCHEMA_WITH_GAMES, () => this.db.sql<Row & Texts>(sql).get(id));
    if (!found) throw absent('game', id);
    const { rulesVersion, scenario, allies, inputs, ...row } = found;
    const person = { name: row.player, inputs: JSON.parse(inputs) as string[] };
    const game = { world: row.world, rulesVersion, scenario, allies, seed: row.seed, person };
    return { ...listingOf(row), game };
  }

  /**
   * The result comes from playing the inputs again, so what is archived is known to replay. A game
   * that comes twice, from two windows or after a lost answer, is kept once, at its longest.
   */
  add(game: Game, { company, isBlind, startedAt, endedEarly }: Circumstances): number {
    const player = checkedName(game.person.name);
    const { scenario, table } = replayed(game);
    const summary: StoredSummary = {
      ...summarise(scenario, table),
      ...(endedEarly && { endedEarly }),
    };
    const played = [JSON.stringify(summary), game.scenario, JSON.stringify(game.person.inputs)];
    return this.db.write(() => {
      const earlier = this.sameGame(game, player, startedAt);
      if (earlier) {
        const sql = 'UPDATE games SET summary = ?, scenario = ?, inputs = ? WHERE id = ?';
        if (earlier.turns < game.person.inputs.length) this.db.sql(sql).run(...played, earlier.id);
        return earlier.id;
      }
      return this.db.insert(
        `INSERT INTO games (played_at, player, world, rules_version, scenario_name, seed, company,
           blind, allies, summary, scenario, inputs)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
        [startedAt ?? new Date().toISOString(), player, game.world, game.rulesVersion],
        [scenario.name, game.seed, JSON.stringify(company), Number(isBlind), game.allies],
        played,
      );
    });
  }

  /** One that began as this one did and never parted from it. With no start, only an exact copy. */
  private sameGame(game: Game, player: string, startedAt?: string): GameListing | undefined {
    const { inputs } = game.person;
    const sql = 'SELECT id FROM games WHERE player = ? AND world = ? AND seed = ?';
    return this.db
      .sql<{ id: number }>(sql)
      .all(player, game.world, game.seed)
      .map(({ id }) => this.get(id))
      .find(({ playedAt, game: { scenario, allies, person } }) => {
        const isWithin = startsWith(person.inputs, inputs);
        const goesOn = startsWith(inputs, person.inputs);
        if (startedAt !== undefined) return playedAt === startedAt && (isWithin || goesOn);
        return isWithin && goesOn && scenario === game.scenario && allies === game.allies;
      });
  }

  /** Answering shows the names, so there is no second answer. */
  answer(id: number, impressions: readonly Impression[]): void {
    this.db.write(() => {
      const game = this.get(id);
      if (!game.isBlind || game.impressions)
        throw new InputError(`The opponents of game ${id} are already named.`);
      if (impressions.length !== game.company.length)
        throw new InputError('Give one answer for each opponent.');
      this.db
        .sql('UPDATE games SET impressions = ? WHERE id = ?')
        .run(JSON.stringify(impressions), id);
    });
  }

  delete(id: number): void {
    const { changes } = this.db.write(() => this.db.sql('DELETE FROM games WHERE id = ?').run(id));
    if (changes === 0) throw absent('game', id);
  }
}
