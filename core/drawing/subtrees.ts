import { getOrInsert } from '../collections';
import type { TreeDocument } from '../language/checking/document';
import { everyDefine, siteWithKey } from '../language/edits/borrowed';
import { outlineOf, type Site } from '../language/edits/outline';
import { definesInOrder } from './define-order';

/* In XML, a subtree is drawn by itself, or in place at one of its uses. Either way it is drawn once. */

const bodies = new WeakMap<TreeDocument, ReadonlyMap<string | undefined, Site>>();

/** The tree that a node names, if it can be opened there. */
export function subtreeAt(document: TreeDocument, { node }: Site): Site | undefined {
  if (!document.xml || node.kind !== 'reference' || node.to !== 'define') return undefined;
  const byName = (): Map<string | undefined, Site> =>
    new Map(everyDefine(document).map((body) => [body.within?.name, body]));
  return getOrInsert(bodies, document, byName).get(node.name);
}

/** Each subtree that is open in place, with the use that it is open at. */
export function usesOpened(document: TreeDocument, keys: ReadonlySet<number>): Map<Site, Site> {
  return new Map(
    [...keys].flatMap((key) => {
      const use = siteWithKey(document, key);
      const body = use && subtreeAt(document, use);
      return use && body ? [[body, use] as const] : [];
    }),
  );
}

/**
 * The tops of the graph, or of the one tree that it shows. A tree that an XML file only enters by its name
 * is drawn as it is written, and the name is left out.
 */
export function drawnRoots(
  document: TreeDocument,
  opened: ReadonlyMap<Site, Site>,
  tree: string | undefined,
): Site[] {
  const only = treeWithId(document, tree);
  if (only) return [only];
  const entered = outlineOf(document).trees.map((site) => subtreeAt(document, site) ?? site);
  return [...new Set([...entered, ...definesInOrder(document)])].filter(
    (site) => !opened.has(site),
  );
}

export const rootOf = (site: Site): Site => (site.parent ? rootOf(site.parent) : site);

/** The ID of the `BehaviorTree` that a node is written in. */
export function treeIdOf(document: TreeDocument, site: Site): string | undefined {
  return document.xml && (site.within?.name ?? document.xml.entries[rootOf(site).index]?.id);
}

export function treeWithId(document: TreeDocument, id: string | undefined): Site | undefined {
  if (id === undefined) return undefined;
  const roots = [...everyDefine(document), ...outlineOf(document).trees];
  return roots.find((root) => treeIdOf(document, root) === id);
}

/** The nodes that a node is drawn beneath, nearest first, up to a root of the graph or the one given. */
export function drawnAbove(site: Site, opened: ReadonlyMap<Site, Site>, top?: Site): Site[] {
  const parent = site === top ? undefined : (site.parent ?? opened.get(site));
  return parent ? [parent, ...drawnAbove(parent, opened, top)] : [];
}
