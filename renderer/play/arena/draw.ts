import type { Point } from '#core/tracing/decision';
import { type Figure, figureOf, readinessOf } from '#core/worlds/arena/replay/footage';
import { type Sight, UNSEEN } from '#core/worlds/arena/replay/sight';
import { MAP_SYMBOLS, type Settings } from '#core/worlds/arena/scenario/settings';

import { inkOfSeat } from '../../replay/arena/inks';
import { Painter, type Scene } from '../../replay/arena/painter';

/** The ring where somebody was last noticed fades over this many turns. */
const NOTICED_FOR = 50;

/** What the player knows now, and knew on the turns before. The latest is last. */
export type Memory = readonly [...Sight[], Sight];

export const latestIn = (memory: Memory): Sight => memory.at(-1) ?? memory[0];

function figureIn({ me, seen }: Sight, seat: number, settings: Settings): Figure | null {
  const other = seen.find((each) => each.seat === seat);
  if (other) return figureOf({ ...other, shield: 0 }, settings);
  return seat === 0 && me.isAlive ? figureOf(me, settings) : null;
}

function sceneOf(memory: Memory, names: readonly string[], settings: Settings): Scene {
  const now = latestIn(memory);
  const cellAt = (seat: number, turn: number): Point | undefined => {
    const sight = memory[turn - memory[0].turn];
    return (sight && figureIn(sight, seat, settings)) ?? undefined;
  };
  return {
    map: now.map,
    turn: now.turn,
    costumes: names.map((name, seat) => ({ name, ink: inkOfSeat(seat), isHollow: seat > 0 })),
    figures: names.map((_, seat) => figureIn(now, seat, settings)),
    spots: now.spots.map((spot) => ({ ...spot, readiness: readinessOf(spot, settings) })),
    shots: memory.flatMap(({ shots }) => shots),
    falls: memory.flatMap(({ turn, fallen }) =>
      fallen.flatMap((victim) => {
        const cell = cellAt(victim, turn - 1);
        return cell ? { turn, victim, cell } : [];
      }),
    ),
    cellAt,
  };
}

export function drawSight(
  context: CanvasRenderingContext2D,
  scale: number,
  memory: Memory,
  names: readonly string[],
  settings: Settings,
): void {
  const { map, me, noticed } = latestIn(memory);
  const painter = new Painter(context, scale, sceneOf(memory, names, settings));
  const { brush } = painter;
  const cells = map.join('');
  brush.shade(brush.inks('fog'), (cell) => cells[cell] === UNSEEN);
  // Beside fog, a wall needs more weight than in a replay.
  brush.shade(`${brush.inks('wall')}66`, (cell) => cells[cell] === MAP_SYMBOLS.wall);
  if (me.isAlive) brush.shade(brush.inks('sight'), (cell) => me.visible[cell] === 1);
  painter.pickups();
  if (me.isAlive) brush.line(brush.inks(inkOfSeat(0)), [me, ...me.route], 0.12, 0.3);
  for (const { seat, turnsAgo, ...cell } of noticed) {
    context.globalAlpha = Math.max(0.25, 1 - turnsAgo / NOTICED_FOR);
    painter.circle(inkOfSeat(seat), cell, 0.6);
  }
  context.globalAlpha = 1;
  painter.action();
  painter.captions();
}
