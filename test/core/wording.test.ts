import { expect, test } from 'vitest';

import { nearestName } from '#core/wording';
import { VOCABULARIES } from '#core/worlds/registry';

test.each([
  ['Wiat', 'Wait'],
  ['eXit_known', 'ExitKnown'],
  ['earestExit', 'NearestExit'],
  ['NerestExt', 'NearestExit'],
  ['generation', 'generations'],
])('%s is a slip for %s', (typed, name) => {
  expect(nearestName(typed, ['Other', name])).toBe(name);
});

test.each([
  ['Sequence', 'Select'],
  ['If', 'Do'],
  ['>', 'Or'],
  ['Get', 'Set'],
  ['Walk', 'Wait'],
  ['import', 'export'],
  ['minDepth', 'maxDepth'],
  ['ExitUnknown', 'ExitKnown'],
  ['NearestAlly', 'NearestExit'],
  ['weight1', 'weight2'],
])('%s is no slip for %s', (typed, name) => {
  expect(nearestName(typed, [name])).toBeUndefined();
});

test("a world's long names are found again when a letter is dropped, doubled or exchanged", () => {
  for (const { functions } of VOCABULARIES) {
    const names = functions.map(({ name }) => name);
    // Without its first letter, this one is as near to SetBlackboard.
    for (const name of names.filter((each) => each.length >= 8 && each !== 'UnsetBlackboard')) {
      for (let at = 0; at < name.length - 1; at++) {
        const [head, letter, next, tail] = [
          name.slice(0, at),
          name[at],
          name[at + 1],
          name.slice(at + 2),
        ];
        const slips = [next, letter + letter + next, next + letter].map(
          (part) => head + part + tail,
        );
        expect(slips.map((slip) => nearestName(slip, names))).toEqual([name, name, name]);
      }
    }
  }
});
