import { useLayoutEffect, useRef } from 'react';

import type { Playback } from '../../../panes/replay/Player';

/** The latest turns of something that runs on. Those of one `recorder` follow on from each other. */
interface Growing {
  readonly recorder: object;
  readonly firstTurn: number;
  readonly lastTurn: number;
}

interface Followed<Recording> {
  readonly recording?: Recording;
  readonly pause?: { readonly recording: Recording; readonly turn: number };
}

/** Follows the latest turn, until the user or one of `stops` pauses the view. The game never waits. */
export function useLivePlayback<Recording extends Growing>(
  { pause, recording: latest }: Followed<Recording>,
  setState: (change: Pick<Followed<Recording>, 'pause'>) => void,
  stops: readonly number[] | undefined,
): Playback {
  const shown = pause?.recording ?? latest;
  const { firstTurn = 0, lastTurn = 0 } = shown ?? {};
  const turn = pause?.turn ?? lastTurn;

  const seen = useRef(latest);
  useLayoutEffect(() => {
    const before = seen.current;
    seen.current = latest;
    if (pause || !latest) return;
    const from = before?.recorder === latest.recorder ? before.lastTurn : 0;
    const stop = stops?.find((each) => each > from);
    if (stop !== undefined) setState({ pause: { recording: latest, turn: stop } });
  }, [latest, pause, stops, setState]);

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
    setState({ pause: { recording, turn: kept } });
  };
  return {
    turn,
    firstTurn,
    lastTurn: hasMore && turn === lastTurn ? lastTurn + 1 : lastTurn,
    playing: !pause,
    seek,
    toggle: pause ? () => setState({ pause: undefined }) : () => seek(turn),
  };
}
