import fc from 'fast-check';
import { expect, test } from 'vitest';

import { votesBy } from '#core/study/ballot';
import { nameKey, scoreStudy } from '#core/study/score';
import { STUDY_LIMITS } from '#core/study/study';
import { LONGEST_PLAYER_NAME } from '#core/worlds/world';
import { studyCsv } from '#main/study/tables';
import { readTally } from '#main/study/tally-file';
import { propertySeed } from '#test/support/seeds';

const AWKWARD = [...Array.from(`",;|'=+-@＝＋\t\n é漢1`), 'Total', 'first', 'clip', '😀'];

const name = fc
  .string({ unit: fc.constantFrom(...AWKWARD), minLength: 1, maxLength: 5 })
  .chain((text) => fc.constantFrom(text, text.padEnd(LONGEST_PLAYER_NAME, 'x')))
  .map((text) => text.trim())
  .filter((text) => text !== '');

test('a tally that we write is read back, whatever its players and clips are called', () => {
  const players = fc.uniqueArray(name, { minLength: 2, maxLength: 5, selector: nameKey });
  const clips = fc.uniqueArray(fc.tuple(name, fc.nat(1_000_000)), {
    minLength: 1,
    maxLength: STUDY_LIMITS.clips,
    selector: ([clip]) => clip.toLowerCase(),
  });
  const property = fc.property(players, clips, (names, labelled) => {
    const tallies = labelled.map(([clip, count], at) => ({
      clip,
      firstPlayer: names[at % names.length],
      secondPlayer: names[(at + 1) % names.length],
      votes: votesBy((answer) => count % (answer.length * 1000)),
    }));
    const text = studyCsv(scoreStudy(tallies), 'clips');
    expect(readTally({ file: 'tally.csv', text }).clips).toEqual(tallies);
  });
  fc.assert(property, { seed: propertySeed(), numRuns: 200 });
});
