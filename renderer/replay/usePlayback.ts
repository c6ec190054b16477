import { useEffect, useState } from 'react';

export interface Playback {
  readonly turn: number;
  readonly playing: boolean;
  /** Pauses at a turn. */
  readonly seek: (turn: number) => void;
  readonly toggle: () => void;
}

/** Plays from turn 0 at first, and again whenever `take` changes. */
export function usePlayback(take: unknown, lastTurn: number, turnsPerSecond: number): Playback {
  const [state, setState] = useState({ take, time: 0, playing: true });
  if (state.take !== take) setState({ take, time: 0, playing: true });
  const turn = Math.min(lastTurn, Math.floor(state.time));
  const playing = state.playing && turn < lastTurn;

  useEffect(() => {
    if (!playing) return undefined;
    let before = performance.now();
    let owed = 0;
    let request = requestAnimationFrame(function tick(now) {
      // A window that was hidden carries on from where it was, rather than leaping ahead.
      owed += (Math.max(0, Math.min(now - before, 250)) * turnsPerSecond) / 1000;
      before = now;
      const turns = Math.floor(owed);
      owed -= turns;
      if (turns > 0) setState((old) => ({ ...old, time: Math.min(lastTurn, old.time + turns) }));
      request = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(request);
  }, [playing, turnsPerSecond, lastTurn]);

  return {
    turn,
    playing,
    seek: (to) => setState({ take, time: Math.max(0, Math.min(lastTurn, to)), playing: false }),
    toggle: () => setState({ take, time: turn < lastTurn ? turn : 0, playing: !playing }),
  };
}
