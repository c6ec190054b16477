import type { Point } from '#core/grid/drawing';
import type { Shape } from '#core/worlds/own/shapes';

import type { Palette } from './colours';
import { type Scene, TEXT_SIZE } from './scene';

type Of<Kind extends Shape['shape']> = Extract<Shape, { shape: Kind }>;

/** In CSS pixels: a line that gives no width, and the least that is seen of a circle. */
const LINE_WIDTH = 1.25;
const LEAST_RADIUS = 1;

const USUAL_FILLS = { rect: 'muted', circle: 'primary', polygon: 'primary' } as const;

/** Paints a simulator's shapes, with the map's corner at the origin. All its lengths are device pixels. */
export class Painter {
  private readonly pixelsPerUnit: number;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    /** To a cell. */
    private readonly scale: number,
    private readonly scene: Scene,
    private readonly palette: Palette,
    private readonly pixelRatio = devicePixelRatio,
  ) {
    this.pixelsPerUnit = scale * scene.cellsPerUnit;
  }

  paint(shapes: readonly Shape[]): void {
    const { context, scale, scene, palette } = this;
    const [width, height] = [Math.round(scene.width * scale), Math.round(scene.height * scale)];
    context.save();
    context.beginPath();
    context.rect(0, 0, width, height);
    context.clip();
    context.fillStyle = palette.of('paper');
    context.fillRect(0, 0, width, height);
    context.lineCap = 'round';
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    for (const shape of shapes) {
      context.globalAlpha = shape.opacity ?? 1;
      context.lineJoin = shape.shape === 'rect' ? 'miter' : 'round';
      if (shape.shape === 'text') this.text(shape);
      else if (shape.shape === 'line') this.line(shape);
      else this.area(shape);
    }
    context.restore();
    context.strokeStyle = palette.of('faint');
    context.lineWidth = 1;
    context.strokeRect(0.5, 0.5, width - 1, height - 1);
  }

  /** The canvas is not scaled itself, since it keeps only seven digits of a coordinate. */
  private at(x: number, y: number): Point {
    const cells = this.scene.toCells(x, y);
    return { x: cells.x * this.scale, y: cells.y * this.scale };
  }

  /** Whole pixels, so that an upright or a level line has sharp edges. */
  private widthOf({ lineWidth }: Shape): number {
    const width =
      lineWidth === undefined ? LINE_WIDTH * this.pixelRatio : lineWidth * this.pixelsPerUnit;
    return Math.max(1, Math.round(width));
  }

  private area(shape: Of<'rect' | 'circle' | 'polygon'>): void {
    const { context, palette, pixelRatio } = this;
    const { fill, stroke } = shape;
    const width = stroke === undefined || shape.lineWidth === 0 ? 0 : this.widthOf(shape);
    context.beginPath();
    if (shape.shape === 'rect') this.traceRect(shape, width);
    else if (shape.shape === 'circle') this.traceCircle(shape);
    else this.tracePoints(shape.points, width);
    context.closePath();
    if (fill !== undefined || stroke === undefined) {
      const colour = palette.of(fill, USUAL_FILLS[shape.shape]);
      context.fillStyle = colour;
      context.fill();
      if (width === 0 && palette.isLost(colour)) this.stroke(palette.of('faint'), pixelRatio);
    }
    if (width > 0) this.stroke(palette.of(stroke), width);
  }

  private line(shape: Of<'line'>): void {
    const width = this.widthOf(shape);
    this.context.beginPath();
    this.tracePoints(shape.points, width);
    this.stroke(this.palette.of(shape.stroke ?? shape.fill), width);
  }

  private stroke(colour: string, width: number): void {
    const { context, palette } = this;
    if (palette.isLost(colour)) {
      context.strokeStyle = palette.of('faint');
      context.lineWidth = width + 2 * Math.round(this.pixelRatio);
      context.stroke();
    }
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.stroke();
  }

  private text({ x, y, text, size, fill, stroke }: Of<'text'>): void {
    const { context, scale, scene, palette, pixelRatio } = this;
    const pixels = size === undefined ? TEXT_SIZE * pixelRatio : size * this.pixelsPerUnit;
    if (pixels < 1) return;
    const colour = palette.of(fill ?? stroke);
    const usualRim = palette.isLost(colour) ? 'muted' : undefined;
    const rim = fill === undefined ? usualRim : (stroke ?? usualRim);
    context.font = `500 ${pixels.toFixed(2)}px ${palette.token('font')}`;
    const centre = this.at(x, y);
    const place = {
      x: keptWithin(scene.width * scale, centre.x, context.measureText(text).width + pixels / 2),
      y: keptWithin(scene.height * scale, centre.y, 1.25 * pixels),
    };
    if (rim !== undefined) {
      context.strokeStyle = palette.of(rim);
      context.lineWidth = pixels / 5;
      context.strokeText(text, place.x, place.y);
    }
    context.fillStyle = colour;
    context.fillText(text, place.x, place.y);
  }

  /** On whole pixels, so that the cells of a grid neither overlap nor leave a seam. */
  private traceRect({ x, y, width, height }: Of<'rect'>, strokeWidth: number): void {
    const [a, b] = [this.at(x, y), this.at(x + width, y + height)];
    const span = (from: number, to: number, length: number): [number, number] => {
      const start = snapped(Math.min(from, to), strokeWidth);
      const end = snapped(Math.max(from, to), strokeWidth);
      return [start, Math.max(end - start, length > 0 ? 1 : 0)];
    };
    const [[left, across], [top, down]] = [span(a.x, b.x, width), span(a.y, b.y, height)];
    this.context.rect(left, top, across, down);
  }

  private traceCircle({ x, y, radius }: Of<'circle'>): void {
    const centre = this.at(x, y);
    const least = radius > 0 ? LEAST_RADIUS * this.pixelRatio : 0;
    const pixels = Math.max(least, radius * this.pixelsPerUnit);
    this.context.arc(centre.x, centre.y, pixels, 0, 2 * Math.PI);
  }

  /** Only upright and level sides are moved onto pixels, since that would make a curve wobble. */
  private tracePoints(points: Of<'line'>['points'], strokeWidth: number): void {
    for (const [index, point] of points.entries()) {
      const neighbours = [points.at(index - 1), points[(index + 1) % points.length]];
      const placed = (axis: 0 | 1, pixels: number): number =>
        neighbours.some((other) => other?.[axis] === point[axis])
          ? snapped(pixels, strokeWidth)
          : pixels;
      const { x, y } = this.at(...point);
      this.context.lineTo(placed(0, x), placed(1, y));
    }
  }
}

/**
 * Moves a text whose centre is in view just far enough in to be read. No view could allow for it
 * beforehand, since one with no `size` covers more of the plane as the pane shrinks.
 */
function keptWithin(room: number, centre: number, length: number): number {
  if (centre < 0 || centre > room || length > room) return centre;
  return Math.max(length / 2, Math.min(room - length / 2, centre));
}

/** The nearest place at which a stroke of this width covers whole pixels. */
function snapped(pixels: number, strokeWidth: number): number {
  const half = (strokeWidth % 2) / 2;
  // Two cells work out their shared edge with different rounding errors.
  return Math.round(pixels - half + 1e-6) + half;
}
