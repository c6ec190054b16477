import { useEffect, useState } from 'react';

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const TURNS_PER_SECOND = 12;
const NO_STOPS: readonly number[] = [];

/** The turn that each playback last showed, by its key. It outlasts the player. */
const bookmarks = new WeakMap<object, number>();

export interface Playback {
  readonly turn: number;
  readonly lastTurn: number;
  readonly playing: boolean;
  readonly speed: number;
  readonly setSpeed: (speed: number) => void;
  /** Pauses at a turn. */
  readonly seek: (turn: number) => void;
  readonly toggle: () => void;
}

/**
 * Plays from turn 0, or waits at `pausedAt`, at first and again whenever `key` changes. It pauses on
 * reaching any of `stops`. A playback that was left, for another tab or workspace, waits where it was.
 */
export function usePlayback(
  key: object,
  lastTurn: number,
  stops = NO_STOPS,
  pausedAt?: number,
): Playback {
  const waitsAt = bookmarks.get(key) ?? pausedAt;
  const opening = { key, time: waitsAt ?? 0, playing: waitsAt === undefined };
  const [speed, setSpeed] = useState(1);
  // `time` may lie past the end of an episode that an edit has shortened, and returns if it is undone.
  const [state, setState] = useState(opening);
  if (state.key !== key) setState(opening);
  const turn = Math.min(lastTurn, state.time);
  const playing = state.playing && turn < lastTurn;

  useEffect(() => void bookmarks.set(state.key, state.time), [state]);
  useEffect(() => {
    if (!playing) return undefined;
    const advance = (turns: number): void =>
      setState((old) => {
        const stop = stops.find((each) => each > old.time) ?? lastTurn;
        const time = Math.min(stop, old.time + turns);
        return old.playing ? { ...old, time, playing: time < stop } : old;
      });
    let before = performance.now();
    let owed = 0;
    let request = requestAnimationFrame(function tick(now) {
      // A window that was hidden carries on from where it was, rather than leaping ahead.
      owed += (Math.max(0, Math.min(now - before, 250)) * TURNS_PER_SECOND * speed) / 1000;
      before = now;
      if (owed >= 1) advance(Math.floor(owed));
      owed %= 1;
      request = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(request);
  }, [playing, speed, lastTurn, stops]);

  return {
    turn,
    lastTurn,
    playing,
    speed,
    setSpeed,
    seek: (to) => setState({ key, time: Math.max(0, Math.min(lastTurn, to)), playing: false }),
    toggle: () => setState({ key, time: turn < lastTurn ? turn : 0, playing: !playing }),
  };
}
