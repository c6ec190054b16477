import { type Font, FONTS } from '#core/drawing/metrics';

const ruler = new OffscreenCanvas(1, 1).getContext('2d');
const widths = new Map<string, number>();
const MOST_REMEMBERED = 20_000;

export function textWidth(text: string, font: Font): number {
  const key = `${font} ${text}`;
  let width = widths.get(key);
  if (width === undefined && ruler) {
    if (widths.size > MOST_REMEMBERED) widths.clear();
    ruler.font = FONTS[font];
    widths.set(key, (width = Math.ceil(ruler.measureText(text).width)));
  }
  return width ?? 0;
}
