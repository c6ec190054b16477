import { getOrInsert, groupBy } from '../../collections';
import type { SourceNode, TreeDocument } from '../checking/document';
import { identityOf } from '../program/print';
import { touches } from '../syntax/diagnostics';
import { counterpartsIn, isBorrowed, siteWithKey } from './borrowed';
import { outlineOf, type Site } from './outline';
import { type Change, difference, offsetAfter } from './text-edit';

/**
 * Tells the key that a node has after a change, from the one that it had. To the text, a move is a deletion
 * and an insertion, and an undo rewrites all that lies between them. So a node that is no longer in its
 * place is looked for by its shape, and only failing that is it taken for what now stands there.
 */
export function follower(
  before: TreeDocument,
  after: TreeDocument,
  edits?: Change,
): (key: number) => number | undefined {
  const whole = difference(before.source.text, after.source.text);
  const { start, end, text } = whole;
  const change = edits ?? [whole];
  const written = { start, end: start + text.length };
  const mayHaveMoved = (site: Site): boolean =>
    touches(site.outer, whole) && !(site.outer.start < start && end < site.outer.end);
  const shapes = new Shapes();
  let twins: ReadonlyMap<Site, Site> | undefined;
  let counterpart: ((site: Site) => Site | undefined) | undefined;

  return (key) => {
    const site = siteWithKey(before, key);
    if (isBorrowed({ key })) return site && (counterpart ??= counterpartsIn(after))(site)?.key;
    const inPlace = outlineOf(after).startingAt(offsetAfter(change, key));
    if (!site || !mayHaveMoved(site)) return inPlace?.key;
    if (inPlace && shapes.add(site.node) === shapes.find(inPlace.node)) return inPlace.key;
    twins ??= pairedUp(
      groupBy(outlineOf(before).sites.filter(mayHaveMoved), ({ node }) => shapes.add(node)),
      shapes.grouped(outlineOf(after).sites.filter(({ outer }) => touches(outer, written))),
    );
    return (twins.get(site) ?? inPlace)?.key;
  };
}

type Groups = ReadonlyMap<number | undefined, readonly Site[]>;

/** Nodes of one shape pair up in reading order, unless the change added or removed some. */
function pairedUp(before: Groups, after: Groups): Map<Site, Site> {
  const twins = new Map<Site, Site>();
  for (const [shape, sites] of before) {
    const others = after.get(shape);
    if (others?.length !== sites.length) continue;
    for (const [index, site] of sites.entries()) twins.set(site, others[index] ?? site);
  }
  return twins;
}

/** Numbers subtrees so that equal ones get the same number, whichever document they are in. */
class Shapes {
  private readonly byKey = new Map<string, number>();
  private readonly byNode = new Map<SourceNode, number>();

  add(node: SourceNode): number {
    return getOrInsert(this.byNode, node, () => {
      let key = identityOf(node);
      for (const child of node.children) key += ` ${this.add(child)}`;
      return getOrInsert(this.byKey, key, () => this.byKey.size);
    });
  }

  /** Gives up at the first part that was never added, so the nodes above an edit do not cost the whole tree. */
  find(node: SourceNode, strangers = new Set<SourceNode>()): number | undefined {
    let shape = this.byNode.get(node);
    if (shape !== undefined || strangers.has(node)) return shape;
    let key = identityOf(node);
    const areKnown = node.children.every((child) => {
      const part = this.find(child, strangers);
      key += ` ${part}`;
      return part !== undefined;
    });
    shape = areKnown ? this.byKey.get(key) : undefined;
    if (shape === undefined) strangers.add(node);
    else this.byNode.set(node, shape);
    return shape;
  }

  grouped(sites: readonly Site[]): Groups {
    const strangers = new Set<SourceNode>();
    return groupBy(sites, ({ node }) => this.find(node, strangers));
  }
}
