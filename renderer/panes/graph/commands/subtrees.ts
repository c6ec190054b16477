import { SquareArrowOutUpRight } from 'lucide-react';

import { subtreeAt, treeIdOf, treeWithId } from '#core/drawing/subtrees';
import { required } from '#core/errors';
import type { Site } from '#core/language/edits/outline';
import { stackBase } from '#core/language/edits/stacks';
import { childrenNamed } from '#core/language/xml/project';

import type { Command } from '../../../commands/command';
import type { OpenDocument } from '../../../state/documents/document';
import { openUsed } from '../../../state/documents/files';
import { activeDocument, update } from '../../../state/documents/store';
import { focusGraph } from '../../../state/focus';
import { onAnySelection } from './selection';

/** With no ID, the graph shows all of the file's trees. */
export function showTree({ id }: OpenDocument, tree: string | undefined): void {
  update(id, (document) => {
    const { treeTabs, shown } = document;
    const root = treeWithId(shown, tree);
    return {
      ...document,
      treeTab: tree,
      treeTabs: tree === undefined || treeTabs.includes(tree) ? treeTabs : [...treeTabs, tree],
      selection: root ? stackBase(root).key : document.selection,
    };
  });
}

export function closeTree({ id }: OpenDocument, tree: string): void {
  update(id, (document) => ({
    ...document,
    treeTabs: document.treeTabs.filter((each) => each !== tree),
    treeTab: document.treeTab === tree ? undefined : document.treeTab,
  }));
}

/** Shows a tree by itself, in the tab of the file that it is written in. */
export async function openTree({ shown }: OpenDocument, id: string | undefined): Promise<void> {
  const file = shown.xml?.trees.get(id ?? '')?.file;
  if (!file) return;
  const isElsewhere = file.source !== shown.source;
  if (isElsewhere) await openUsed(file.source.file);
  // A file of one tree is that tree's tab already.
  if (!isElsewhere || childrenNamed(file.root, 'BehaviorTree').length > 1)
    showTree(required(activeDocument()), id);
  focusGraph();
}

const usedAt = ({ shown }: OpenDocument, site: Site): Site | undefined =>
  subtreeAt(shown, stackBase(site));

export const SUBTREE_COMMANDS = {
  inTab: {
    id: 'subtree.inTab',
    label: 'Open the tree in its own tab',
    icon: SquareArrowOutUpRight,
    keys: ['Shift+F12'],
    ...onAnySelection(
      (document, site) =>
        openTree(document, treeIdOf(document.shown, usedAt(document, site) ?? site)),
      (_, { shown }) => (shown.xml ? undefined : 'Only the trees of an XML file have tabs.'),
    ),
  },
} satisfies Record<string, Command>;
