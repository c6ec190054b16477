import type { View } from '#core/drawing/fitting';
import { type Box, type Font, FONTS } from '#core/drawing/metrics';

import { usePreferences } from './preferences';

const measuring = new OffscreenCanvas(1, 1).getContext('2d');
const widths = new Map<Font, Map<string, number>>();
const MOST_REMEMBERED = 20_000;

export function textWidth(text: string, font: Font): number {
  let known = widths.get(font);
  if (!known || known.size > MOST_REMEMBERED) widths.set(font, (known = new Map<string, number>()));
  let width = known.get(text);
  if (width === undefined && measuring) {
    measuring.font = FONTS[font];
    known.set(text, (width = Math.ceil(measuring.measureText(text).width)));
  }
  return width ?? 0;
}

export const ZOOM = { least: 0.1, greatest: 2, readable: 0.75 } as const;
export const MARGIN = 16;
/** The strip along the bottom that the graph's tools lie over. */
export const TOOLS_HEIGHT = 36;

export function roomIn({ width, height }: Box): Box {
  return { width: width - 2 * MARGIN, height: height - 2 * MARGIN - TOOLS_HEIGHT };
}

/** The graph's size when it was last on screen. A tree may open before it has been. */
export const graphPane: { size?: Box } = {};

/** Its size among the other panes as they first are. */
const usualSize = (): Box => ({
  width: Math.max(400, 0.65 * innerWidth - 290),
  height: Math.max(300, innerHeight - 230),
});

export function currentView(): View {
  const { direction, foldArguments } = usePreferences.getState();
  const { width, height } = roomIn(graphPane.size ?? usualSize());
  const room = { width: width / ZOOM.readable, height: height / ZOOM.readable };
  return { direction, foldArguments, textWidth, room };
}
