import { Pause, Play, RotateCcw } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';

import { type Footage, NEAR } from '#core/worlds/arena/replay/footage';
import { TURN_MS } from '#core/worlds/arena/scenario/settings';

import { Painter, sizeOf } from '../../replay/arena/painter';
import { Viewport } from '../../replay/Viewport';
import { contextAt, focusOf } from './scene';
import './ballot.css';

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

  const scene = contextAt(footage, time, names);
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
        following={focusOf(footage, scene)}
        isCentred
        leastCell={({ width, height }) => Math.min(width, height * ASPECT) / (2 * NEAR + 1)}
        draw={(context, scale) => {
          const painter = new Painter(context, scale, scene);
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
