import { hasMark, type Site } from '../language/edits/outline';
import { taskNameAt } from '../language/program/node';
import type { TaskName } from '../language/vocabulary/tasks';
import { captionHeight, headingText, hiddenCount, type Row } from './cards';
import { edgeShape } from './edges';
import { boundsOf, type Direction, type Layout, type PlacedCard, type Point } from './layout';
import {
  type Box,
  type Font,
  marksWidth,
  NAME_HEIGHT,
  NOTE_LINE,
  NOTE_PADDING,
  pillBox,
  PORT_LIST,
  portLabel,
  portLabelWidth,
  type MeasureText,
  shownTypeOf,
  wordOf,
} from './metrics';

/* The graph as plain shapes. The page cannot be copied instead, as it holds only what is in view. */

export interface Outline {
  /** SVG path data. */
  readonly path: string;
  readonly fill?: string;
  readonly stroke?: string;
  readonly dashed?: boolean;
  readonly opacity?: number;
}

export interface TextShape extends Point {
  readonly text: string;
  readonly font: Font;
  readonly fill: string;
  readonly opacity?: number;
}

export type Shape = Outline | TextShape;

/** Gives a colour in hex by its name in tokens.css, or the empty text for a name that has none. */
export type ColourLookup = (name: string) => string;

interface Pen {
  readonly token: ColourLookup;
  readonly textWidth: MeasureText;
}

export const DASHES = [4, 3];
const MARGIN = 24;

export function pageOf(layout: Layout): Point & Box {
  const { x, y, width, height } = boundsOf(layout);
  return {
    x: x - MARGIN,
    y: y - MARGIN,
    width: Math.ceil(width) + 2 * MARGIN,
    height: Math.ceil(height) + 2 * MARGIN,
  };
}

/** Drawn about the origin, so that a type can be told without its colour. */
const TYPE_MARKS = new Map(
  Object.entries({
    task: 'm-3-4.5l7.5 4.5l-7.5 4.5z',
    text: 'm-4-4h8m-4 0v8.5',
    script: 'm-2-3l-3 3l3 3m4-6l3 3l-3 3',
    value: 'm0-4.5v9m-4-6.75l8 4.5m0-4.5l-8 4.5',
    action: 'm1-5l-5 6h4l-1 4l5-6h-4z',
    condition: 'm0-4.5l4.5 4.5l-4.5 4.5l-4.5-4.5z',
    number: 'm-4-1.5h8m-8 3h8m-5-5.5l-1 8m4-8l-1 8',
    position: 'm0 5l-3.2-4.5a3.8 3.8 0 1 1 6.4 0z',
    agent: 'm-4 4.5a4 4 0 0 1 8 0m-4-5a2 2 0 1 1 .01 0',
    weapon: 'm-5 0h3m4 0h3m-5-5v3m0 4v3m0-1a4 4 0 1 1 .01 0',
  }),
);
const RING = 'm0 6.5a6.5 6.5 0 1 1 .01 0m0-6.5';
const ARROW = 'm-4 0h8m-3-3l3 3l-3 3';
const QUESTION = 'm-2.2-1.7a2.2 2.2 0 0 1 4.4 0c0 1.7-2.2 1.5-2.2 3.2m0 1.5v1';
const ARROWS = 'm-5-3h9m-2-2l2 2l-2 2m-7 4h9m-2-2l2 2l-2 2';
/** The literature's signs for controls. A ring makes one reactive. */
const CONTROL_MARKS: Partial<Record<TaskName, string>> = {
  Sequence: ARROW,
  AsyncSequence: ARROW,
  SequenceWithMemory: `${ARROW}m5-7v8`,
  ReactiveSequence: RING + ARROW,
  Fallback: QUESTION,
  AsyncFallback: QUESTION,
  ReactiveFallback: RING + QUESTION,
  Parallel: ARROWS,
  ParallelAll: ARROWS,
};
const OWN_TYPE_MARK = 'm0 4a4 4 0 1 1 .01 0';
const OFF_MARK = 'm-3 3l6-6m-3 7.2a4.2 4.2 0 1 1 .01 0';
const LOCK_MARK = 'm-3.5-1h7v5h-7zm1.5 0v-1.5a2 2 0 0 1 4 0v1.5';

