import type { TreeDocument } from '../language/checking/document';
import { everyDefine } from '../language/edits/borrowed';
import { outlineOf, type Site } from '../language/edits/outline';
import { walk } from '../language/program/node';
import { isBehaviourType } from '../language/vocabulary/vocabulary';

/**
 * The file's `define`s, and those that it borrows, as the graph shows them. A text builds up to its tree,
 * but a picture is read from the tree down: first the actions and tasks, nearest the tree first, then other
 * values, and last plain numbers.
 */
export function definesInOrder(document: TreeDocument): Site[] {
  const { trees } = outlineOf(document);
  const defines = everyDefine(document);
  const actions = new Map(
    defines
      .filter(({ outer }) => isBehaviourType(outer.type))
      .map((site) => [site.within?.name, site]),
  );
  const reached = new Set(trees);
  for (const { outer } of reached) {
    if (reached.size === trees.length + actions.size) break;
    walk(outer, (node) => {
      const site = node.kind === 'reference' && actions.get(node.name);
      if (site) reached.add(site);
    });
  }
  const values = defines.filter(({ node }) => node.kind !== 'literal');
  return [...new Set([...reached, ...actions.values(), ...values, ...defines])].slice(trees.length);
}
