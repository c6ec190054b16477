import { FONTS, type Ruler } from './metrics';
import type { Inks } from './shapes';

/* What stands in for the window's fonts and theme, where there is no window. */

/** The light theme's colours, but for the background. */
export const PAPER_INKS: Readonly<Record<string, string>> = {
  canvas: '#ffffff',
  raised: '#ffffff',
  line: '#dcdfdb',
  'line-strong': '#b4bab3',
  text: '#1d2420',
  'text-soft': '#525b55',
  'text-faint': '#6b746e',
  warning: '#9a6700',
  'type-action': '#2560c4',
  'type-condition': '#a85a00',
  'type-number': '#7a45c9',
  'type-position': '#0b7a7a',
  'type-agent': '#bd2f72',
  'type-weapon': '#5c7000',
};

export const paperInk: Inks = (name) => PAPER_INKS[name] ?? '';

/** Roughly how wide Inter's characters are, in ems. The first that matches counts. */
const WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/\p{M}/u, 0],
  [/[ijlI.,:;'!| ]/, 0.27],
  [/[frt()[\]/1-]/, 0.38],
  [/[mwMW%@]/, 0.88],
  [/\p{Lu}/u, 0.68],
  [/[\u2E80-\u{10FFFF}]/u, 1],
];
const USUAL_WIDTH = 0.585;

export const estimatedWidth: Ruler = (text, font) => {
  const [weight = 0, size = 0] = FONTS[font].split(' ').map((word) => Number.parseInt(word));
  let ems = 0;
  for (const character of text)
    ems += WIDTHS.find(([pattern]) => pattern.test(character))?.[1] ?? USUAL_WIDTH;
  return Math.ceil(ems * size * (0.92 + weight / 6000));
};
