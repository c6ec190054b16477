import { required } from '#core/errors';

import { type Theme, token, useTheme } from '../../shell/theme';
import { type GlyphIn, type InksOf, readInks } from '../brush';

const SEATS = [
  'seat-1',
  'seat-2',
  'seat-3',
  'seat-4',
  'seat-5',
  'seat-6',
  'seat-7',
  'seat-8',
] as const;
const NAMES = [
  'grid',
  'edge',
  'unknown',
  'fog',
  'sight',
  'wall',
  'pit',
  'medikit',
  'shield',
  'ammo',
  'weapon',
  ...SEATS,
] as const;

export type Ink = (typeof NAMES)[number];
export type Glyph = GlyphIn<Ink>;

export const inkOfSeat = (seat: number): Ink => required(SEATS[seat]);

let kept: { theme: Theme; inks: InksOf<Ink>; font: string } | undefined;

/** Reading the theme is too slow for every frame, so it is read again only when it changes. */
export function currentLook(): { inks: InksOf<Ink>; font: string } {
  const theme = useTheme.getState();
  if (kept?.theme !== theme) kept = { theme, inks: readInks(NAMES), font: token('font') };
  return kept;
}
