import type { Point } from '#core/grid/drawing';
import type { Frame, ReplayMap, SurvivorFrame } from '#core/worlds/left4sim/replay/frame';
import type { Sight } from '#core/worlds/left4sim/replay/sight';

import { Brush, union } from '../../panes/world/brush';
import type { Layer, Viewing } from '../../panes/world/view';
import { type ColourName, GLYPHS, mapColoursOf } from './glyphs';

export const LAYERS: readonly Layer[] = [
  { id: 'sight', label: 'Field of view', shownAtFirst: true },
  { id: 'known', label: 'Known cells', shownAtFirst: true },
  { id: 'boundary', label: 'Boundary', shownAtFirst: false },
  { id: 'remembered', label: 'Remembered items', shownAtFirst: false },
  { id: 'stimulus', label: 'Stimulus heat map', shownAtFirst: false },
  { id: 'route', label: 'Planned route', shownAtFirst: false },
  { id: 'trail', label: 'Trail', shownAtFirst: false },
  { id: 'target', label: 'Current target', shownAtFirst: true },
];

const SMALLEST_RULED_CELL = 6;
const SMALLEST_LETTERED_CELL = 9;
/** In CSS pixels, so that its facing shows however small the cells are. */
const SMALLEST_SURVIVOR = 8;
/** The strength of field at which the heat map is half as dark as it gets. */
const HALF_HEAT = 4;

function drawGround(brush: Brush<ColourName>, map: ReplayMap): void {
  const { colours, scale } = brush;
  brush.cover(colours('floor'), colours('edge'));
  if (scale >= SMALLEST_RULED_CELL) brush.rule(colours('grid'));
  for (const { kind, fill, letterColour } of mapColoursOf(map).obstacles) {
    const holds = (cell: number): boolean => map.terrain[cell] === kind;
    brush.shade(fill, holds);
    if (letterColour && scale >= SMALLEST_LETTERED_CELL)
      brush.letter(letterColour, kind.symbol, holds);
  }
}

function drawDoors(brush: Brush<ColourName>, { entrances, exits }: ReplayMap): void {
  for (const entrance of entrances) brush.stamp(GLYPHS.entrance, entrance);
  for (const exit of exits) brush.stamp(GLYPHS.exit, exit);
}

export function drawMap(context: CanvasRenderingContext2D, scale: number, map: ReplayMap): void {
  const brush = new Brush(context, scale, map, mapColoursOf(map).colours);
  drawGround(brush, map);
  drawDoors(brush, map);
}

function drawKnowledge(
  brush: Brush<ColourName>,
  viewers: readonly SurvivorFrame[],
  layers: Viewing['layers'],
): void {
  const { colours } = brush;
  const visible = union(viewers.map((viewer) => viewer.visible));
  if (layers.has('known')) {
    const known = union(viewers.map((viewer) => viewer.known));
    brush.shade(colours('unknown'), (cell) => known[cell] === 0 && visible[cell] === 0);
  }
  if (layers.has('sight')) brush.shade(colours('sight'), (cell) => visible[cell] === 1);
  for (const { boundary, remembered } of viewers) {
    if (layers.has('boundary')) for (const cell of boundary) brush.stamp(GLYPHS.boundary, cell);
    if (layers.has('remembered'))
      for (const item of remembered) brush.stamp(GLYPHS.remembered, item);
  }
}

function drawIntent(
  brush: Brush<ColourName>,
  survivor: SurvivorFrame,
  layers: Viewing['layers'],
): void {
  const { trail, route, action } = survivor;
  const colour = brush.colours('survivor');
  if (layers.has('trail')) brush.line(`${colour}66`, trail, 0.3);
  if (layers.has('route')) brush.line(colour, [survivor, ...route], 0.18, 0.35);
  if (layers.has('target') && action?.target) brush.stamp(GLYPHS.target, action.target);
}

function drawStrikes(
  brush: Brush<ColourName>,
  { shots, bites }: Pick<Frame, 'shots' | 'bites'>,
): void {
  for (const { from, to, hit } of shots) {
    brush.line(brush.colours('ammo'), [from, to], 0.25, hit ? 0 : 0.3);
    if (hit) brush.stamp(GLYPHS.shot, to);
  }
  for (const { to } of bites) brush.stamp(GLYPHS.bite, to);
}

export function drawFrame(
  context: CanvasRenderingContext2D,
  scale: number,
  map: ReplayMap,
  frame: Frame,
  { layers, agent }: Viewing,
): void {
  const brush = new Brush(context, scale, map, mapColoursOf(map).colours);
  const { colours } = brush;
  const { survivors } = frame;
  const viewers = survivors.filter((_, index) => agent === undefined || index === agent);

  drawGround(brush, map);
  drawKnowledge(brush, viewers, layers);
  if (layers.has('stimulus'))
    brush.tint(colours('heat'), frame.stimulus, (field) => (0.8 * field) / (field + HALF_HEAT));
  drawDoors(brush, map);
  for (const viewer of viewers) drawIntent(brush, viewer, layers);
  for (const item of frame.items) brush.stamp(GLYPHS[item.kind], item);
  for (const zombie of frame.zombies) brush.stamp(GLYPHS.zombie, zombie);
  drawStrikes(brush, frame);
  for (const [index, survivor] of survivors.entries()) {
    if (survivor.status === 'died' || survivor.status === 'suicide')
      brush.stamp(GLYPHS.fallen, survivor, 0, SMALLEST_SURVIVOR);
    else brush.stamp(GLYPHS.survivor, survivor, survivor.facing, SMALLEST_SURVIVOR);
    if (survivors.length > 1) brush.label(colours('survivor'), String(index + 1), survivor);
  }
}

export function drawSight(
  context: CanvasRenderingContext2D,
  scale: number,
  sight: Sight,
  pointed: Point | undefined,
): void {
  const { map, known, visible, me } = sight;
  const brush = new Brush(context, scale, map, mapColoursOf(map).colours);
  const { colours } = brush;
  drawGround(brush, map);
  brush.shade(colours('fog'), (cell) => known[cell] === 0);
  brush.shade(colours('sight'), (cell) => visible[cell] === 1);
  drawDoors(brush, map);
  for (const item of sight.items) brush.stamp(GLYPHS[item.kind], item);
  for (const zombie of sight.zombies) brush.stamp(GLYPHS.zombie, zombie);
  context.globalAlpha = 0.35;
  if (sight.lastEnemy) brush.stamp(GLYPHS.zombie, sight.lastEnemy);
  context.globalAlpha = 1;
  drawStrikes(brush, sight);
  for (const ally of sight.allies) {
    brush.stamp(GLYPHS.ally, ally, 0, SMALLEST_SURVIVOR);
    brush.label(colours('survivor'), String(ally.index + 1), ally);
  }
  brush.stamp(GLYPHS.survivor, me, me.facing, SMALLEST_SURVIVOR);
  if (pointed) brush.stamp(GLYPHS.target, pointed);
}
