import { randomUUID } from 'node:crypto';

import { InputError } from '#core/errors';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { type Answer, type Ballot, BALLOT_FORMAT, BALLOT_VERSION } from '#core/study/ballot';
import { readBallot } from '#core/study/ballot-file';
import { scoreStudy, type StudyScore } from '#core/study/score';
import { type ClipPlayers, type JudgesCopy, tallyOf } from '#core/study/study';
import type { Footage } from '#core/worlds/arena/replay/footage';

import type { Connection } from './connection';
import { checkedName } from './labels';
import { absent } from './refusals';
import { SCHEMA_WITH_GAMES } from './schema';

export interface StudyListing {
  readonly id: number;
  readonly key: string;
  readonly title: string;
  readonly createdAt: string;
  readonly clips: number;
  readonly judges: number;
}

export interface StudyRecord extends StudyListing {
  readonly cast: readonly ClipPlayers[];
  readonly ballots: readonly Pick<Ballot, 'id' | 'judge' | 'savedAt'>[];
  readonly score: StudyScore;
}

/** What became of one file. A ballot that is already in is `repeated`, or `changed` if saved since. */
export interface Receipt {
  readonly file: string;
  readonly outcome: 'counted' | 'changed' | 'repeated' | 'refused';
  readonly message: string;
}

const LISTED = `id, key, title, created_at AS createdAt, json_array_length(castings) AS clips,
  (SELECT count(*) FROM ballots WHERE study = studies.id) AS judges`;

/** Turing tests. A study never changes, so every ballot of it is on the same clips. */
export class Studies {
  constructor(private readonly db: Connection) {}

  /** The latest first. */
  list(): StudyListing[] {
    const sql = `SELECT ${LISTED} FROM studies ORDER BY id DESC`;
    return this.db.readSince(SCHEMA_WITH_GAMES, () => this.db.sql<StudyListing>(sql).all()) ?? [];
  }

  get(id: number): StudyRecord {
    const { text, ...study } = this.row(id, 'castings');
    const cast = JSON.parse(text) as ClipPlayers[];
    type Row = StudyRecord['ballots'][number] & { readonly votes: string };
    const sql = `SELECT id, judge, saved_at AS savedAt, votes FROM ballots WHERE study = ?
      ORDER BY saved_at, id`;
    const rows = this.db.read(() => this.db.sql<Row>(sql).all(id));
    const answers = rows.map(({ votes }) => JSON.parse(votes) as Answer[]);
    const ballots = rows.map(({ votes: _votes, ...ballot }) => ballot);
    return { ...study, cast, ballots, score: scoreStudy(tallyOf(cast, answers), answers) };
  }

  judgesCopy(id: number): JudgesCopy {
    const { key, title, text } = this.row(id, 'footage');
    return { key, title, clips: JSON.parse(text) as Footage[] };
  }

  add(title: string, clips: readonly (ClipPlayers & { readonly footage: Footage })[]): number {
    const cast = clips.map(({ footage: _footage, ...casting }) => casting);
    const footage = JSON.stringify(clips.map((clip) => clip.footage));
    const values = [randomUUID(), checkedName(title), new Date().toISOString()];
    const sql =
      'INSERT INTO studies (key, title, created_at, castings, footage) VALUES (?, ?, ?, ?, ?)';
    return this.db.write(() => this.db.insert(sql, values, JSON.stringify(cast), footage));
  }

  /** One refused file does not keep the others from being counted. */
  importBallots(id: number, sources: readonly SourceFile[]): Receipt[] {
    return this.db.write(() => {
      const study = this.row(id, 'castings');
      return sources.map((source): Receipt => {
        const { file } = source;
        try {
          const outcome = this.count(id, readBallot(source, study));
          return { file, outcome, message: `${file} ${OUTCOMES[outcome]}` };
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          return { file, outcome: 'refused', message: error.message };
        }
      });
    });
  }

  /** Gives the ballot as a file that `importBallots` takes back, or none if it had already gone. */
  removeBallot(id: number, ballot: string): SourceFile | undefined {
    return this.db.write(() => {
      const { key, title } = this.row(id, 'castings');
      const row = this.db
        .sql<Pick<Ballot, 'id' | 'judge' | 'savedAt'> & { votes: string }>(
          'DELETE FROM ballots WHERE study = ? AND id = ? RETURNING id, judge, saved_at AS savedAt, votes',
        )
        .get(id, ballot);
      if (!row) return undefined;
      const removed: Ballot = {
        format: BALLOT_FORMAT,
        version: BALLOT_VERSION,
        study: key,
        title,
        ...row,
        votes: JSON.parse(row.votes) as Answer[],
      };
      return { file: 'The removed ballot', text: JSON.stringify(removed) };
    });
  }

  delete(id: number): void {
    const { changes } = this.db.write(() =>
      this.db.sql('DELETE FROM studies WHERE id = ?').run(id),
    );
    if (changes === 0) throw absent('study', id);
  }

  private count(study: number, ballot: Ballot): keyof typeof OUTCOMES {
    const [savedAt, votes] = [new Date(ballot.savedAt).toISOString(), JSON.stringify(ballot.votes)];
    const before = this.db
      .sql<{ savedAt: string; votes: string }>(
        'SELECT saved_at AS savedAt, votes FROM ballots WHERE study = ? AND id = ?',
      )
      .get(study, ballot.id);
    if (before && before.savedAt >= savedAt) return 'repeated';
    this.db
      .sql('REPLACE INTO ballots (study, id, judge, saved_at, votes) VALUES (?, ?, ?, ?, ?)')
      .run(study, ballot.id, ballot.judge.trim(), savedAt, votes);
    if (!before) return 'counted';
    return before.votes === votes ? 'repeated' : 'changed';
  }

  private row(id: number, column: 'castings' | 'footage'): StudyListing & { text: string } {
    const sql = `SELECT ${LISTED}, ${column} AS text FROM studies WHERE id = ?`;
    const row = this.db.readSince(SCHEMA_WITH_GAMES, () =>
      this.db.sql<StudyListing & { text: string }>(sql).get(id),
    );
    if (!row) throw absent('study', id);
    return row;
  }
}

const OUTCOMES = {
  counted: 'is counted.',
  changed: 'replaces the ballot that its judge saved earlier.',
  repeated: 'is from a judge who is already counted, and changes nothing.',
} as const;
