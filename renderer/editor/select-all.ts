import { outlineOf } from '#core/language/edits/outline';

import type { Command } from '../commands/command';
import { performNatively } from '../commands/text-boxes';
import type { OpenDocument } from '../documents/document';
import { activeDocument } from '../documents/store';
import { graphElement } from './graph/focus';
import { goToSite } from './graph/navigation';
import { selectedSite } from './graph/selection';
import { focusedText } from './text/cursor';

/** The graph selects one subtree at a time, so its "all" is the tree or `define` that one is in. */
function selectRoot(open: OpenDocument): void {
  const { trees, defines } = outlineOf(open.shown);
  let root = selectedSite(open) ?? trees[0] ?? defines[0];
  while (root?.parent) root = root.parent;
  if (root) goToSite(open, root);
}

export const SELECT_ALL: Command = {
  id: 'edit.selectAll',
  label: 'Select all',
  keys: ['Mod+A'],
  textAction: 'selectAll',
  run() {
    const open = activeDocument();
    if (focusedText.selectAll) focusedText.selectAll();
    else if (open && document.activeElement === graphElement()) selectRoot(open);
    else performNatively('selectAll');
  },
};
