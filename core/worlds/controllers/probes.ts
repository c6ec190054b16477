import { getOrInsert } from '../../collections';
import type { Node } from '../../language/program/node';
import type { Program } from '../../language/program/program';
import { isBehaviourType } from '../../language/vocabulary/vocabulary';
import { RUNNING, SUCCESS, type Task } from '../../tasks/task';
import type { Profile } from '../../tracing/profile';
import { unfold, writtenNodes } from '../../tracing/unfold';
import type { Probe } from './compiler';
import { type Actor, MISSING, TRUE } from './evaluator';

export type ListenerFor<Me> = (origins: readonly Node[]) => ((me: Me) => void) | undefined;

/** Has a node tell its listener, if it has one, each time that it is evaluated or starts as a task. */
export function watching<Me>(program: Program, listenerFor: ListenerFor<Me>): Probe<Me> {
  const { trees, placeOf } = unfold(program);
  const listeners = new Map<Node, (me: Me) => void>();
  for (const { node, origins } of placeOf.values()) {
    const listener = listenerFor(origins);
    if (listener) listeners.set(node, listener);
  }
  return {
    trees,
    wrap(node, evaluate) {
      const listener = listeners.get(node);
      if (!listener) return evaluate;
      return (me) => {
        listener(me);
        return evaluate(me);
      };
    },
    attach({ clock }, _board, agent) {
      clock.listener = {
        entered({ node, runningSince }) {
          // Any other node is evaluated as it starts.
          const isTask = node.type === 'task' || node.kind === 'off';
          if (isTask && runningSince === 0) listeners.get(node)?.(agent());
        },
        left() {},
        halted() {},
      };
    },
  };
}

/** Adds to `turns` each turn on which one of these written nodes runs. */
export function notingTurns(nodes: ReadonlySet<Node>, turns: Set<number>): ListenerFor<Actor> {
  const note = (me: Actor): void => void turns.add(me.episode.turn);
  return (origins) => (origins.some((origin) => nodes.has(origin)) ? note : undefined);
}

/** Counts decisions for each written node. A `define` may run several times in one, which counts once. */
class DecisionCounts {
  readonly counts: number[];
  private readonly latest: Float64Array;

  constructor(nodes: number) {
    this.counts = Array.from({ length: nodes }, () => 0);
    this.latest = new Float64Array(nodes);
  }

  add(numbers: readonly number[], decision: number): void {
    for (const number of numbers) {
      if (this.latest[number] !== decision) this.counts[number]!++;
      this.latest[number] = decision;
    }
  }
}

function isSuccess(type: string, value: number): boolean {
  if (isBehaviourType(type) || type === 'condition') return value === TRUE;
  return type === 'number' ? !Number.isNaN(value) : value !== MISSING;
}

/** Counts, for each of a program's `writtenNodes`, the decisions in which it is tried and succeeds. */
export function counting<Me extends Actor>(
  program: Program,
): { probe: Probe<Me> } & Pick<Profile, 'runs' | 'successes'> {
  const numbers = new Map(writtenNodes(program).map((node, number) => [node, number]));
  const [tries, successes] = [new DecisionCounts(numbers.size), new DecisionCounts(numbers.size)];
  const unfolded = unfold(program);
  const roots = new Set(unfolded.trees);
  const known = new Map<Node, number[]>();
  const numbersOf = (node: Node): number[] =>
    getOrInsert(
      known,
      node,
      () =>
        unfolded.placeOf.get(node)?.origins.flatMap((origin) => numbers.get(origin) ?? []) ?? [],
    );
  let decision = 0;
  const probe: Probe<Me> = {
    trees: unfolded.trees,
    wrap(node, evaluate) {
      const counted = numbersOf(node);
      const isRoot = roots.has(node);
      return (me) => {
        if (isRoot) decision++;
        tries.add(counted, decision);
        const value = evaluate(me);
        if (isSuccess(node.type, value)) successes.add(counted, decision);
        return value;
      };
    },
    attach({ clock }, _board, agent) {
      let turn = 0;
      const resumed = new Set<Task>();
      clock.listener = {
        entered(task) {
          const { node, runningSince } = task;
          if (runningSince > 0) resumed.add(task);
          else resumed.delete(task);
          // The two ticks that a turn can have are one decision. Ticks count from 1 in each episode.
          const now = agent().episode.turn;
          if (now !== turn || (clock.ticks === 1 && clock.visits === 1)) decision++;
          turn = now;
          tries.add(numbersOf(node), decision);
        },
        left(task, status) {
          // Finishing costs no turn, and a run has been counted on each turn that it did take.
          if (status === RUNNING || (status === SUCCESS && !resumed.has(task)))
            successes.add(numbersOf(task.node), decision);
        },
        halted() {},
      };
    },
  };
  return { probe, runs: tries.counts, successes: successes.counts };
}
