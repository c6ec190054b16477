import { getOrInsert } from '../../collections';
import { LIMITS } from '../../limits';
import { baseName } from '../../wording';
import type { TreeDocument } from '../checking/document';
import { withoutUnusedDeclarations } from '../program/program';
import { ANY_TYPE } from '../vocabulary/vocabulary';
import { type NewSite, outlineOf, type Site, siteOf } from './outline';

/** The `define`s of used files that a file depends on. They can be looked at, but not edited. */
export interface Borrowed {
  readonly defines: readonly Site[];
  /** In the order of their keys. */
  readonly sites: readonly Site[];
}

/** Past every offset of a file, so a borrowed node's key is never that of one of the file's own. */
const FIRST_KEY = LIMITS.treeFileBytes + 1;

const known = new WeakMap<TreeDocument, Borrowed>();

export function borrowedBy(document: TreeDocument): Borrowed {
  return getOrInsert(known, document, gather);
}

function gather(document: TreeDocument): Borrowed {
  const foreign = document.declarations.filter(({ source }) => source !== document.source);
  if (foreign.length === 0) return { defines: [], sites: [] };

  const own = outlineOf(document);
  const trees = [...own.trees, ...own.defines].map(({ outer }) => outer);
  const needed = new Set(withoutUnusedDeclarations({ ...document, trees }).declarations);
  const sites: NewSite[] = [];
  const defines = foreign.flatMap((within) => {
    if (within.kind !== 'define' || !needed.has(within)) return [];
    const slot = { label: 'body', type: ANY_TYPE };
    return siteOf(within.body, { slot, index: 0, within, source: within.source }, sites);
  });
  for (const [index, site] of sites.entries()) site.key = FIRST_KEY + index;
  return { defines, sites };
}

export function isBorrowed({ key }: Pick<Site, 'key'>): boolean {
  return key >= FIRST_KEY;
}

/** The name of the used file that a node is written in. The file's own nodes have none. */
export function lenderOf(site: Site): string | undefined {
  return site.within && isBorrowed(site) ? baseName(site.within.source.file) : undefined;
}

export function siteWithKey(document: TreeDocument, key: number | undefined): Site | undefined {
  return key !== undefined && isBorrowed({ key })
    ? borrowedBy(document).sites[key - FIRST_KEY]
    : outlineOf(document).startingAt(key);
}

/** A file's own nodes and then those that it borrows, in the order of their keys. */
export function everySite(document: TreeDocument): Site[] {
  return [...outlineOf(document).sites, ...borrowedBy(document).sites];
}

export function everyDefine(document: TreeDocument): Site[] {
  return [...outlineOf(document).defines, ...borrowedBy(document).defines];
}

/** Finds the node of `document` that has the same place in the `define` of the same name. */
export function counterpartsIn(document: TreeDocument): (site: Site) => Site | undefined {
  const bodies = new Map(everyDefine(document).map((body) => [body.within?.name, body]));
  const counterpart = ({ parent, index, within }: Site): Site | undefined =>
    parent ? counterpart(parent)?.children[index] : bodies.get(within?.name);
  return counterpart;
}
