import { groupBy } from '../../collections';
import type { SourceNode, TreeDocument } from '../checking/document';
import { identityOf } from '../program/print';
import type { Span } from '../syntax/diagnostics';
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
  change: Change,
): (key: number) => number | undefined {
  const { start, end, text } = difference(before.source.text, after.source.text);
  const shapes = new Shapes();
  let twins: ReadonlyMap<Site, Site> | undefined;
  let counterpart: ((site: Site) => Site | undefined) | undefined;

  return (key) => {
    const site = siteWithKey(before, key);
    if (isBorrowed({ key })) return site && (counterpart ??= counterpartsIn(after))(site)?.key;
    const inPlace = outlineOf(after).startingAt(offsetAfter(change, key));
    const mayHaveMoved =
      site && touches(site, { start, end }) && !(site.outer.start < start && end < site.outer.end);
    if (!mayHaveMoved || (inPlace && shapes.of(inPlace.node) === shapes.of(site.node))) {
      return inPlace?.key;
    }
    twins ??= pairedUp(
      shapes.grouped(before, { start, end }),
      shapes.grouped(after, { start, end: start + text.length }),
    );
    return (twins.get(site) ?? inPlace)?.key;
  };
}

function touches({ outer }: Site, { start, end }: Span): boolean {
  return outer.start <= end && start <= outer.end;
}

type Groups = ReadonlyMap<number, readonly Site[]>;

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

  of(node: SourceNode): number {
    let shape = this.byNode.get(node);
    if (shape !== undefined) return shape;
    let key = identityOf(node);
    for (const child of node.children) key += ` ${this.of(child)}`;
    shape = this.byKey.get(key) ?? this.byKey.size;
    this.byKey.set(key, shape);
    this.byNode.set(node, shape);
    return shape;
  }

  grouped(document: TreeDocument, span: Span): Groups {
    const touched = outlineOf(document).sites.filter((site) => touches(site, span));
    return groupBy(touched, (site) => this.of(site.node));
  }
}
