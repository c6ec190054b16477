import { type Summary, summarise } from '#core/analysis/summary';
import { InputError } from '#core/errors';
import { type Game, replayed } from '#core/play/game';

import { absent } from './absent';
import type { Connection } from './connection';
import { checkedName } from './labels';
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
  readonly summary: Summary;
}

export interface GameRecord extends GameListing {
  readonly game: Game;
}

type Row = Pick<GameListing, 'id' | 'playedAt' | 'player' | 'world' | 'scenarioName' | 'seed'> & {
  readonly company: string;
  readonly isBlind: number;
  readonly impressions: string | null;
  readonly summary: string;
};

const LISTED = `id, played_at AS playedAt, player, world, scenario_name AS scenarioName, seed,
  company, blind AS isBlind, impressions, summary`;

function listingOf(row: Row): GameListing {
  return {
    ...row,
    company: JSON.parse(row.company) as string[],
    isBlind: row.isBlind === 1,
    impressions: JSON.parse(row.impressions ?? 'null') as Impression[] | null,
    summary: JSON.parse(row.summary) as Summary,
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

  /** The result comes from playing the inputs again, so what is archived is known to replay. */
  add(game: Game, { company, isBlind }: Pick<GameListing, 'company' | 'isBlind'>): number {
    const player = checkedName(game.person.name);
    const { scenario, table } = replayed(game);
    return this.db.write(() =>
      this.db.insert(
        `INSERT INTO games (played_at, player, world, rules_version, scenario_name, seed, company,
           blind, summary, scenario, allies, inputs)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
        [new Date().toISOString(), player, game.world, game.rulesVersion, scenario.name, game.seed],
        [JSON.stringify(company), Number(isBlind), JSON.stringify(summarise(scenario, table))],
        [game.scenario, game.allies, JSON.stringify(game.person.inputs)],
      ),
    );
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
