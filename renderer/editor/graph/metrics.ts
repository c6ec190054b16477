import { hasMark, type Site } from '#core/language/edits/outline';
import { labelOf } from '#core/language/print';
import { ANY_TYPE } from '#core/language/vocabulary';
import { shortened } from '#core/wording';

/*
 * Cards are measured here rather than by the browser, so that thousands can be laid out while only
 * those in view are drawn. The paddings are those of cards.css.
 */

const FAMILY = "'Inter Variable', system-ui, sans-serif";
export const FONTS = {
  card: `600 13px ${FAMILY}`,
  pill: `500 12px ${FAMILY}`,
  heading: `600 11px ${FAMILY}`,
  note: `400 11px ${FAMILY}`,
} as const;

export const NOTE_LINE = 15;
export const NOTE_PADDING = 10;
const MARK_WIDTH = 17;

const ruler = new OffscreenCanvas(1, 1).getContext('2d');
const widths = new Map<string, number>();
const MOST_REMEMBERED = 20_000;

export function textWidth(text: string, font: keyof typeof FONTS): number {
  const key = `${font} ${text}`;
  let width = widths.get(key);
  if (width === undefined && ruler) {
    if (widths.size > MOST_REMEMBERED) widths.clear();
    ruler.font = FONTS[font];
    widths.set(key, (width = Math.ceil(ruler.measureText(text).width)));
  }
  return width ?? 0;
}

/** What a node is called in the graph. Evolved numbers have 17 digits, of which few matter to the eye. */
export function wordOf({ node, slot }: Site): string {
  if (node.kind === 'hole')
    return slot.written ?? (slot.type === ANY_TYPE ? 'anything' : slot.type);
  const word = labelOf(node);
  if (node.kind === 'literal' && word.length > 9) return `≈${Number(node.value.toPrecision(5))}`;
  return shortened(word);
}

export function marksWidth(site: Site): number {
  return (Number(hasMark(site, 'off')) + Number(hasMark(site, 'lock'))) * MARK_WIDTH;
}

export interface Box {
  readonly width: number;
  readonly height: number;
}

/** The size of an argument folded into a card, with its own arguments nested in it. */
export function pillBox(site: Site): Box {
  let width = 23 + textWidth(wordOf(site), 'pill') + marksWidth(site);
  if (site.children.length === 0) return { width: width + 6, height: 20 };
  let height = 0;
  for (const child of site.children) {
    const box = pillBox(child);
    width += 4 + box.width;
    height = Math.max(height, box.height);
  }
  return { width: width + 2, height: height + 4 };
}

/** Breaks a note into at most `most` lines, ending in an ellipsis if there is more. */
export function wrapNote(note: string, width: number, most: number): string[] {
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
