import { required } from '#core/errors';
import {
  PICKUP_LABELS,
  type PickupName,
  type WeaponName,
} from '#core/worlds/arena/scenario/settings';

import { type ColoursOf, type GlyphIn, readColours } from '../../panes/world/brush';
import { type Theme, token, useTheme } from '../../ui/theme';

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

export type ColourName = (typeof NAMES)[number];
type Glyph = GlyphIn<ColourName>;

export const seatColour = (seat: number): ColourName => required(SEATS[seat]);

let kept: { theme: Theme; colours: ColoursOf<ColourName>; font: string } | undefined;

/** Reading the theme is too slow for every frame, so it is read again only when it changes. */
export function currentLook(): { colours: ColoursOf<ColourName>; font: string } {
  const theme = useTheme.getState();
  if (kept?.theme !== theme) kept = { theme, colours: readColours(NAMES), font: token('font') };
  return kept;
}

/* Each is drawn on a cell of side 1 centred on the origin. Shapes differ as well as colours. */

const TURN = 2 * Math.PI;

function disc(context: CanvasRenderingContext2D, colour: string, radius: number): void {
  context.beginPath();
  context.arc(0, 0, radius, 0, TURN);
  context.fillStyle = colour;
  context.fill();
}

function stroke(context: CanvasRenderingContext2D, colour: string, weight: number): void {
  context.strokeStyle = colour;
  context.lineWidth = weight;
  context.stroke();
}

function cross(context: CanvasRenderingContext2D, colour: string, arm: number): void {
  context.fillStyle = colour;
  context.fillRect(-arm, -arm / 3, 2 * arm, (2 * arm) / 3);
  context.fillRect(-arm / 3, -arm, (2 * arm) / 3, 2 * arm);
}

function shield(context: CanvasRenderingContext2D, size: number): void {
  context.beginPath();
  context.moveTo(0, -size);
  context.lineTo(0.85 * size, -0.7 * size);
  context.quadraticCurveTo(0.85 * size, 0.6 * size, 0, 1.05 * size);
  context.quadraticCurveTo(-0.85 * size, 0.6 * size, -0.85 * size, -0.7 * size);
  context.closePath();
}

/** A plate with the first two letters of the weapon's name, which no two share. */
const plate =
  (weapon: WeaponName): Glyph =>
  (context, colours) => {
    context.beginPath();
    context.roundRect(-0.68, -0.48, 1.36, 0.96, 0.22);
    context.fillStyle = colours('weapon');
    context.fill();
    // A browser may refuse to set type that is less than a pixel high, however it is then scaled.
    context.scale(0.05, 0.05);
    context.font = `700 16px ${currentLook().font}`;
    context.textAlign = 'center';
    context.fillStyle = colours('floor');
    context.fillText(PICKUP_LABELS[weapon].slice(0, 2), 0, 6);
  };

export const PICKUP_GLYPHS: Readonly<Record<PickupName, Glyph>> = {
  hammer: plate('hammer'),
  pistol: plate('pistol'),
  sludger: plate('sludger'),
  shocker: plate('shocker'),
  beam: plate('beam'),
  minigun: plate('minigun'),
  scattergun: plate('scattergun'),
  rockets: plate('rockets'),
  sniper: plate('sniper'),
  smallHealth: (context, colours) => disc(context, colours('medikit'), 0.2),
  normalHealth: (context, colours) => cross(context, colours('medikit'), 0.42),
  largeHealth: (context, colours) => {
    disc(context, colours('medikit'), 0.58);
    cross(context, colours('floor'), 0.38);
  },
  smallShield: (context, colours) => {
    shield(context, 0.38);
    stroke(context, colours('shield'), 0.14);
  },
  largeShield: (context, colours) => {
    shield(context, 0.56);
    context.fillStyle = colours('shield');
    context.fill();
  },
  ammo: (context, colours) => {
    context.fillStyle = colours('ammo');
    for (const left of [-0.38, -0.09, 0.2]) context.fillRect(left, -0.3, 0.18, 0.6);
  },
};

/** The ghost of a pickup, in a ring that closes as its return nears. */
export const awaited =
  (kind: PickupName, share: number): Glyph =>
  (context, colours) => {
    context.beginPath();
    context.arc(0, 0, kind === 'smallHealth' ? 0.38 : 0.66, -TURN / 4, (share - 0.25) * TURN);
    stroke(context, colours('wall'), 0.1);
    context.globalAlpha = 0.35;
    context.scale(0.7, 0.7);
    PICKUP_GLYPHS[kind](context, colours);
  };

/** Its weapon points east, so it is turned to the player's aim. An opponent is hollow. */
export const player =
  (colour: ColourName, isOpponent: boolean): Glyph =>
  (context, colours) => {
    disc(context, colours('floor'), 0.68);
    disc(context, colours(colour), 0.56);
    context.fillRect(0, -0.14, 1.15, 0.28);
    if (isOpponent) disc(context, colours('floor'), 0.26);
  };

export const fallen =
  (colour: ColourName): Glyph =>
  (context, colours) => {
    context.beginPath();
    for (const side of [-0.45, 0.45]) {
      context.moveTo(side, -0.45);
      context.lineTo(-side, 0.45);
    }
    context.lineCap = 'round';
    stroke(context, colours(colour), 0.26);
  };

export const burst =
  (colour: ColourName): Glyph =>
  (context, colours) => {
    context.beginPath();
    for (let ray = 0; ray < 8; ray++) {
      context.rotate(TURN / 8);
      context.moveTo(0.7, 0);
      context.lineTo(ray % 2 ? 1 : 1.25, 0);
    }
    stroke(context, colours(colour), 0.18);
  };

export const dash =
  (colour: ColourName, weight: number, gap = 0): Glyph =>
  (context, colours) => {
    context.beginPath();
    context.moveTo(-0.7, 0);
    context.lineTo(0.7, 0);
    context.setLineDash(gap > 0 ? [gap] : []);
    stroke(context, colours(colour), weight);
  };
