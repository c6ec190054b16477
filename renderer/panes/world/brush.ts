import type { Point } from '#core/grid/drawing';

import { token } from '../../ui/theme';

/** A world's colours in the present theme, by name. */
export type ColoursOf<Name extends string> = (name: Name | 'floor') => string;

/** Draws on a cell of side 1 that is centred on the origin. */
export type GlyphIn<Name extends string> = (
  context: CanvasRenderingContext2D,
  colours: ColoursOf<Name>,
) => void;

/** Reads the `--map-` tokens of these names. */
export function readColours<Name extends string>(names: readonly Name[]): ColoursOf<Name> {
  const colours = new Map<string, string>(
    ['floor', ...names].map((name) => [name, token(`map-${name}`)]),
  );
  return (name) => colours.get(name) ?? '';
}

/** In CSS pixels. On a large map a cell is too small for its glyph to be seen. */
const SMALLEST_GLYPH = 4;

/** Paints on a map in cells rather than pixels. */
export class Brush<ColourName extends string> {
  /** The columns and rows on the canvas, which are few when a large map is zoomed into. */
  private readonly from: Point;
  private readonly to: Point;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    readonly scale: number,
    private readonly map: { readonly width: number; readonly height: number },
    readonly colours: ColoursOf<ColourName>,
  ) {
    const { e: left, f: top } = context.getTransform();
    const { width, height } = context.canvas;
    this.from = {
      x: Math.max(0, Math.floor(-left / scale)),
      y: Math.max(0, Math.floor(-top / scale)),
    };
    this.to = {
      x: Math.min(map.width, Math.ceil((width - left) / scale)),
      y: Math.min(map.height, Math.ceil((height - top) / scale)),
    };
  }

  /** On whole pixels, so that neighbouring cells neither overlap nor leave a seam. */
  private edge(cells: number): number {
    return Math.round(cells * this.scale);
  }

  /** Fills the whole map, and draws its edge, which unseen cells would otherwise lose to the pane. */
  cover(colour: string, edgeColour: string): void {
    const { context, map } = this;
    const [width, height] = [this.edge(map.width), this.edge(map.height)];
    context.fillStyle = colour;
    context.fillRect(0, 0, width, height);
    context.strokeStyle = edgeColour;
    context.lineWidth = 1;
    context.strokeRect(0.5, 0.5, width - 1, height - 1);
  }

  /** Fills the cells that `holds` picks by their index, a run of a row at a time. */
  shade(colour: string, holds: (cell: number) => boolean): void {
    const { context, map, from, to } = this;
    context.fillStyle = colour;
    for (let y = from.y; y < to.y; y++) {
      for (let x = from.x; x < to.x; x++) {
        const first = x;
        while (x < to.x && holds(y * map.width + x)) x++;
        if (x > first) this.fill({ x: first, y }, x - first);
      }
    }
  }

  /** Writes a character on each cell that `holds` picks. */
  letter(colour: string, character: string, holds: (cell: number) => boolean): void {
    const { context, map, from, to } = this;
    context.save();
    context.fillStyle = colour;
    context.font = `700 ${Math.round(this.scale * 0.78)}px ${token('font-code')}`;
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    for (let y = from.y; y < to.y; y++) {
      for (let x = from.x; x < to.x; x++) {
        if (holds(y * map.width + x))
          context.fillText(character, this.edge(x + 0.5), this.edge(y + 0.55));
      }
    }
    context.restore();
  }

  /** Tints each cell by its weight, from 0 to 1. */
  tint(colour: string, weights: ArrayLike<number>, weigh: (value: number) => number): void {
    const { context, map } = this;
    context.fillStyle = colour;
    for (let cell = 0; cell < weights.length; cell++) {
      if (!weights[cell]) continue;
      context.globalAlpha = weigh(weights[cell] ?? 0);
      this.fill({ x: cell % map.width, y: Math.floor(cell / map.width) }, 1);
    }
    context.globalAlpha = 1;
  }

  private fill({ x, y }: Point, cells: number): void {
    const [left, top] = [this.edge(x), this.edge(y)];
    this.context.fillRect(left, top, this.edge(x + cells) - left, this.edge(y + 1) - top);
  }

  rule(colour: string): void {
    const { context, map } = this;
    context.fillStyle = colour;
    for (let x = 1; x < map.width; x++) context.fillRect(this.edge(x), 0, 1, this.edge(map.height));
    for (let y = 1; y < map.height; y++) context.fillRect(0, this.edge(y), this.edge(map.width), 1);
  }

  /** `facing` is in eighths of a turn clockwise from east. It is at least `least` CSS pixels to a cell. */
  stamp(glyph: GlyphIn<ColourName>, { x, y }: Point, facing = 0, least = SMALLEST_GLYPH): void {
    const { context, scale } = this;
    const size = Math.max(scale, least * devicePixelRatio);
    context.save();
    context.translate((x + 0.5) * scale, (y + 0.5) * scale);
    context.scale(size, size);
    context.rotate((facing * Math.PI) / 4);
    glyph(context, this.colours);
    context.restore();
  }

  /** A line through the middles of cells. Its weight and dashes are in cells. */
  line(colour: string, points: readonly Point[], weight: number, dash = 0): void {
    const { context, scale } = this;
    context.save();
    context.beginPath();
    for (const { x, y } of points) context.lineTo((x + 0.5) * scale, (y + 0.5) * scale);
    context.strokeStyle = colour;
    context.lineWidth = Math.max(devicePixelRatio, weight * scale);
    context.lineJoin = 'round';
    context.setLineDash(dash > 0 ? [dash * scale] : []);
    context.stroke();
    context.restore();
  }

  /** Writes beside a cell, at a size that can be read however small the cells are. */
  label(colour: string, text: string, { x, y }: Point): void {
    const { context, scale } = this;
    const size = 10 * devicePixelRatio;
    const left = Math.min((x + 1.3) * scale, this.edge(this.map.width) - size);
    const baseline = Math.max(y * scale, size);
    context.save();
    context.font = `700 ${size}px ${token('font')}`;
    context.lineWidth = size / 4;
    context.lineJoin = 'round';
    context.strokeStyle = this.colours('floor');
    context.fillStyle = colour;
    context.strokeText(text, left, baseline);
    context.fillText(text, left, baseline);
    context.restore();
  }
}

/** The cells that are flagged in any of these. */
export function union(flags: readonly Uint8Array[]): Uint8Array {
  return flags.reduce((all, more) => all.map((flag, cell) => flag | (more[cell] ?? 0)));
}

export const block =
  <Name extends string>(colour: Name): GlyphIn<Name> =>
  (context, colours) => {
    context.fillStyle = colours(colour);
    context.fillRect(-0.5, -0.5, 1, 1);
  };

export const ring =
  <Name extends string>(colour: Name, radius: number, weight = 0.14): GlyphIn<Name> =>
  (context, colours) => {
    context.beginPath();
    context.arc(0, 0, radius, 0, 2 * Math.PI);
    context.strokeStyle = colours(colour);
    context.lineWidth = weight;
    context.stroke();
  };
