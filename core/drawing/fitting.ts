import type { TreeDocument } from '../language/checking/document';
import { caseBefore } from '../language/edits/cases';
import type { Site } from '../language/edits/outline';
import { stackBase } from '../language/edits/stacks';
import { type Card, type CardOptions, cardMaker } from './cards';
import { type Direction, sizeOfTree } from './layout';
import type { Box } from './metrics';

/** How the graph is being looked at. */
export interface View extends Pick<CardOptions, 'foldArguments' | 'textWidth'> {
  readonly direction: Direction;
  /** What can be seen at once at a size that can be read, in the layout's units. */
  readonly room: Box;
}

/** So few cards, in so little of the room's height, say too little of a large tree. */
const SPARSE = { cards: 7, share: 0.4 };
/** To show more than that, a drawing may be this many times as wide as the room. */
export const WIDEST = 1.4;
/** No screen holds a list that is longer, so it is not worth measuring. */
const LONGEST_LIST = 100;

/**
 * Where to collapse a large subtree so that it fits the room. It opens level by level from its top, which
 * always opens, and the cases of a list count as one level. From left to right, where a wide card would keep
 * nearly all of the tree shut, the largest branch opens even so.
 */
export function collapsedToFit(document: TreeDocument, top: Site, view: View): number[] {
  const { room, direction } = view;
  const open = new Set([stackBase(top).key]);
  const cardOf = cardMaker(document, { ...view, collapsed: { has: (key) => !open.has(key) } });
  const measured = (): Box => sizeOfTree(cardOf(top), direction);
  const branchesOf = (site: Site): readonly Card[] => cardOf(site).children;
  // What had to open must not keep all else shut.
  let least = measured();
  const fits = ({ width, height }: Box): boolean =>
    width <= Math.max(room.width, least.width) && height <= Math.max(room.height, least.height);

  const collapsed = new Set<Site>();
  const waiting = [...branchesOf(top)];
  const isCrowded = waiting.length > LONGEST_LIST;
  const mayOpen = ({ children }: Site): boolean => !isCrowded && children.length <= LONGEST_LIST;
  const tryToOpen = ({ site, hasBranches }: Card): void => {
    if (!hasBranches) return;
    open.add(site.key);
    if (mayOpen(site) && fits(measured())) return queue(branchesOf(site));
    open.delete(site.key);
    collapsed.add(site);
  };
  const queue = (cards: readonly Card[]): void => {
    waiting.push(...cards.filter(({ site }) => !caseBefore(site)));
    for (const card of cards) if (caseBefore(card.site)) tryToOpen(card);
  };
  const isSparse = (): boolean =>
    direction === 'right' &&
    countOf(cardOf(top)) < SPARSE.cards &&
    measured().height < SPARSE.share * room.height;
  if (!isCrowded) queue(waiting.splice(0));
  for (;;) {
    for (let card; (card = waiting.shift());) tryToOpen(card);
    const largest = isSparse() && longestOf([...collapsed].filter(mayOpen));
    if (!largest) break;
    open.add(largest.key);
    const size = measured();
    // More height would push branches that are in sight out of it.
    if (size.width > WIDEST * room.width || size.height > room.height) break;
    least = size;
    collapsed.delete(largest);
    queue(branchesOf(largest));
  }
  return Array.from(collapsed, ({ key }) => key);
}

function countOf({ children }: Card): number {
  return children.reduce((sum, child) => sum + countOf(child), 1);
}

function longestOf(sites: readonly Site[]): Site | undefined {
  const lengthOf = ({ outer }: Site): number => outer.end - outer.start;
  return sites.toSorted((a, b) => lengthOf(b) - lengthOf(a))[0];
}
