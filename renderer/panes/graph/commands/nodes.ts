import { Eraser, ListPlus, Plus, Replace, Trash2 } from 'lucide-react';

import { isList, type Site } from '#core/language/edits/outline';
import { addTree, clear, isRemovable, remove } from '#core/language/edits/slots';

import type { Command } from '../../../commands/command';
import { onDocument } from '../../../state/documents/commands';
import type { OpenDocument } from '../../../state/documents/document';
import { goToSite, graphBlocked, perform } from '../../../state/documents/selection';
import { select } from '../../../state/documents/store';
import { focusGraph } from '../../../state/focus';
import { endOf, nextHole, pickFor } from '../insert';
import { onSelection } from './selection';

function removeSlot(document: OpenDocument, site: Site): void {
  perform(document, (parsed) => remove(parsed, site));
  // What stands before it has not moved, so its offset still holds.
  const before = site.parent?.children[site.index - 1] ?? site.parent;
  select(document.id, before?.outer.start, 'graph');
}

export const NODE_COMMANDS = {
  replace: {
    id: 'node.replace',
    label: 'Fill or replace…',
    icon: Replace,
    keys: ['Enter'],
    ...onSelection((document, site) => pickFor(document, { kind: 'site', site })),
  },
  addChild: {
    id: 'node.addChild',
    label: 'Add a child…',
    icon: Plus,
    keys: ['Alt+Enter', 'Insert'],
    ...onSelection(
      (document, site) => pickFor(document, endOf(site)),
      (site) => (isList(site) ? undefined : 'Only Select, Do, And and Or take more children.'),
    ),
  },
  addSibling: {
    id: 'node.addSibling',
    label: 'Add a sibling after…',
    icon: ListPlus,
    keys: ['Shift+Enter'],
    ...onSelection(
      (document, { parent, index }) =>
        parent && pickFor(document, { kind: 'gap', list: parent, index: index + 1 }),
      ({ parent }) => (isList(parent) ? undefined : 'Its parent takes no more children.'),
    ),
  },
  delete: {
    id: 'node.delete',
    label: 'Delete to a hole',
    icon: Eraser,
    keys: ['Delete', 'Backspace'],
    ...onSelection(
      // A second press takes the hole away too, where its slot can be spared.
      (document, site) =>
        site.node.kind === 'hole'
          ? removeSlot(document, site)
          : perform(document, (parsed) => clear(parsed, site)),
      (site, { parsed }) =>
        site.node.kind !== 'hole' || isRemovable(parsed, site)
          ? undefined
          : 'This slot is needed, and is already empty.',
    ),
  },
  remove: {
    id: 'node.remove',
    label: 'Delete with its slot',
    icon: Trash2,
    keys: ['Shift+Delete', 'Shift+Backspace'],
    ...onSelection(removeSlot, (site, { parsed }) =>
      isRemovable(parsed, site) ? undefined : 'This slot is needed.',
    ),
  },
  nextHole: {
    id: 'node.nextHole',
    label: 'Go to the next hole',
    keys: ['F7'],
    ...onDocument(
      (document) => {
        const hole = nextHole(document, document.selection ?? -1);
        if (hole) goToSite(document, hole);
        focusGraph();
      },
      (document) => (nextHole(document, -1) ? undefined : 'There is no hole to fill.'),
    ),
  },
  addTree: {
    id: 'node.addTree',
    label: 'Add a tree to the team',
    icon: Plus,
    keys: ['Alt+Shift+N'],
    ...onDocument((document) => {
      perform(document, addTree);
      focusGraph();
    }, graphBlocked),
  },
} satisfies Record<string, Command>;
