import { Pause, Play, RotateCcw } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';

import { required } from '#core/errors';
import type { Point } from '#core/grid/drawing';
import { type Figure, type Footage, NEAR } from '#core/worlds/arena/replay/footage';
import { TURN_MS } from '#core/worlds/arena/scenario/settings';

import { Viewport } from '../../panes/world/Viewport';
import { Painter, sizeOf, type Snapshot } from './painter';
import './clip-player.css';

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
function snapshotAt(footage: Footage, time: number, names: readonly string[]): Snapshot {
  const { map, frames, shots, falls } = footage;
  const turn = Math.floor(time);
  const { players, spots } = required(frames[turn]);
  return {
    map,
    turn,
    shots,
    falls,
    appearances: players.map((_, player) => {
      const name = names[player];
      return { name: name ?? '', colour: name ? 'seat-1' : 'wall', isHollow: !name };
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
export function focusOf({ frames }: Footage, { turn, figures }: Snapshot): Point {
  const path = frames.map(({ players }) => players[0]);
  return (
    figures[0] ?? path.slice(0, turn).findLast(Boolean) ?? path.find(Boolean) ?? { x: 0, y: 0 }
  );
}

interface ClipPlayerProps {
  readonly footage: Footage;
  /** Of the followed player and the other. */
  readonly names: readonly [string, string];
}

/** The picture is at least this much wider than high, in cells, and no farther away than that needs. */
const ASPECT = 4 / 3;

const secondsText = (turns: number): string => ((turns * TURN_MS) / 1000).toFixed(0);

/** Plays a clip from its start, at the speed at which it was played. */
export function ClipPlayer({ footage, names }: ClipPlayerProps): ReactNode {
  const last = footage.frames.length - 1;
  const [time, setTime] = useState(0);
  const [isPaused, setPaused] = useState(false);
  const isOver = time >= last;
  const isPlaying = !isPaused && !isOver;

  useEffect(() => {
    if (!isPlaying) return undefined;
    let before: number | undefined;
    let request = requestAnimationFrame(function advance(now) {
      // No more than a turn at once, so that a hidden tab or a slow machine skips nothing.
      const turns = Math.min(1, (now - (before ?? now)) / TURN_MS);
      before = now;
      setTime((old) => Math.min(last, old + turns));
      request = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(request);
  }, [isPlaying, last]);

  const snapshot = snapshotAt(footage, time, names);
  const [Icon, action] = isOver
    ? [RotateCcw, 'Watch again']
    : isPlaying
      ? [Pause, 'Pause']
      : [Play, 'Play'];
  return (
    <div className="clip-player">
      <Viewport
        label={`${names[0]} and ${names[1]} in the arena`}
        map={sizeOf(footage)}
        following={focusOf(footage, snapshot)}
        isCentred
        leastCell={({ width, height }) => Math.min(width, height * ASPECT) / (2 * NEAR + 1)}
        draw={(context, scale) => {
          const painter = new Painter(context, scale, snapshot);
          painter.trails();
          painter.pickups();
          painter.action();
          painter.captions();
        }}
      />
      <div className="row">
        <button
          type="button"
          className="button"
          onClick={() => {
            setPaused(isPlaying);
            if (isOver) setTime(0);
          }}
        >
          <Icon /> {action}
        </button>
        <input
          className="grow"
          type="range"
          aria-label="Time in the clip"
          max={last}
          value={Math.floor(time)}
          onChange={({ target }) => {
            setPaused(true);
            setTime(target.valueAsNumber);
          }}
        />
        <span className="soft figure">
          {secondsText(time)} of {secondsText(last)} s
        </span>
      </div>
    </div>
  );
}
