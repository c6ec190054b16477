import fc from 'fast-check';
import { expect, test } from 'vitest';

import { InputError } from '#core/errors';
import { percent, scoreStudy } from '#core/study/score';
import { studyCsv } from '#main/study/tables';
import { readTally } from '#main/study/tally-file';
import { propertySeed } from '#test/support/seeds';
import { TALLY_2017 } from '#test/support/studies';

const read = (text: string) => readTally({ file: 't.csv', text });
const inRows = (change: (cells: string[]) => string[]): string =>
  TALLY_2017.replaceAll(/.+/g, (row) => change(row.split(',')).join(','));

test('the tally of 2017 gives the five published results', () => {
  const { players, judges } = scoreStudy(read(TALLY_2017).clips);
  expect(judges).toBe(61);
  expect(
    players.slice(1).map(({ name, votes, humanness }) => [name, votes, percent(humanness ?? 0)]),
  ).toEqual([
    ['Nizorbot', 57, '46.7%'],
    ['MirrorbotEvo', 53, '43.4%'],
    ['Mirzorbot', 51, '41.8%'],
    ['Mirrorbot', 47, '38.5%'],
    ['Mizorbot', 46, '37.7%'],
  ]);
});

test.each(
  Object.entries({
    'semicolons, a mark and CRLF': `\uFEFF${TALLY_2017.replaceAll(',', ';').replaceAll('\n', '\r\n')}`,
    tabs: TALLY_2017.replaceAll(',', '\t'),
    'headings as typed': TALLY_2017.replace(
      /.*/,
      "Clip,First Player,SECOND_PLAYER,First,Second,Both,Neither,Don't know,Makes no sense",
    ),
    'a title and empty rows': `Votes; 61 "judges", June\n\n,,,\n${TALLY_2017.replace('\n3', '\n\n,,,,,,,,\n3')}\n`,
    'quotes and spaces': inRows((cells) => cells.map((cell) => ` "${cell}"`)),
    'columns in another order, and one more': inRows((cells) => [
      '',
      ...cells.toReversed(),
      'note',
    ]),
    'a total and a footnote': `${TALLY_2017}Total,,,173,87,74,57,18,18\nFrom the thesis\n`,
    'a zero left empty': TALLY_2017.replace('8,0,3', '8,,3'),
    'a name in another case': TALLY_2017.replace('Human,Nizorbot', 'human,NIZORBOT'),
    'a name in full-width letters': TALLY_2017.replace('3,Human', '3,Ｈｕｍａｎ'),
    'our own CSV': studyCsv(scoreStudy(read(TALLY_2017).clips), 'clips'),
  }),
)('a tally with %s reads as the clean one', (_, text) => {
  expect(read(text)).toEqual(read(TALLY_2017));
});

test.each([
  [
    `Title\n\n${TALLY_2017.replace('30,15', '3O,15')}`,
    't.csv, cell D6: first should be a whole number of votes, in digits alone, not "3O".',
  ],
  [TALLY_2017.replace('29,15', '29,-15'), 'cell E3'],
  [TALLY_2017.replace('29,15', '29,1.5'), 'cell E3'],
  [TALLY_2017.replace('29,15', '29,'), 'cell E3: second is empty'],
  [TALLY_2017.replace('2,Nizorbot', '2,'), 'cell B3: first_player is empty'],
  [TALLY_2017.replace('\n3,', '\n2,'), 'cell A4: Clip 2 is already in row 3.'],
  [TALLY_2017.replace('29,15', '29,1,5'), 'cell J3'],
  [TALLY_2017.replace('both', 'bth'), 'row 1: The header has no both.'],
  [TALLY_2017.replace('neither', 'Both'), 'cell G1: The heading both is given twice.'],
  [TALLY_2017.replace(/\n[^]*/, ''), 'no clips'],
  ['', 'no header row'],
  ['note\n'.repeat(100) + TALLY_2017, 'among its first 100 rows'],
])('a wrong tally is refused by its cell (%#)', (text, cause) => {
  expect(() => read(text)).toThrow(cause);
});

test('a row that adds up to another number of judges is scored, with a warning', () => {
  expect(read(TALLY_2017.replace('29,15', '28,15')).warnings).toEqual([
    expect.stringContaining('Most clips have 61 votes, but not that in row 3.'),
  ]);
});

test('an accent is one letter however it is stored, and names a slip apart get a warning', () => {
  const accented = TALLY_2017.replace('Human', 'Jose\u0301').replaceAll('Human', 'Jos\u00E9');
  expect(scoreStudy(read(accented).clips).players[0]).toMatchObject({ votes: 154, clips: 4 });
  expect(read(TALLY_2017.replace('MirrorbotEvo', 'Mirrorbot Evo.')).warnings).toEqual([
    expect.stringContaining('"Mirrorbot Evo." and "MirrorbotEvo" are scored as different players'),
  ]);
});

test('a name that looks like a formula is written as text, and read back as it was', () => {
  const score = scoreStudy(read(TALLY_2017.replaceAll('Human', '=1+1')).clips);
  expect(studyCsv(score, 'players')).toContain('\r\n"\'=1+1",');
  expect(scoreStudy(read(studyCsv(score, 'clips')).clips)).toEqual(score);
});

test('a mangled tally is read or refused, and never crashes', () => {
  const unit = fc.constantFrom(',', ';', '"', '\n', '\r', '\t', ' ', 'x', '1', '-');
  const piece = fc.string({ unit, maxLength: 4 });
  const property = fc.property(fc.nat(TALLY_2017.length), fc.nat(9), piece, (at, cut, text) => {
    let outcome: unknown;
    try {
      outcome = scoreStudy(
        read(TALLY_2017.slice(0, at) + text + TALLY_2017.slice(at + cut)).clips,
      ).judges;
    } catch (error) {
      outcome = error;
    }
    expect(Number.isInteger(outcome) || outcome instanceof InputError).toBe(true);
  });
  fc.assert(property, { seed: propertySeed(), numRuns: 300 });
});

test.each(['+', '.0', '+,00', '-'])('%s is no count, and is refused by its cell', (cell) => {
  expect(() => read(TALLY_2017.replace('8,0,3', `8,"${cell}",3`))).toThrow(
    `cell H5: dont_know should be a whole number of votes, in digits alone, not "${cell}"`,
  );
});

test('a player on both sides is refused, unless the row says that they are copies, as ours do', () => {
  expect(() => read(TALLY_2017.replace('Human,Nizorbot', 'Human,HUMAN'))).toThrow(
    'cell C4: Human is on both sides of this clip',
  );
  const clips = read(TALLY_2017).clips.map((clip) =>
    clip.clip === '2' ? { ...clip, secondPlayer: clip.firstPlayer } : clip,
  );
  expect(read(studyCsv(scoreStudy(clips), 'clips')).clips).toEqual(clips);
});
