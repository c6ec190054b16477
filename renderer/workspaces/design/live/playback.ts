import { useLayoutEffect, useRef } from 'react';

import type { LiveRecording } from '#core/live/recording';

import type { Playback } from '../../../panes/replay/Player';
import { useLive } from '../../../state/live/store';

const goLive = (): void => useLive.setState({ pause: undefined });

/** Follows the latest turn, until the user or one of `stops` pauses the view. The game never waits. */
export function useLivePlayback(
  shown: LiveRecording | undefined,
  stops: readonly number[] | undefined,
): Playback {
  const { pause, recording: latest } = useLive();
  const { firstTurn = 0, lastTurn = 0 } = shown ?? {};
  const turn = pause?.turn ?? lastTurn;

  const seen = useRef(latest);
  useLayoutEffect(() => {
    const before = seen.current;
    seen.current = latest;
    if (pause || !latest) return;
    const from = before?.recorder === latest.recorder ? before.lastTurn : 0;
    const stop = stops?.find((each) => each > from);
    if (stop !== undefined) useLive.setState({ pause: { recording: latest, turn: stop } });
  }, [latest, pause, stops]);

  // A step past the end of a pause goes into what has been recorded since.
  const hasMore =
    latest?.recorder === shown?.recorder &&
    latest !== undefined &&
    latest.firstTurn <= lastTurn &&
    latest.lastTurn > lastTurn;
  const seek = (to: number): void => {
    const recording = hasMore && to > lastTurn ? latest : shown;
    if (!recording) return;
    const kept = Math.max(recording.firstTurn, Math.min(recording.lastTurn, to));
    useLive.setState({ pause: { recording, turn: kept } });
  };
  return {
    turn,
    firstTurn,
    lastTurn: hasMore && turn === lastTurn ? lastTurn + 1 : lastTurn,
    playing: !pause,
    seek,
    toggle: pause ? goLive : () => seek(turn),
  };
}
