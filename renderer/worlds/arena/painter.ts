import { required } from '#core/errors';
import type { Point } from '#core/grid/drawing';
import { shortened } from '#core/wording';
import type { Death, Figure, Tracer } from '#core/worlds/arena/replay/footage';
import { MAP_SYMBOLS, type PickupName } from '#core/worlds/arena/scenario/settings';

import { Brush, ring } from '../../panes/world/brush';
import {
  awaited,
  burst,
  type ColourName,
  currentLook,
  fallen,
  PICKUP_GLYPHS,
  player as playerGlyph,
} from './glyphs';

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
  context.strokeStyle = currentLook().colours('floor');
  draw();
  context.restore();
}

function write(
  context: CanvasRenderingContext2D,
  colour: string,
  text: string,
  x: number,
  y: number,
): void {
  context.fillStyle = colour;
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}

function bar(context: CanvasRenderingContext2D, colour: string, share: number, top: number): void {
  const { colours } = currentLook();
  const { width, height } = BAR;
  context.fillStyle = colours('floor');
  context.fillRect(-width / 2 - 1, top - 1, width + 2, height + 2);
  context.fillStyle = colours('edge');
  context.fillRect(-width / 2, top, width, height);
  context.fillStyle = colour;
  context.fillRect(-width / 2, top, width * Math.min(1, share), height);
}

interface Tag {
  readonly name: string;
  readonly colour: string;
  readonly figure: Figure;
  /** It hangs under the player, clear of the map's edge or of a neighbour's. */
  readonly isBelow: boolean;
}

/** A player's name, with bars for its life and for any shield. */
function drawTag(
  context: CanvasRenderingContext2D,
  scale: number,
  mapWidth: number,
  { name, colour, figure, isBelow }: Tag,
): void {
  const { colours } = currentLook();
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
      colour,
      text,
      Math.max(half - left, Math.min(0, right - half)),
      isBelow ? top + bars * row + 9 : top - 3,
    );
    bar(context, colours('medikit'), figure.life, top);
    if (bars > 1) bar(context, colours('shield'), figure.shield, top + row);
  });
}

/** The damage of a hit, which drifts up from beside its victim as it ages. */
function drawDamage(
  context: CanvasRenderingContext2D,
  scale: number,
  colour: string,
  at: Point,
  damage: number,
  age: number,
): void {
  over(context, scale, at, () => {
    context.textAlign = 'left';
    write(context, colour, `−${damage}`, Math.max(15, scale / devicePixelRatio), 6 - 2 * age);
  });
}

/** In CSS pixels. */
const SMALLEST = { ruledCell: 6, player: 11, pickup: 10 };
/** In turns. A shot lasts one, which is too short to be seen. */
export const LINGERS = { shot: 4, death: 25, arrival: 5, trail: 14 };

interface Mapped {
  readonly map: readonly string[];
}

export const sizeOf = ({ map }: Mapped): { width: number; height: number } => ({
  width: map[0]?.length ?? 0,
  height: map.length,
});

/** Draws walls and pits, and gives the brush for whatever goes on them. */
export function drawGround(
  context: CanvasRenderingContext2D,
  scale: number,
  mapped: Mapped,
): Brush<ColourName> {
  const { colours } = currentLook();
  const brush = new Brush(context, scale, sizeOf(mapped), colours);
  const cells = mapped.map.join('');
  brush.cover(colours('floor'), colours('edge'));
  if (scale >= SMALLEST.ruledCell) brush.rule(colours('grid'));
  brush.shade(colours('pit'), (cell) => cells[cell] === MAP_SYMBOLS.pit);
  brush.shade(colours('edge'), (cell) => cells[cell] === MAP_SYMBOLS.wall);
  return brush;
}

/** How a player looks. */
interface Appearance {
  readonly name: string;
  readonly colour: ColourName;
  readonly isHollow: boolean;
}

/** One turn of a fight, with as much of its past as still shows. Players are listed by seat. */
export interface Snapshot extends Mapped {
  readonly turn: number;
  readonly appearances: readonly Appearance[];
  /** Null for one who is not to be seen. */
  readonly figures: readonly (Figure | null)[];
  readonly spots: readonly (Point & { readonly kind: PickupName; readonly readiness: number })[];
  readonly shots: readonly Tracer[];
  readonly falls: readonly Death[];
  cellAt(seat: number, turn: number): Point | undefined;
}

