import { expect, test } from 'vitest';

import { follower } from '#core/language/edits/node-tracking';
import { difference } from '#core/language/edits/text-edit';
import { parse } from '#test/support/language';
import { propertyRandom } from '#test/support/seeds';

/** In both texts, "^" stands before the node that is followed. */
test.each([
  [
    'when it changes places with its sibling',
    '(Select ^(Do Wait LookLeft) (Do Wait LookRight))',
    '(Select (Do Wait LookRight) ^(Do Wait LookLeft))',
  ],
  [
    'when a branch above it is switched off',
    '(Select (When AmIHurt ^(Do Wait LookLeft)) Wait)',
    '(Select (off (When AmIHurt ^(Do Wait LookLeft))) Wait)',
  ],
  [
    'into a define',
    '(When AmIHurt ^(Do Wait LookLeft))',
    '(define a ^(Do Wait LookLeft)) (When AmIHurt a)',
  ],
  [
    'among its equals, in reading order',
    '(Do LookLeft Wait ^Wait LookLeft)',
    '(Do LookRight Wait ^Wait LookRight)',
  ],
  [
    'through an edit within it',
    '(Select ^(Do Wait LookLeft) Wait)',
    '(Select ^(Do Wait LookRight) Wait)',
  ],
  [
    'nowhere once it is deleted, though it has an equal',
    '(Select LookLeft ^(GoTo NearestExit) Wait (GoTo NearestExit))',
    '(Select Wait (GoTo NearestExit))',
  ],
])('a node is followed %s', (_, from, to) => {
  const [before, after] = [from.replace('^', ''), to.replace('^', '')];
  const follow = follower(parse(before), parse(after), [difference(before, after)]);
  expect(follow(from.indexOf('^')) ?? -1).toBe(to.indexOf('^'));
});

test('the difference of two long texts leaves out all of their common start and end, and no more', () => {
  const random = propertyRandom(9);
  const run = (most: number) => 'a'.repeat(random.below(most));
  for (let round = 0; round < 300; round++) {
    const most = random.pick([3, 200, 10_000]);
    const [head, tail] = [run(most), run(most)];
    const [before, after] = [0, 1].map(
      () => head + random.pick(['', 'b', 'cab', run(most)]) + tail,
    );
    const shorter = Math.min(before.length, after.length);
    let [start, shared] = [0, 0];
    while (start < shorter && before[start] === after[start]) start++;
    while (shared < shorter - start && before.at(-1 - shared) === after.at(-1 - shared)) shared++;
    const text = after.slice(start, after.length - shared);
    expect(difference(before, after)).toEqual({ start, end: before.length - shared, text });
  }
});