function roundedBox({ x, y }: Point, { width, height }: Box): string {
  const [across, down] = [width - 12, height - 12];
  const corner = (dx: number, dy: number): string => `a6 6 0 0 1 ${dx} ${dy}`;
  return `M${x + 6} ${y}h${across}${corner(6, 6)}v${down}${corner(-6, 6)}h${-across}${corner(-6, -6)}v${-down}${corner(6, -6)}z`;
}

function markOf(site: Site): string {
  const task = taskNameAt(site.node);
  return (task && CONTROL_MARKS[task]) ?? TYPE_MARKS.get(shownTypeOf(site)) ?? OWN_TYPE_MARK;
}

const inkOf = (site: Site, token: ColourLookup): string =>
  token(`type-${shownTypeOf(site)}`) || token('text-soft');

/** A node's type, word and marks, along the line `y`. */
function word(
  pen: Pen,
  site: Site,
  markX: number,
  x: number,
  y: number,
  font: 'card' | 'band' | 'pill',
  text = wordOf(site),
): Shape[] {
  const { token, textWidth } = pen;
  const fill = font !== 'pill' && site.node.kind !== 'hole' ? token('text') : inkOf(site, token);
  const marks = [hasMark(site, 'off') && OFF_MARK, hasMark(site, 'lock') && LOCK_MARK].filter(
    Boolean,
  );
  return [
    {
      path: `M${markX} ${y}${markOf(site)}`,
      stroke: inkOf(site, token),
    },
    { text, x, y: y + 4.5, font, fill },
    ...marks.map((mark, index) => ({
      path: `M${x + textWidth(text, font) + 10 + 17 * index} ${y}${mark}`,
      stroke: token('text-soft'),
    })),
  ];
}

function pills(pen: Pen, sites: readonly Site[], start: number, y: number, gap: number): Shape[] {
  const { token, textWidth } = pen;
  let x = start;
  return sites.flatMap((site) => {
    const box = pillBox(site, textWidth);
    const left = x + gap;
    x = left + box.width;
    const path = roundedBox({ x: left, y: y - box.height / 2 }, box);
    const inner = left + portLabelWidth(site, textWidth);
    const label = { text: portLabel(site), x: left + 7, y: y + 4, fill: token('text-soft') };
    const afterWord = inner + 22 + textWidth(wordOf(site), 'pill') + marksWidth(site);
    return [
      { path, fill: token('raised') },
      {
        path,
        fill: `${inkOf(site, token)}18`,
        stroke: `${inkOf(site, token)}66`,
        dashed: site.node.kind === 'hole',
      },
      ...(label.text ? [{ ...label, font: 'note' as const }] : []),
      ...word(pen, site, inner + 12, inner + 22, y, 'pill'),
      ...pills(pen, site.children, afterWord, y, 4),
    ];
  });
}

function noteLines({ token }: Pen, lines: readonly string[], x: number, top: number): Shape[] {
  return lines.map((text, index) => ({
    text,
    x: x + NOTE_PADDING,
    y: top + 11 + index * NOTE_LINE,
    font: 'note',
    fill: token('text-soft'),
  }));
}

const dimmed = (shapes: Shape[], off: boolean): Shape[] =>
  off ? shapes.map((shape) => ({ ...shape, opacity: 0.5 })) : shapes;

