import { placingOf } from '#core/monitor/placing';
import type { RunningTree } from '#core/monitor/running-tree';

import { updateBench } from '../bench';
import type { OpenDocument } from '../documents/document';
import { activate, activeDocument, addDocument, useDocuments } from '../documents/store';
import { watch } from '../tests';

/** The tab on screen, if it has the tree. Otherwise the user's own file goes before a program's copy. */
export function tabWith(tree: RunningTree): OpenDocument | undefined {
  const tabs = useDocuments.getState().documents.filter(({ shown }) => placingOf(tree, shown));
  return tabs.find((tab) => tab === activeDocument()) ?? tabs.find(({ path }) => path) ?? tabs[0];
}

/** Closes a tab's replay and bench, which would be shown first. */
export function makeRoom(id: string): void {
  watch(id, undefined);
  updateBench(id, { opening: undefined });
}

/** Goes to a tab that has a program's tree, which is a new one with its own XML if none does. */
export function showRunningTree(tree: RunningTree): string {
  const name = `${tree.id.replaceAll(/[^\p{L}\p{N}_-]+/gu, '-')}.xml`;
  const { id } = tabWith(tree) ?? addDocument({ name, text: tree.xml });
  activate(id);
  makeRoom(id);
  return id;
}
