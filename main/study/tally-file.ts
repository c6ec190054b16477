import { parse } from 'csv-parse/sync';

import { sum } from '#core/analysis/moments';
import { InputError, messageOf } from '#core/errors';
import { assertWithin, type SourceFile } from '#core/language/syntax/diagnostics';
import { ANSWERS, type ClipTally, votesBy } from '#core/study/ballot';
import { nameKey } from '#core/study/score';
import { STUDY_LIMITS } from '#core/study/study';
import { grouped, listed, shortened } from '#core/wording';

const NEEDED = ['first_player', 'second_player', ...ANSWERS] as const;
const COLUMNS = ['clip', ...NEEDED, 'copies'] as const;
type Column = (typeof COLUMNS)[number];

const SEPARATORS = [',', ';', '\t', '|'];

/** A title and some notes may stand above the header, but not more rows than this. */
const LOWEST_HEADER = 100;

/** Of the rows or names in a warning. */
const MOST_NAMED = 5;

export interface Tally {
  readonly clips: readonly ClipTally[];
  readonly warnings: readonly string[];
}

/** Reads the votes on each clip from a CSV file, or names the cell that is wrong. */
export function readTally(source: SourceFile): Tally {
  assertWithin(source, STUDY_LIMITS.tallyBytes, 'a tally');
  const sheet = new Sheet(source);
  const rows = sheet.rowsOfClips();
  if (rows.length === 0) throw new InputError(`${source.file} has no clips below its header.`);
  const clips = rows.map((row, index) => sheet.tallyAt(row, index));
  const judges = clips.map(({ votes }) => sum(Object.values(votes)));
  const usual = commonest(judges);
  const odd = rows.filter((_, index) => judges[index] !== usual);
  for (const row of odd) sheet.refuseBlanks(row, usual);
  const some = listed(odd.slice(0, MOST_NAMED).map((row) => String(row + 1)));
  const warning =
    `Most clips have ${grouped(usual)} votes, but not ${odd.length > 1 ? 'those in rows' : 'that in row'} ` +
    `${some}${odd.length > MOST_NAMED ? ', among others' : ''}. Only complete ballots should count. ` +
    'Each clip is scored by its own number of votes.';
  return { clips, warnings: [...(odd.length > 0 ? [warning] : []), ...nearNames(clips)] };
}

/** A stray stop or space may be a slip or another player, so it is neither merged nor passed over. */
function nearNames(clips: readonly ClipTally[]): string[] {
  const spellings = new Map<string, Set<string>>();
  for (const name of clips.flatMap(({ firstPlayer, secondPlayer }) => [
    firstPlayer,
    secondPlayer,
  ])) {
    const letters = nameKey(name).replaceAll(/[^\p{L}\p{N}]/gu, '') || name;
    spellings.set(letters, (spellings.get(letters) ?? new Set<string>()).add(name));
  }
  return [...spellings.values()]
    .filter(({ size }) => size > 1)
    .slice(0, MOST_NAMED)
    .map((names) => [...names].slice(0, MOST_NAMED).map((name) => JSON.stringify(shortened(name))))
    .map(
      (names) =>
        `${listed(names)} are scored as different players. If they are one, spell them alike.`,
    );
}

