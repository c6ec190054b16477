import { required } from '#core/errors';
import type { Point } from '#core/tracing/decision';
import type { Figure, Footage } from '#core/worlds/arena/replay/footage';

import type { Scene } from '../../replay/arena/painter';

function between(from: Figure, to: Figure, share: number): Figure {
  const swing = ((to.aim - from.aim + 540) % 360) - 180;
  return {
    ...from,
    x: from.x + (to.x - from.x) * share,
    y: from.y + (to.y - from.y) * share,
    aim: from.aim + swing * share,
  };
}

/**
 * A clip at a `time` in turns. Players glide between frames, or the camera would jolt. The two
 * who are judged look alike, and bystanders are grey and nameless.
 */
export function contextAt(footage: Footage, time: number, names: readonly string[]): Scene {
  const { map, frames, shots, falls } = footage;
  const turn = Math.floor(time);
  const { players, spots } = required(frames[turn]);
  return {
    map,
    turn,
    shots,
    falls,
    costumes: players.map((_, player) => {
      const name = names[player];
      return { name: name ?? '', ink: name ? 'seat-1' : 'wall', isHollow: !name };
    }),
    figures: players.map((figure, player) => {
      const next = frames[turn + 1]?.players[player];
      return figure && next ? between(figure, next, time - turn) : figure;
    }),
    spots: footage.spots.map((spot, index) => ({ ...spot, readiness: spots[index] ?? 0 })),
    cellAt: (player, at) => frames[at]?.players[player] ?? undefined,
  };
}

/** Where the camera looks. It waits where the followed player fell, or will arrive. */
export function focusOf({ frames }: Footage, { turn, figures }: Scene): Point {
  const path = frames.map(({ players }) => players[0]);
  return (
    figures[0] ?? path.slice(0, turn).findLast(Boolean) ?? path.find(Boolean) ?? { x: 0, y: 0 }
  );
}
