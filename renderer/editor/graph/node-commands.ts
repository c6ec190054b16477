import { ListPlus, Plus, Replace, Trash2 } from 'lucide-react';

import { isList } from '#core/language/edits/outline';
import { addTree, clear, isRemovable, remove } from '#core/language/edits/slots';

import type { Command } from '../../commands/command';
import { onDocument } from '../../documents/commands';
import { select } from '../../documents/store';
import { endOf, nextHole, pickFor } from './filling';
import { focusGraph } from './focus';
import { goToSite } from './navigation';
import { graphBlocked, onSelection, perform } from './selection';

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
    keys: ['Mod+Alt+Enter', 'Insert'],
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
    label: 'Delete',
    icon: Trash2,
    keys: ['Delete', 'Backspace'],
    ...onSelection(
      (document, site) => {
        if (site.node.kind !== 'hole') return perform(document, (parsed) => clear(parsed, site));
        perform(document, (parsed) => remove(parsed, site));
        return select(document.id, site.parent?.outer.start, 'graph');
      },
      (site, { parsed }) =>
        site.node.kind !== 'hole' || isRemovable(parsed, site)
          ? undefined
          : 'This slot is needed, and is already empty.',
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
