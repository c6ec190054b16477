import { countUpTo, getOrInsert } from '../../collections';
import { required } from '../../errors';
import type { SourceDeclaration, SourceNode, TreeDocument } from '../checking/document';
import { isMark, slotIn } from '../program/node';
import { labelIn } from '../program/print';
import type { SourceFile } from '../syntax/diagnostics';
import { isTimeWord } from '../syntax/syntax';
import {
  ANY_TYPE,
  fits,
  ROOT_SLOT,
  type Slot,
  type TypeName,
  UNTYPED,
} from '../vocabulary/vocabulary';
import { xmlLabelOf } from '../xml/captions';

/** A node as a designer sees it: in its slot, with `off` and `lock` as marks on it. */
export interface Site {
  /** Identifies the site. It is where the node starts, unless the node is in a used file. Where several
   * start together, as an XML element and its `_skipIf` do, each inner one adds a fraction. */
  readonly key: number;
  /** The node with its marks. */
  readonly outer: SourceNode;
  readonly node: SourceNode;
  /** Outermost first. */
  readonly marks: readonly SourceNode[];
  readonly slot: Slot;
  readonly parent: Site | undefined;
  /** Its place among its siblings, or among the file's trees. */
  readonly index: number;
  /** The `define` that it is part of, if it is not in a tree. */
  readonly within: SourceDeclaration | undefined;
  /** The file that it is written in. */
  readonly source: SourceFile;
  readonly children: readonly Site[];
}

/** Every node that is written in a file itself, rather than in one that it uses. */
export interface Outline {
  readonly trees: readonly Site[];
  /** The bodies of the file's own `define`s, as written. */
  readonly defines: readonly Site[];
  /** In reading order. */
  readonly sites: readonly Site[];
  startingAt(offset: number | undefined): Site | undefined;
  /** The innermost node whose text holds or ends at `offset`. */
  around(offset: number): Site | undefined;
}

/** A power of two, so that a key stays exact as edits shift it. */
const KEY_FRACTION = 2 ** -20;

const outlines = new WeakMap<TreeDocument, Outline>();

export function outlineOf(document: TreeDocument): Outline {
  return getOrInsert(outlines, document, buildOutline);
}

/** All of a `BehaviorTree`, which unlike a tree of ours may be a lone condition. */
const TREE_SLOT: Slot = { label: 'root', type: 'task' };

type Placing = Pick<Site, 'slot' | 'index' | 'within' | 'source'>;

/** A site whose key is still to be settled. Until then it is where the node starts. */
export type NewSite = Omit<Site, 'key'> & { key: number };

const NONE: readonly never[] = [];

/** The site of a root. It and all beneath it are added to `found`, parents first. */
export function siteOf(root: SourceNode, placing: Placing, found: NewSite[]): Site {
  const { within, source } = placing;
  const make = (outer: SourceNode, slot: Slot, parent: Site | undefined, index: number): Site => {
    let node = outer;
    let marks: readonly SourceNode[] = NONE;
    for (; isMark(node); node = required(node.children[0])) marks = [...marks, node];
    const key = outer.start;
    const children: readonly Site[] = NONE;
    const site = { key, outer, node, marks, children, slot, parent, index, within, source };
    found.push(site);
    if (node.children.length > 0)
      site.children = node.children.map((child, at) => make(child, slotFor(node, at), site, at));
    return site;
  };
  return make(root, placing.slot, undefined, placing.index);
}

/** Either child of a `Set` or an `Equal` can be of any type, as long as the other is a hole. */
function slotFor(node: SourceNode, index: number): Slot {
  const slot = required(slotIn(node, index));
  const isOpen =
    node.kind === 'call' && node.fn.generic && node.children[1 - index]?.kind === 'hole';
  return isOpen ? { ...slot, type: UNTYPED } : slot;
}

