import { useEffect, useMemo, useState } from 'react';

import type { Node } from '#core/language/program/node';
import type { Traceable } from '#core/tracing/trace';

import { inSlices } from '../../ui/time-slicing';
import { attempt } from '../../ui/toasts';

type Turns = readonly number[];

const NO_TURNS: Turns = [];

/** The turns on which any of these nodes runs. A long episode is played again in slices, and a short one at once. */
async function findTurnsRunning(
  replay: Traceable,
  nodes: ReadonlySet<Node>,
  signal?: AbortSignal,
): Promise<Turns | undefined> {
  const steps = replay.isLong && replay.findingTurnsRunning?.(nodes);
  return steps ? inSlices(steps, signal) : replay.turnsRunning(nodes);
}

/** The search for a node's turns, which the jumps that are asked for meanwhile share. */
interface Search {
  readonly node: Node;
  readonly turns: Promise<Turns | undefined>;
  waiting: number;
  /** Where the jumps before those that still wait have led. */
  reached?: number;
}

const searches = new WeakMap<Traceable, Search>();

/** The nearest turn before or after this one on which a node runs, and whether it runs on any. */
export async function findRun(
  replay: Traceable,
  node: Node,
  turn: number,
  way: 'earlier' | 'later',
): Promise<{ found: number | undefined; everRuns: boolean }> {
  let search = searches.get(replay);
  if (search?.node !== node) {
    search = { node, turns: findTurnsRunning(replay, new Set([node])), waiting: 0 };
    // Only a recording is sure not to grow.
    if (replay.findingTurnsRunning) searches.set(replay, search);
  }
  search.waiting++;
  const turns = (await search.turns) ?? NO_TURNS;
  const from = search.reached ?? turn;
  const found =
    way === 'later' ? turns.find((each) => each > from) : turns.findLast((each) => each < from);
  search.reached = --search.waiting > 0 ? (found ?? from) : undefined;
  return { found, everRuns: turns.length > 0 };
}

/** As `findTurnsRunning`. It gives nothing while a long episode is being played again. */
export function useTurnsRunning(
  replay: Traceable | undefined,
  nodes: ReadonlySet<Node>,
): Turns | undefined {
  const question = useMemo(() => {
    if (!replay || nodes.size === 0) return { turns: NO_TURNS };
    return replay.isLong && replay.findingTurnsRunning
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
