import { hasMark, type Site, typeOf, writtenLabel } from '../language/edits/outline';
import { nounFor } from '../language/edits/typed-values';
import { decimalValue, isTimeWord } from '../language/syntax/syntax';
import { ANY_TYPE, type TypeName } from '../language/vocabulary/vocabulary';
import { originOf } from '../language/xml/origins';
import { shortened } from '../wording';

/*
 * Cards are measured here rather than by the browser, so that thousands can be laid out while only
 * those in view are drawn. The paddings are those of cards.css.
 */

const FAMILY = "'Inter Variable', system-ui, sans-serif";
export const FONTS = {
  card: `600 13px ${FAMILY}`,
  band: `600 12px ${FAMILY}`,
  pill: `500 12px ${FAMILY}`,
  heading: `600 11px ${FAMILY}`,
  note: `400 11px ${FAMILY}`,
} as const;

export type Font = keyof typeof FONTS;

/** Gives the width of a text, in whole pixels. */
export type MeasureText = (text: string, font: Font) => number;

export const NOTE_LINE = 15;
export const NOTE_PADDING = 10;
export const NAME_HEIGHT = 22;
/** Of ports that are listed beneath their node's word. */
export const PORT_LIST = { inset: 8, line: 22, foot: 4 } as const;
/** Of the count that hangs from a collapsed card. */
export const COUNT_WIDTH = 40;
const MARK_WIDTH = 17;

/** A written number as it is shown. Evolved ones have 17 digits, of which few matter to the eye. */
export function shortNumber(word: string, value: number): string {
  if (word.length <= 9) return word;
  return `≈${Number(value.toPrecision(5))}${isTimeWord(word) ? 's' : ''}`;
}

/** What a node is called in the graph. */
export function wordOf(site: Site): string {
  const { node, slot } = site;
  if (node.kind === 'hole') return slot.type === ANY_TYPE ? 'anything' : nounFor(slot);
  const word = writtenLabel(site);
  return node.kind === 'literal' ? shortNumber(word, node.value) : shortened(word);
}

/** The type whose colour and sign a node has. XML gives every port a text, but most read as something else. */
export function shownTypeOf(site: Site): TypeName {
  const { node } = site;
  if (node.kind !== 'text' || node.type !== 'text' || !originOf(node)) return typeOf(site);
  if (decimalValue(node.value.trim()) !== undefined) return 'number';
  return /^(?:true|false)$/i.test(node.value) ? 'condition' : 'text';
}

/** What stands before an argument that is given by name. */
export function portLabel({ slot, node }: Site): string {
  return slot.named ? shortened(originOf(node)?.port ?? slot.label) : '';
}

export function portLabelWidth(site: Site, textWidth: MeasureText): number {
  return site.slot.named ? textWidth(portLabel(site), 'note') + 4 : 0;
}

export function marksWidth(site: Site): number {
  return (Number(hasMark(site, 'off')) + Number(hasMark(site, 'lock'))) * MARK_WIDTH;
}

export interface Box {
  readonly width: number;
  readonly height: number;
}

/** The size of an argument folded into a card, with its own arguments nested in it. */
export function pillBox(site: Site, textWidth: MeasureText): Box {
  let width = 23 + portLabelWidth(site, textWidth) + textWidth(wordOf(site), 'pill');
  width += marksWidth(site);
  if (site.children.length === 0) return { width: width + 6, height: 20 };
  let height = 0;
  for (const child of site.children) {
    const box = pillBox(child, textWidth);
    width += 4 + box.width;
    height = Math.max(height, box.height);
  }
  return { width: width + 2, height: height + 4 };
}

/** Breaks a note into at most `most` lines, ending in an ellipsis if there is more. */
export function wrapNote(
  note: string,
  width: number,
  most: number,
  textWidth: MeasureText,
): string[] {
  const lines: string[] = [];
  for (const word of note.split(/\s+/)) {
    const line = lines.at(-1);
    if (line !== undefined && textWidth(`${line} ${word}`, 'note') <= width - 10) {
      lines[lines.length - 1] = `${line} ${word}`;
    } else if (lines.length < most) lines.push(word);
    else return [...lines.slice(0, -1), `${line}…`];
  }
  return note === '' ? [] : lines;
}