function buildOutline(document: TreeDocument): Outline {
  const { source } = document;
  const sites: NewSite[] = [];
  /** The type that the uses of each `define` call for, which its body must keep. */
  const wanted = new Map<string, TypeName>();
  let surveyed = 0;
  const slotOfBody = (name: string): Slot => {
    for (let site; (site = sites[surveyed]); surveyed++) {
      const { node, slot } = site;
      if (node.kind !== 'reference' || node.to !== 'define' || slot.type === ANY_TYPE) continue;
      const earlier = wanted.get(node.name);
      const isNarrower = !earlier || (slot.type !== UNTYPED && fits(slot.type, earlier));
      if (isNarrower) wanted.set(node.name, slot.type);
    }
    return { label: 'body', type: wanted.get(name) ?? ANY_TYPE };
  };

  const trees = document.trees.map((tree, index) => {
    const slot = document.xml ? TREE_SLOT : ROOT_SLOT;
    return siteOf(tree, { slot, index, within: undefined, source }, sites);
  });
  const defines: Site[] = [];
  for (const within of document.declarations.toReversed()) {
    if (within.kind !== 'define' || within.source !== document.source) continue;
    const slot = document.xml ? TREE_SLOT : slotOfBody(within.name);
    defines.push(siteOf(within.body, { slot, index: 0, within, source }, sites));
  }

  // The sort is stable, so of nodes that start together the outer comes first.
  sites.sort((a, b) => a.key - b.key);
  let last = -1;
  for (const site of sites) {
    if (site.key <= last) site.key = last + KEY_FRACTION;
    last = site.key;
  }

  const roots = [...trees, ...defines];
  return {
    trees,
    defines: defines.toSorted(byPosition),
    sites,
    startingAt(offset) {
      if (offset === undefined) return undefined;
      const site = sites[countUpTo(sites, offset, ({ key }) => key) - 1];
      return site?.key === offset ? site : undefined;
    },
    around: (offset) => innermost(roots, offset),
  };
}

function byPosition(a: Site, b: Site): number {
  return a.outer.start - b.outer.start;
}

function innermost(sites: readonly Site[], offset: number): Site | undefined {
  const holding = sites.filter(({ outer }) => outer.start <= offset && offset <= outer.end);
  // The script of an XML attachment lies within the element that is its sibling.
  const [first, last] = [holding[0], holding.at(-1)];
  const site = first && last && contains(last, first) ? first : last;
  return site && (innermost(site.children, offset) ?? site);
}

/** A node's word. A time keeps the unit that it was written in, wherever it stands, and XML its own spelling. */
export function writtenLabel({ node, slot, source }: Site): string {
  const spelling = xmlLabelOf(node, slot);
  if (spelling !== undefined) return spelling;
  const written = node.kind === 'literal' ? source.text.slice(node.head.start, node.head.end) : '';
  return isTimeWord(written) ? written : labelIn(node, slot);
}

export function hasMark(site: Site, kind: 'off' | 'lock'): boolean {
  return site.marks.some((mark) => mark.kind === kind);
}

export function contains(ancestor: Site, site: Site): boolean {
  return ancestor.outer.start <= site.outer.start && site.outer.end <= ancestor.outer.end;
}

/** Whether a node takes any number of children, as `Select` does. */
export function isList(site: Site | undefined): boolean {
  const repeats = site?.node.kind === 'call' ? site.node.fn.repeats : undefined;
  return repeats !== undefined && !repeats.most;
}

/** Whether it is one of a list's children. The value of a port is not. */
export function isInList({ parent, slot }: Site): boolean {
  return isList(parent) && !slot.named;
}

/** Whether a node can take another child at its end: a list, or an `IfThenElse` with no else. */
export function hasRoom({ node, children }: Site): boolean {
  const repeats = node.kind === 'call' ? node.fn.repeats : undefined;
  return repeats !== undefined && children.length < (repeats.most ?? Infinity);
}

/** The type of what stands at a site. A hole has that of its slot. */
export function typeOf({ outer, node, slot }: Site): TypeName {
  const isOpen = outer.type === ANY_TYPE || (node.kind === 'hole' && slot.type === UNTYPED);
  return isOpen ? slot.type : outer.type;
}
