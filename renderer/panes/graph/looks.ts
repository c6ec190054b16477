import { getOrInsert } from '#core/collections';
import { type Card, hiddenCount, type Row, takesMore } from '#core/drawing/cards';
import { type Direction, type PlacedCard, standsAboveChildren } from '#core/drawing/layout';
import { portLabel, wordOf } from '#core/drawing/metrics';
import { isBorrowed, lenderOf } from '#core/language/edits/borrowed';
import { isListedCase } from '#core/language/edits/cases';
import { hasMark, type Site, writtenLabel } from '#core/language/edits/outline';
import { INFERRED_HELP } from '#core/language/xml/models';
import { originOf } from '#core/language/xml/origins';

import { iconOf, type NodeIconProps } from './NodeIcon';

/*
 * Each edit makes every site anew, and shifts the keys of all that follow it. So a card is drawn from plain
 * data that has neither, and is drawn again only if that has changed.
 */

export interface SiteLook {
  /** Its card's id and its place in that, which most edits leave alone. */
  readonly id: string;
  readonly word: string;
  /** For a screen reader. */
  readonly label: string;
  readonly title: string;
  readonly kind: Site['node']['kind'];
  readonly icon: NodeIconProps;
  readonly port: string | undefined;
  readonly isInferred: boolean;
  readonly hasOff: boolean;
  readonly hasLock: boolean;
  readonly pills: readonly SiteLook[];
}

export interface RowLook extends Pick<Row, 'isListed' | 'rowHeight' | 'off'> {
  readonly site: SiteLook;
}

export interface HeadingLook {
  readonly text: string;
  readonly lender: string | undefined;
  /** What it heads, which decides its buttons. */
  readonly of: 'tree' | 'define' | 'borrowed' | 'xml';
}

export interface CardLook extends Pick<Card, 'name' | 'note' | 'noteLines'> {
  readonly own: RowLook;
  readonly bands: readonly RowLook[];
  readonly heading: HeadingLook | undefined;
  readonly direction: Direction;
  readonly isBorrowed: boolean;
  readonly isCase: boolean;
  /** The next card down is its own child. */
  readonly isAboveChild: boolean;
  readonly takesMore: boolean;
  readonly hasChildren: boolean;
  readonly hidden: number;
  /** It names a tree, which it would open in place. */
  readonly isSubtree: boolean;
}

/** A card's look, with the site that each of its ids stands for. */
interface Drawn {
  readonly look: CardLook;
  readonly sites: ReadonlyMap<string, Site>;
}

const drawnCards = new WeakMap<PlacedCard, Drawn>();

export function drawnAs(
  placed: PlacedCard,
  direction: Direction,
  idFor: (site: Site) => string,
): Drawn {
  return getOrInsert(drawnCards, placed, () => draw(placed, direction, idFor(placed.card.site)));
}

function draw({ card, heading }: PlacedCard, direction: Direction, cardId: string): Drawn {
  const sites = new Map<string, Site>();
  const siteLook = (site: Site, id: string, word: string, pills: readonly Site[]): SiteLook => {
    const { node } = site;
    sites.set(id, site);
    const label = node.kind === 'hole' ? `${wordOf(site)} hole` : writtenLabel(site);
    const help = node.kind === 'call' ? node.fn.help : undefined;
    return {
      id,
      word,
      label,
      title: help ?? (node.kind === 'hole' ? 'Click to fill' : label),
      kind: node.kind,
      icon: iconOf(site),
      port: site.slot.named ? portLabel(site) : undefined,
      isInferred: help === INFERRED_HELP,
      hasOff: hasMark(site, 'off'),
      hasLock: hasMark(site, 'lock'),
      pills: pills.map((pill) =>
        siteLook(pill, `${id}/${pill.index}`, wordOf(pill), pill.children),
      ),
    };
  };
  const rowLook = ({ site, word, pills, isListed, rowHeight, off }: Row, id: string): RowLook => ({
    site: siteLook(site, id, word, pills),
    isListed,
    rowHeight,
    off,
  });

  const { site, name, note, noteLines } = card;
  const look = {
    own: rowLook(card, cardId),
    bands: card.bands.map((row, level) => rowLook(row, `${cardId}/band ${level}`)),
    heading: heading ? headingLook(heading, site) : undefined,
    name,
    note,
    noteLines,
    direction,
    isBorrowed: isBorrowed(site),
    isCase: isListedCase(site),
    isAboveChild: standsAboveChildren(card, direction),
    takesMore: takesMore(site),
    hasChildren: card.children.length > 0,
    hidden: hiddenCount(card),
    isSubtree: originOf(site.node)?.part === 'tree',
  };
  return { look, sites };
}

function headingLook(text: string, site: Site): HeadingLook {
  const lender = lenderOf(site);
  const ours = lender ? 'borrowed' : site.within ? 'define' : 'tree';
  return { text, lender, of: originOf(site.node) ? 'xml' : ours };
}
