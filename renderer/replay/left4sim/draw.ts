import type { Frame, ObstacleKind, Point, ReplayMap } from '#core/worlds/left4sim/replay';

import { token } from '../../shell/theme';
import { currentInks, type Glyph, GLYPHS, type Inks } from './glyphs';

/** A scenario's own kinds of obstacle look like the built-in one that they most resemble. */
export function lookOf({ name, blocksMovement }: ObstacleKind): 'wall' | 'mud' | 'water' {
  if (blocksMovement) return 'wall';
  return name === 'water' ? 'water' : 'mud';
}

const SMALLEST_RULED_CELL = 6;

export function drawFrame(
  context: CanvasRenderingContext2D,
  scale: number,
  map: ReplayMap,
  frame: Frame,
): void {
  const inks = currentInks();
  const edge = (cells: number): number => Math.round(cells * scale);
  /** On whole pixels, so that neighbouring cells neither overlap nor leave a seam. */
  const shade = (ink: string, holds: (cell: number) => boolean): void => {
    context.beginPath();
    for (let cell = 0; cell < map.terrain.length; cell++) {
      if (!holds(cell)) continue;
      const [x, y] = [cell % map.width, Math.floor(cell / map.width)];
      context.rect(edge(x), edge(y), edge(x + 1) - edge(x), edge(y + 1) - edge(y));
    }
    context.fillStyle = ink;
    context.fill();
  };
  const stamp = (glyph: Glyph, { x, y }: Point, facing = 0): void => {
    context.save();
    context.translate((x + 0.5) * scale, (y + 0.5) * scale);
    context.scale(scale, scale);
    context.rotate((facing * Math.PI) / 4);
    glyph(context, inks);
    context.restore();
  };

  context.fillStyle = inks('floor');
  context.fillRect(0, 0, edge(map.width), edge(map.height));
  if (scale >= SMALLEST_RULED_CELL) {
    context.fillStyle = inks('grid');
    for (let x = 1; x < map.width; x++) context.fillRect(edge(x), 0, 1, edge(map.height));
    for (let y = 1; y < map.height; y++) context.fillRect(0, edge(y), edge(map.width), 1);
  }
  const looks = map.terrain.map((kind) => kind && lookOf(kind));
  for (const look of ['mud', 'water', 'wall'] as const)
    shade(inks(look), (cell) => looks[cell] === look);
  const { survivors } = frame;
  shade(inks('unknown'), (cell) =>
    survivors.every(({ known, visible }) => !known[cell] && !visible[cell]),
  );
  shade(inks('sight'), (cell) => survivors.some(({ visible }) => visible[cell] === 1));

  for (const entrance of map.entrances) stamp(GLYPHS.entrance, entrance);
  for (const exit of map.exits) stamp(GLYPHS.exit, exit);
  for (const item of frame.items) stamp(GLYPHS[item.kind], item);
  for (const zombie of frame.zombies) stamp(GLYPHS.zombie, zombie);

  context.lineWidth = Math.max(1.5, scale / 5);
  for (const { from, to, hit } of frame.shots) {
    context.beginPath();
    context.moveTo((from.x + 0.5) * scale, (from.y + 0.5) * scale);
    context.lineTo((to.x + 0.5) * scale, (to.y + 0.5) * scale);
    context.setLineDash(hit ? [] : [scale / 3]);
    context.strokeStyle = inks('survivor');
    context.stroke();
  }
  context.setLineDash([]);
  for (const { to } of frame.bites) {
    context.beginPath();
    context.arc((to.x + 0.5) * scale, (to.y + 0.5) * scale, scale * 1.15, 0, 2 * Math.PI);
    context.strokeStyle = inks('zombie');
    context.stroke();
  }
  for (const survivor of survivors) {
    if (survivor.status === 'died' || survivor.status === 'suicide') stamp(GLYPHS.fallen, survivor);
    else stamp(GLYPHS.survivor, survivor, survivor.facing);
  }
  if (survivors.length > 1) numberSurvivors(context, scale, survivors, inks);
}

/** Each number stands beside its survivor, at a size that can be read however small the cells are. */
function numberSurvivors(
  context: CanvasRenderingContext2D,
  scale: number,
  survivors: readonly Point[],
  inks: Inks,
): void {
  const size = 10 * devicePixelRatio;
  context.font = `700 ${size}px ${token('font')}`;
  context.lineWidth = size / 4;
  context.lineJoin = 'round';
  context.strokeStyle = inks('floor');
  context.fillStyle = inks('survivor');
  for (const [index, { x, y }] of survivors.entries()) {
    const left = Math.min((x + 1.3) * scale, context.canvas.width - size);
    const baseline = Math.max(y * scale, size);
    context.strokeText(String(index + 1), left, baseline);
    context.fillText(String(index + 1), left, baseline);
  }
}
