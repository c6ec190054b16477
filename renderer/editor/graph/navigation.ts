import { definesInOrder } from '#core/drawing/define-order';
import type { Direction } from '#core/drawing/layout';
import { outlineOf, type Site } from '#core/language/edits/outline';

import type { OpenDocument } from '../../documents/document';
import { update } from '../../documents/store';

const MOVES: Readonly<Record<Direction, Readonly<Record<string, Move>>>> = {
  right: { ArrowLeft: 'parent', ArrowRight: 'child', ArrowUp: 'previous', ArrowDown: 'next' },
  down: { ArrowUp: 'parent', ArrowDown: 'child', ArrowLeft: 'previous', ArrowRight: 'next' },
};

type Move = 'parent' | 'child' | 'previous' | 'next';

/** Where an arrow key leads. Past the last sibling it goes on to the parent's, and so to the next tree. */
export function siteTowards(
  document: OpenDocument,
  from: Site | undefined,
  key: string,
  direction: Direction,
): Site | undefined {
  const move = MOVES[direction][key];
  const roots = [...outlineOf(document.shown).trees, ...definesInOrder(document.shown)];
  if (!move) return undefined;
  if (!from) return roots[0];
  if (move === 'parent') return from.parent ?? from;
  if (move === 'child') return from.children[0] ?? from;
  for (let site: Site | undefined = from; site; site = site.parent) {
    const siblings = site.parent?.children ?? roots;
    const neighbour = siblings[siblings.indexOf(site) + (move === 'next' ? 1 : -1)];
    if (neighbour) return neighbour;
  }
  return from;
}

export function toggleCollapsed({ id }: OpenDocument, { key }: Site): void {
  update(id, (document) => {
    const collapsed = new Set(document.collapsed);
    if (!collapsed.delete(key)) collapsed.add(key);
    return { ...document, collapsed, selection: key, selectedIn: 'graph' };
  });
}

/** Selects a node, opening whatever it is collapsed into. */
export function goToSite({ id }: OpenDocument, site: Site): void {
  update(id, (document) => {
    const hiding: number[] = [];
    for (let above = site.parent; above; above = above.parent) hiding.push(above.key);
    const collapsed = hiding.some((key) => document.collapsed.has(key))
      ? new Set([...document.collapsed].filter((key) => !hiding.includes(key)))
      : document.collapsed;
    return { ...document, collapsed, selection: site.key, selectedIn: 'graph' };
  });
}