/** Draws a snapshot of a replay, of a live game or of a study's clip, a layer at a time from the ground up. */
export class Painter {
  readonly brush: Brush<ColourName>;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly scale: number,
    private readonly snapshot: Snapshot,
  ) {
    this.brush = drawGround(context, scale, snapshot);
  }

  /** Stamps a ring that is never too small to go round a player. */
  circle(colour: ColourName, at: Point, radius: number): void {
    this.brush.stamp(ring(colour, radius), at, 0, SMALLEST.player);
  }

  trails(): void {
    const { snapshot, brush } = this;
    for (const [seat, { colour }] of snapshot.appearances.entries()) {
      for (let turn = snapshot.turn; turn > snapshot.turn - LINGERS.trail; turn--) {
        const [from, to] = [snapshot.cellAt(seat, turn - 1), snapshot.cellAt(seat, turn)];
        if (!from || !to) break;
        this.fading(turn, LINGERS.trail, () =>
          brush.line(`${brush.colours(colour)}70`, [from, to], 0.3),
        );
      }
    }
  }

  pickups(): void {
    for (const spot of this.snapshot.spots) {
      const { kind, readiness } = spot;
      const glyph = readiness < 1 ? awaited(kind, readiness) : PICKUP_GLYPHS[kind];
      this.brush.stamp(glyph, spot, 0, SMALLEST.pickup);
    }
  }

  /** Deaths, shots and players. */
  action(): void {
    for (const fall of this.snapshot.falls) this.fall(fall);
    for (const shot of this.snapshot.shots) this.shot(shot);
    for (const [seat, figure] of this.snapshot.figures.entries())
      if (figure) this.player(seat, figure);
  }

  /** Names, life and damage. */
  captions(): void {
    this.damage();
    for (const [seat, figure] of this.snapshot.figures.entries())
      if (figure) this.tag(seat, figure);
  }

  private appearanceOf(seat: number): Appearance {
    return required(this.snapshot.appearances[seat]);
  }

  /** Draws what happened on `turn`, the fainter the longer ago that was. */
  private fading(turn: number, lasts: number, draw: (age: number) => void): void {
    const age = this.snapshot.turn - turn;
    if (age < 0 || age >= lasts) return;
    this.context.globalAlpha = 1 - age / lasts;
    draw(age);
    this.context.globalAlpha = 1;
  }

  private fall({ turn, victim, cell }: Death): void {
    const { colour } = this.appearanceOf(victim);
    this.fading(turn, LINGERS.death, () =>
      this.brush.stamp(fallen(colour), cell, 0, SMALLEST.player),
    );
    this.fading(turn, LINGERS.arrival, (age) => this.circle(colour, cell, 1 + age / 2));
  }

  private shot({ turn, player, from, to, victim }: Tracer): void {
    const { brush } = this;
    this.fading(turn, LINGERS.shot, (age) => {
      const { colour } = this.appearanceOf(player);
      if (victim === undefined) return brush.line(brush.colours(colour), [from, to], 0.1, 0.35);
      brush.line(brush.colours(colour), [from, to], 0.24);
      if (age < 2) brush.stamp(burst(colour), to, 0, SMALLEST.player);
    });
  }

  /** Hits in quick succession are added up, so that their figures do not cover each other. */
  private damage(): void {
    const { snapshot, brush } = this;
    const recent = snapshot.shots.filter(
      ({ turn, damage }) =>
        damage > 0 && turn <= snapshot.turn && turn > snapshot.turn - LINGERS.shot,
    );
    for (const [seat, { colour }] of snapshot.appearances.entries()) {
      const hits = recent.filter((shot) => shot.victim === seat);
      const last = hits.at(-1);
      if (!last) continue;
      const damage = hits.reduce((sum, hit) => sum + hit.damage, 0);
      const at = snapshot.figures[seat] ?? last.to;
      this.fading(last.turn, LINGERS.shot, (age) =>
        drawDamage(this.context, this.scale, brush.colours(colour), at, damage, age),
      );
    }
  }

  private player(seat: number, figure: Figure): void {
    const { snapshot, brush } = this;
    const { colour, isHollow } = this.appearanceOf(seat);
    brush.stamp(playerGlyph(colour, isHollow), figure, figure.aim / 45, SMALLEST.player);
    for (let turn = snapshot.turn; turn > Math.max(-1, snapshot.turn - LINGERS.arrival); turn--) {
      if (snapshot.cellAt(seat, turn - 1)) continue;
      this.fading(turn, LINGERS.arrival, (age) => this.circle(colour, figure, 2.2 - age * 0.3));
      return;
    }
  }

  private tag(seat: number, figure: Figure): void {
    const { context, scale, snapshot, brush } = this;
    const { width, height } = sizeOf(snapshot);
    const pixels = scale / devicePixelRatio;
    const isCrowding = ({ x, y }: Point, other: number): boolean =>
      Math.abs(x - figure.x) * pixels < 50 &&
      (figure.y - y) * pixels < 36 &&
      (y < figure.y || (y === figure.y && other < seat));
    const hasRoomBelow = (height - figure.y) * pixels > 30;
    const isBelow =
      figure.y * pixels < 24 ||
      (hasRoomBelow && snapshot.figures.some((other, index) => other && isCrowding(other, index)));
    const { name, colour } = this.appearanceOf(seat);
    drawTag(context, scale, width, { name, colour: brush.colours(colour), figure, isBelow });
  }
}
