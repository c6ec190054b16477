import type { Point } from '#core/tracing/decision';
import { shortened } from '#core/wording';
import type { Figure } from '#core/worlds/arena/replay/footage';

import { currentLook } from './inks';

/* What is written over the map. Sizes are in CSS pixels, so it can be read however small the cells are. */

const BAR = { width: 26, height: 3 };
const LONGEST_NAME = 14;

/** Draws in CSS pixels from the middle of a cell. */
function over(
  context: CanvasRenderingContext2D,
  scale: number,
  { x, y }: Point,
  draw: () => void,
): void {
  context.save();
  context.translate(Math.round((x + 0.5) * scale), Math.round((y + 0.5) * scale));
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = `650 10px ${currentLook().font}`;
  context.textAlign = 'center';
  context.lineJoin = 'round';
  context.lineWidth = 3;
  context.strokeStyle = currentLook().inks('floor');
  draw();
  context.restore();
}

function write(
  context: CanvasRenderingContext2D,
  ink: string,
  text: string,
  x: number,
  y: number,
): void {
  context.fillStyle = ink;
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}

function bar(context: CanvasRenderingContext2D, ink: string, share: number, top: number): void {
  const { inks } = currentLook();
  const { width, height } = BAR;
  context.fillStyle = inks('floor');
  context.fillRect(-width / 2 - 1, top - 1, width + 2, height + 2);
  context.fillStyle = inks('edge');
  context.fillRect(-width / 2, top, width, height);
  context.fillStyle = ink;
  context.fillRect(-width / 2, top, width * Math.min(1, share), height);
}

export interface Tag {
  readonly name: string;
  readonly ink: string;
  readonly figure: Figure;
  /** It hangs under the player, clear of the map's edge or of a neighbour's. */
  readonly isBelow: boolean;
}

/** A player's name, with bars for its life and for any shield. */
export function drawTag(
  context: CanvasRenderingContext2D,
  scale: number,
  mapWidth: number,
  { name, ink, figure, isBelow }: Tag,
): void {
  const { inks } = currentLook();
  const clear = Math.max(scale / devicePixelRatio, 11) * 0.7 + 2;
  const row = BAR.height + 1;
  const bars = figure.shield > 0 ? 2 : 1;
  const top = Math.round(isBelow ? clear : -clear - bars * row);
  over(context, scale, figure, () => {
    const text = shortened(name, LONGEST_NAME);
    const half = context.measureText(text).width / 2;
    const pixels = scale / devicePixelRatio;
    const [left, right] = [(figure.x + 0.5) * pixels, (mapWidth - figure.x - 0.5) * pixels];
    // Beside a wall, the name slides along to stay on the map.
    write(
      context,
      ink,
      text,
      Math.max(half - left, Math.min(0, right - half)),
      isBelow ? top + bars * row + 9 : top - 3,
    );
    bar(context, inks('medikit'), figure.life, top);
    if (bars > 1) bar(context, inks('shield'), figure.shield, top + row);
  });
}

/** The damage of a hit, which drifts up from beside its victim as it ages. */
export function drawDamage(
  context: CanvasRenderingContext2D,
  scale: number,
  ink: string,
  at: Point,
  damage: number,
  age: number,
): void {
  over(context, scale, at, () => {
    context.textAlign = 'left';
    write(context, ink, `−${damage}`, Math.max(15, scale / devicePixelRatio), 6 - 2 * age);
  });
}
