import { expect, test } from 'vitest';

import { outlineOf } from '#core/language/edits/outline';
import { parse } from '#test/support/language';

import { behind } from '../../../../renderer/panes/graph/behind';

const TEXT = '(Do (IfElse AmIHurt (Do LookLeft Wait) LookRight) ShareMap)';

function behindBranches(warned: string[], hinted: string[], stopped: string[]) {
  const document = parse(TEXT);
  const branches = outlineOf(document).trees[0].children[0].children.slice(1);
  const lints = new Map<number, { severity: 'warning' | 'hint' }>();
  for (const word of warned) lints.set(TEXT.indexOf(word), { severity: 'warning' });
  for (const word of hinted) lints.set(TEXT.indexOf(word), { severity: 'hint' });
  const breakpoints = new Map(stopped.map((word) => [TEXT.indexOf(word), true]));
  return behind(branches, document.source, lints, breakpoints);
}

test('a collapsed card tells of the problems and breakpoints in its branches', () => {
  expect(behindBranches(['(Do Look', 'LookRight'], [], ['Wait'])).toEqual({
    hasProblem: true,
    hasBreakpoint: true,
    text: 'Holds 2 problems and 1 breakpoint',
  });
});

test('a collapsed card passes over hints, and marks that are in sight', () => {
  expect(behindBranches(['(IfElse', 'AmIHurt'], ['Wait'], ['ShareMap'])).toBeUndefined();
});