function commonest(values: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].toSorted((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

/** An apostrophe is a spreadsheet's own way to keep text from being a formula, and our CSV files' too. */
const unguarded = (cell: string): string => cell.replace(/^'(?='*[=+\-@＝＋－＠])/, '');

const keyOf = (heading: string): string => heading.toLowerCase().replaceAll(/[^a-z0-9]/g, '');

const columnNamed = (heading: string): Column | undefined =>
  COLUMNS.find((column) => keyOf(column) === keyOf(heading).replace(/^makes/, ''));

const headingsIn = (cells: readonly string[]): number =>
  new Set(cells.flatMap((cell) => columnNamed(cell) ?? [])).size;

const lettersOf = (column: number): string =>
  (column >= 26 ? lettersOf(Math.floor(column / 26) - 1) : '') +
  String.fromCodePoint(65 + (column % 26));

/** The cells of a tally, found by their headings. Rows count from 0. */
class Sheet {
  private readonly rows: string[][];
  private readonly header: number;
  private readonly places = new Map<Column, number>();
  /** The first spelling of each player's name, by its key, and the row of each clip. */
  private readonly players = new Map<string, string>();
  private readonly clips = new Map<string, number>();

  constructor(private readonly source: SourceFile) {
    const [best] = SEPARATORS.flatMap((separator) =>
      this.parse(separator, true).map((cells, row) => ({
        separator,
        row,
        found: headingsIn(cells),
      })),
    ).toSorted((a, b) => b.found - a.found);
    if (!best || best.found < 2) {
      throw new InputError(
        `${source.file} has no header row with ${listed(['clip', ...NEEDED])} among its first ${LOWEST_HEADER} rows.`,
      );
    }
    this.rows = this.parse(best.separator, false);
    this.header = best.row;
    for (const [place, heading] of (this.rows[this.header] ?? []).entries()) {
      const column = columnNamed(heading);
      if (column && this.places.has(column))
        throw this.fault(this.header, place, `The heading ${column} is given twice.`);
      if (column) this.places.set(column, place);
    }
    const missing = NEEDED.filter((column) => !this.places.has(column));
    if (missing.length > 0) {
      throw new InputError(
        `${source.file}, row ${this.header + 1}: The header has no ${listed(missing, 'or')}.`,
      );
    }
  }

  /** Empty rows, notes, totals and a repeated header are passed over. */
  rowsOfClips(): number[] {
    return [...this.rows.entries()].flatMap(([row, cells]) => {
      const filled = cells.filter(Boolean);
      if (row <= this.header || headingsIn(cells) >= NEEDED.length) return [];
      const isNote = filled.length <= 1 && NEEDED.every((column) => !this.cell(row, column));
      const isTotal =
        /^(grand )?(totals?|sum)\b/i.test(filled[0] ?? '') && !this.cell(row, 'second_player');
      return isNote || isTotal ? [] : row;
    });
  }

  tallyAt(row: number, index: number): ClipTally {
    const clip = unguarded(this.cell(row, 'clip')) || String(index + 1);
    const earlier = this.clips.get(clip.toLowerCase());
    if (earlier !== undefined)
      throw this.wrong(row, 'clip', `Clip ${shortened(clip)} is already in row ${earlier + 1}.`);
    this.clips.set(clip.toLowerCase(), row);
    const width = this.rows[this.header]?.length ?? 0;
    const stray = (this.rows[row] ?? []).findIndex((cell, place) => place >= width && cell);
    if (stray >= 0) throw this.fault(row, stray, 'This is beyond the last heading.');
    const firstPlayer = this.player(row, 'first_player');
    const secondPlayer = this.player(row, 'second_player');
    if (firstPlayer === secondPlayer && this.cell(row, 'copies').toLowerCase() !== 'yes') {
      const message =
        `${shortened(firstPlayer)} is on both sides of this clip. Name the other player, or if ` +
        'these are two copies of one bot, write yes in a column named copies.';
      throw this.wrong(row, 'second_player', message);
    }
    return { clip, firstPlayer, secondPlayer, votes: votesBy((answer) => this.count(row, answer)) };
  }

  /** An empty cell is 0 only in a row that adds up without it. */
  refuseBlanks(row: number, judges: number): void {
    const blank = ANSWERS.find((answer) => !this.cell(row, answer));
    if (!blank) return;
    const message = `${blank} is empty, and the row does not add up to ${grouped(judges)} as others do.`;
    throw this.wrong(row, blank, message);
  }

  private player(row: number, column: Column): string {
    const name = unguarded(this.cell(row, column));
    if (!name) throw this.wrong(row, column, `${column} is empty. Give the player's name.`);
    const spelling = this.players.get(nameKey(name)) ?? name;
    this.players.set(nameKey(name), spelling);
    return spelling;
  }

  private count(row: number, column: Column): number {
    const cell = this.cell(row, column);
    if (!cell) return 0;
    const whole = /^\+?(\d{1,9})(?:[.,]00?)?$/.exec(cell);
    if (whole) return Number(whole[1]);
    const message = `${column} should be a whole number of votes, in digits alone, not "${shortened(cell)}".`;
    throw this.wrong(row, column, message);
  }

  private cell(row: number, column: Column): string {
    return this.rows[row]?.[this.places.get(column) ?? -1] ?? '';
  }

  private wrong(row: number, column: Column, message: string): InputError {
    return this.fault(row, this.places.get(column) ?? 0, message);
  }

  private fault(row: number, place: number, message: string): InputError {
    return new InputError(`${this.source.file}, cell ${lettersOf(place)}${row + 1}: ${message}`);
  }

  /** A trial reads only the rows that could be the header, and forgives what a wrong separator breaks. */
  private parse(delimiter: string, isTrial: boolean): string[][] {
    try {
      const rows = parse(this.source.text, {
        delimiter,
        bom: true,
        record_delimiter: ['\r\n', '\n', '\r'],
        relax_column_count: true,
        relax_quotes: true,
        ltrim: delimiter !== '\t',
        ...(isTrial && { to: LOWEST_HEADER, skip_records_with_error: true }),
      });
      return rows.map((cells) => cells.map((cell) => cell.trim()));
    } catch (error) {
      throw new InputError(`${this.source.file} is not valid CSV. ${messageOf(error)}.`, {
        cause: error,
      });
    }
  }
}
