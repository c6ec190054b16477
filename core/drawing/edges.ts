import { caseBefore, followsCase } from '../language/edits/cases';
import { stackTop } from '../language/edits/stacks';
import { slotLabel } from './cards';
import {
  type Direction,
  type PlacedCard,
  type Point,
  standsAboveChildren,
  standsBeneath,
} from './layout';
import type { Box } from './metrics';

/** The line into a card, and the words on it. */
export interface EdgeShape {
  readonly path: string;
  readonly text: string;
  readonly label: Point;
  readonly anchor: 'start' | 'end';
  /** Its text is the last row of a list of cases, and is written as their words are. */
  readonly isRow: boolean;
  /** Its last stretch, by which the card can be picked up. Siblings share the rest. */
  readonly grip: string;
}

const TRUNK = 18;
const RADIUS = 8;
/**
 * From a case's corner: to the line that joins the cases, which runs under their signs, to that of a
 * branch beneath it, and to its word.
 */
const CASE = { rail: 17, stem: 38, word: 30, wordEnd: 60 } as const;

/** Where edges leave and enter a card, measured from its corner. */
export function portsOf({ width, height }: Box, direction: Direction): { out: Point; into: Point } {
  return direction === 'right'
    ? { out: { x: width, y: height / 2 }, into: { x: 0, y: height / 2 } }
    : { out: { x: width / 2, y: height }, into: { x: width / 2, y: 0 } };
}

/** A card's place, with "along" running from a parent to its children. */
function extentOf(
  { x, y, card: { width, height } }: PlacedCard,
  right: boolean,
): Record<'start' | 'end' | 'near' | 'middle' | 'far', number> {
  const [start, length, near, breadth] = right ? [x, width, y, height] : [y, height, x, width];
  return { start, end: start + length, near, middle: near + breadth / 2, far: near + breadth };
}

export function edgeShape(parent: PlacedCard, child: PlacedCard, direction: Direction): EdgeShape {
  const right = direction === 'right';
  const at = (along: number, across: number): string =>
    right ? `${along} ${across}` : `${across} ${along}`;
  const [from, to] = [extentOf(parent, right), extentOf(child, right)];
  const top = stackTop(child.card.site);
  const end = at(to.start, to.middle);
  const usual = {
    text: slotLabel(top),
    label: right ? { x: to.start - 6, y: to.middle - 5 } : { x: to.middle + 6, y: to.start - 8 },
    anchor: right ? 'end' : 'start',
    isRow: false,
    grip: `M${end}${right ? 'h-50' : 'v-32'}`,
  } as const;

  const bendAt = (along: number): string =>
    `M${at(along, from.far)}L${at(along, to.middle - RADIUS)}Q${at(along, to.middle)} ${at(along + RADIUS, to.middle)}`;

  if (standsBeneath(child.card, direction)) {
    const stem = from.start + CASE.stem;
    return { ...usual, path: `${bendAt(stem)}L${end}`, text: '', grip: `M${end}H${stem}` };
  }
  if (standsAboveChildren(parent.card, direction))
    return { ...usual, path: `${bendAt(from.start + CASE.rail)}L${end}` };
  if (!followsCase(top)) {
    const trunk = from.end + TRUNK;
    const radius = Math.min(RADIUS, Math.abs(to.middle - from.middle) / 2);
    const turn = Math.sign(to.middle - from.middle) * radius;
    const path = [
      `M${at(from.end, from.middle)}L${at(trunk - radius, from.middle)}`,
      `Q${at(trunk, from.middle)} ${at(trunk, from.middle + turn)}L${at(trunk, to.middle - turn)}`,
      `Q${at(trunk, to.middle)} ${at(trunk + radius, to.middle)}L${end}`,
    ].join('');
    return { ...usual, path };
  }

  const rail = from.start + CASE.rail;
  if (caseBefore(top)) {
    const path = `M${at(rail, from.far)}L${at(rail, to.near)}`;
    return { ...usual, path, text: '', grip: path };
  }
  const bend = bendAt(rail);
  if (!right) return { ...usual, path: `${bend}L${end}` };
  return {
    ...usual,
    path: `${bend}M${at(from.start + CASE.wordEnd, to.middle)}L${end}`,
    label: { x: from.start + CASE.word, y: to.middle + 4.5 },
    anchor: 'start',
    isRow: true,
  };
}