function rowShapes(pen: Pen, row: Row, { x, y }: Point, font: 'card' | 'band'): Shape[] {
  const { site } = row;
  const list = row.isListed ? row.pills.length * PORT_LIST.line + PORT_LIST.foot : 0;
  const middle = y + (row.rowHeight - list) / 2;
  const listed = (port: Site, line: number): Shape[] =>
    pills(
      pen,
      [port],
      x + PORT_LIST.inset,
      y + row.rowHeight - list + (line + 0.5) * PORT_LIST.line - 1,
      0,
    );
  const afterWord = x + 31 + pen.textWidth(row.word, font) + marksWidth(site);
  const shapes = [
    ...word(pen, site, x + 17, x + 31, middle, font, row.word),
    ...(row.isListed ? row.pills.flatMap(listed) : pills(pen, row.pills, afterWord, middle, 6)),
  ];
  return dimmed(shapes, row.off);
}

function cardShapes(pen: Pen, { x, y, card, heading }: PlacedCard, direction: Direction): Shape[] {
  const { token } = pen;
  const { site, name, bands, width, height } = card;
  const hidden = hiddenCount(card);
  const aside = (text: string, at: Point): Shape => ({
    text,
    ...at,
    font: 'note',
    fill: token('text-faint'),
  });
  // Where its branches would be. Beside a card that runs top-down stands its neighbour.
  const count =
    direction === 'right'
      ? { x: x + width + 5, y: y + height / 2 + 4 }
      : { x: x + (width - pen.textWidth(`+${hidden}`, 'note')) / 2, y: y + height + 14 };
  const rule = (at: number): Shape => ({
    path: `M${x + 1} ${at}h${width - 2}`,
    stroke: token('line'),
  });
  const frame: Shape[] = [
    {
      path: roundedBox({ x, y }, card),
      fill: token('raised'),
      stroke: `${inkOf(site, token)}99`,
      dashed: site.node.kind === 'hole',
    },
    ...noteLines(pen, card.noteLines, x, y + 5 + (name ? NAME_HEIGHT : 0)),
    ...(heading ? [aside(headingText(heading, site), { x, y: y - 7 })] : []),
    ...(hidden > 0 ? [aside(`+${hidden}`, count)] : []),
  ];
  if (name)
    frame.push({ text: name, x: x + NOTE_PADDING, y: y + 15.5, font: 'band', fill: token('text') });
  let top = y + captionHeight(card);
  if (top > y) frame.push(rule(top));

  const shapes = dimmed(frame, (bands[0] ?? card).off);
  for (const band of bands) {
    const path = `M${x + 1} ${top + 1}h${width - 2}v${band.rowHeight - 1}h${2 - width}z`;
    shapes.push({ path, fill: `${inkOf(band.site, token)}14` }, rule(top + band.rowHeight));
    shapes.push(...rowShapes(pen, band, { x, y: top }, 'band'));
    top += band.rowHeight;
  }
  return [...shapes, ...rowShapes(pen, card, { x, y: top }, 'card')];
}

function edgeShapes(
  child: PlacedCard,
  { direction, textWidth }: Layout,
  token: ColourLookup,
): Shape[] {
  const { parent } = child;
  if (!parent) return [];
  const { path, text, label, anchor, isRow } = edgeShape(parent, child, direction);
  const x = anchor === 'end' ? label.x - textWidth(text, 'note') : label.x;
  const [font, ink] = isRow ? (['card', 'text'] as const) : (['note', 'text-faint'] as const);
  const line = { path, stroke: token('line-strong') };
  return text ? [line, { text, x, y: label.y, font, fill: token(ink) }] : [line];
}

export function shapesOf(layout: Layout, token: ColourLookup): Shape[] {
  const pen = { token, textWidth: layout.textWidth };
  return [
    ...layout.cards.flatMap((placed) => edgeShapes(placed, layout, token)),
    ...layout.cards.flatMap((placed) => cardShapes(pen, placed, layout.direction)),
    ...layout.notes.flatMap((note) => [
      { path: roundedBox(note, note), fill: `${token('warning')}14` },
      ...noteLines(pen, note.lines, note.x, note.y + 7),
    ]),
  ];
}
