import { expect, test } from 'vitest';

import { Typing } from '../../../../renderer/panes/text/typing';

/** The keys of each undo step, when every key makes an edit. "^v" is Control with V. */
function stepsOf(keys: readonly string[]) {
  const typing = new Typing();
  const steps = new Map<unknown, string>();
  for (const key of keys) {
    const modifiers = { ctrlKey: key.startsWith('^'), metaKey: false, altKey: false };
    if (key !== 'click')
      typing.pressed({ key: key.replace('^', ''), isComposing: false, ...modifiers });
    const step = typing.takeMergeKey() ?? steps.size;
    steps.set(step, (steps.get(step) ?? '') + key);
  }
  return [...steps.values()];
}

test('a typed word is one undo step, and so is a run of deletions', () => {
  const keys = ['a', 'b', ' ', 'c', 'Backspace', 'Delete', 'd'];
  expect(stepsOf(keys)).toEqual(['ab', ' c', 'BackspaceDelete', 'd']);
});

test('a paste, a completion and a click never join the typing around them', () => {
  const keys = ['a', '^v', 'b', 'Tab', 'c', 'click', 'd'];
  expect(stepsOf(keys)).toEqual(keys);
});
