import type { Site } from '../language/edits/outline';
import { decoratedBy } from '../language/edits/stacks';
import { isBehaviourType } from '../language/vocabulary/vocabulary';

/** A tree of so few cards is quicker to pan across than to expand. */
export const FEW_CARDS = 24;
/** Most conditions and values are folded into a card, of which they take about this much. */
const ARGUMENT_SHARE = 0.25;

/** Roughly how many cards a subtree shows, without measuring any. It stops counting once past `most`. */
export function cardsShown(
  site: Site,
  collapsed: Pick<ReadonlySet<number>, 'has'>,
  most = Infinity,
): number {
  let count = isBehaviourType(site.slot.type) && !decoratedBy(site) ? 1 : ARGUMENT_SHARE;
  if (site.children.length === 0 || collapsed.has(site.key)) return count;
  for (const child of site.children) {
    if (count > most) break;
    count += cardsShown(child, collapsed, most - count);
  }
  return count;
}

const NOTHING: ReadonlySet<number> = new Set();

export function isLarge(site: Site): boolean {
  return cardsShown(site, NOTHING, FEW_CARDS) > FEW_CARDS;
}
