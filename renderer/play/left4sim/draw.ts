import type { Point } from '#core/tracing/decision';
import type { Sight } from '#core/worlds/left4sim/replay/sight';

import { Brush } from '../../replay/brush';
import { drawDoors, drawGround, drawStrikes, SMALLEST_SURVIVOR } from '../../replay/left4sim/draw';
import { GLYPHS } from '../../replay/left4sim/glyphs';
import { primitiveSetOf } from '../../replay/left4sim/palette';

export function drawSight(
  context: CanvasRenderingContext2D,
  scale: number,
  sight: Sight,
  pointed: Point | undefined,
): void {
  const { map, known, visible, me } = sight;
  const brush = new Brush(context, scale, map, primitiveSetOf(map).inks);
  const { inks } = brush;
  drawGround(brush, map);
  brush.shade(inks('fog'), (cell) => known[cell] === 0);
  brush.shade(inks('sight'), (cell) => visible[cell] === 1);
  drawDoors(brush, map);
  for (const item of sight.items) brush.stamp(GLYPHS[item.kind], item);
  for (const zombie of sight.zombies) brush.stamp(GLYPHS.zombie, zombie);
  context.globalAlpha = 0.35;
  if (sight.lastEnemy) brush.stamp(GLYPHS.zombie, sight.lastEnemy);
  context.globalAlpha = 1;
  drawStrikes(brush, sight);
  for (const ally of sight.allies) {
    brush.stamp(GLYPHS.ally, ally, 0, SMALLEST_SURVIVOR);
    brush.label(inks('survivor'), String(ally.index + 1), ally);
  }
  brush.stamp(GLYPHS.survivor, me, me.facing, SMALLEST_SURVIVOR);
  if (pointed) brush.stamp(GLYPHS.target, pointed);
}
