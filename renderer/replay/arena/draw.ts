import { figureOf, readinessOf } from '#core/worlds/arena/replay/footage';
import type { Frame, PlayerFrame, Replay } from '#core/worlds/arena/replay/replay';

import { union } from '../brush';
import type { Layer, Viewing } from '../film';
import { inkOfSeat } from './inks';
import { Painter, type Scene } from './painter';

export const LAYERS: readonly Layer[] = [
  { id: 'sight', label: 'Field of view', shownAtFirst: true },
  { id: 'arena.known', label: 'Known cells', shownAtFirst: false },
  { id: 'noticed', label: 'Where others were last noticed', shownAtFirst: false },
  { id: 'route', label: 'Planned route', shownAtFirst: false },
  { id: 'arena.trail', label: 'Trail', shownAtFirst: true },
  { id: 'names', label: 'Names and life', shownAtFirst: true },
];

function sceneOf(replay: Replay, { turn, players, spots }: Frame): Scene {
  const { settings, names, team, shots, events } = replay;
  return {
    map: settings.map,
    turn,
    costumes: names.map((name, seat) => ({ name, ink: inkOfSeat(seat), isHollow: seat >= team })),
    figures: players.map((player) => (player.isAlive ? figureOf(player, settings) : null)),
    spots: spots.map((spot) => ({ ...spot, readiness: readinessOf(spot, settings) })),
    shots,
    falls: events.filter((event) => event.kind === 'frag'),
    cellAt: (seat, at) => replay.cellAt(seat, at),
  };
}

function drawKnowledge(
  { brush }: Painter,
  viewers: readonly PlayerFrame[],
  layers: Viewing['layers'],
): void {
  const visible = union(viewers.map((viewer) => viewer.visible));
  if (layers.has('arena.known')) {
    const known = union(viewers.map((viewer) => viewer.known));
    brush.shade(brush.inks('unknown'), (cell) => known[cell] === 0 && visible[cell] === 0);
  }
  if (layers.has('sight')) brush.shade(brush.inks('sight'), (cell) => visible[cell] === 1);
}

function drawIntent(
  painter: Painter,
  seat: number,
  me: PlayerFrame,
  layers: Viewing['layers'],
): void {
  const { brush } = painter;
  if (layers.has('route')) brush.line(brush.inks(inkOfSeat(seat)), [me, ...me.route], 0.16, 0.3);
  if (!layers.has('noticed')) return;
  for (const [other, cell] of me.noticed.entries())
    if (cell) painter.circle(inkOfSeat(other), cell, 0.85);
}

export function drawFrame(
  context: CanvasRenderingContext2D,
  scale: number,
  replay: Replay,
  frame: Frame,
  { layers, agent }: Viewing,
): void {
  const painter = new Painter(context, scale, sceneOf(replay, frame));
  const viewers = frame.players.filter((_, seat) =>
    agent === undefined ? seat < replay.team : seat === agent,
  );
  drawKnowledge(painter, viewers, layers);
  if (layers.has('arena.trail')) painter.trails();
  painter.pickups();
  for (const [seat, me] of frame.players.entries())
    if (me.isAlive && viewers.includes(me)) drawIntent(painter, seat, me, layers);
  painter.action();
  if (layers.has('names')) painter.captions();
}
