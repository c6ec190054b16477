import { useEffect, useMemo, useState } from 'react';

import type { Node } from '#core/language/program/node';
import { isLong, type Traceable } from '#core/tracing/trace';

import { inSlices } from '../../ui/time-slicing';
import { attempt } from '../../ui/toasts';

type Turns = readonly number[];

const NO_TURNS: Turns = [];

/** The turns on which any of these nodes runs. A long episode is played again in slices, and a short one at once. */
export async function findTurnsRunning(
  replay: Traceable,
  nodes: ReadonlySet<Node>,
  signal?: AbortSignal,
): Promise<Turns | undefined> {
  const steps = isLong(replay) && replay.findingTurnsRunning?.(nodes);
  return steps ? inSlices(steps, signal) : replay.turnsRunning(nodes);
}

/** As `findTurnsRunning`. It gives nothing while a long episode is being played again. */
export function useTurnsRunning(
  replay: Traceable | undefined,
  nodes: ReadonlySet<Node>,
): Turns | undefined {
  const question = useMemo(() => {
    if (!replay || nodes.size === 0) return { turns: NO_TURNS };
    return isLong(replay) && replay.findingTurnsRunning
      ? { replay }
      : { turns: replay.turnsRunning(nodes) };
  }, [replay, nodes]);
  const [answer, setAnswer] = useState<{ question: object; turns: Turns | undefined }>();
  useEffect(() => {
    const { replay: long } = question;
    if (!long) return undefined;
    const stop = new AbortController();
    attempt(async () => {
      const turns = await findTurnsRunning(long, nodes, stop.signal);
      if (turns) setAnswer({ question, turns });
    });
    return () => stop.abort();
  }, [question, nodes]);
  return answer?.question === question ? answer.turns : question.turns;
}
