import { getOrInsert } from '../../collections';
import { required } from '../../errors';
import type { Node } from '../../language/program/node';
import type { Program } from '../../language/program/program';
import { atOnce, type Steps } from '../../steps';
import { type Blackboard, type Entry, namedEntriesOf } from '../../tasks/blackboard';
import { TickError } from '../../tasks/task';
import type { Value } from '../../tasks/values';
import type { Decision, TracedValue } from '../../tracing/decision';
import { TickRecorder } from '../../tracing/recorder';
import {
  isLongReplay,
  type Trace,
  type Traceable,
  type VarHistory,
  type VarValue,
} from '../../tracing/trace';
import type { Probe } from './compiler';
import type { Actor } from './evaluator';
import { notingTurns, watching } from './probes';
import { type Describer, tracedValueOf, tracing } from './tracing';

/** An episode that has begun, with a probe on its trees. */
export interface Playing {
  playTurn(): void;
}

/** Plays, and gives the error of a tick if that stopped it. */
export function faultIn(play: () => unknown): TickError | undefined {
  try {
    play();
    return undefined;
  } catch (error) {
    if (error instanceof TickError) return error;
    throw error;
  }
}

/** Plays an episode to its end, and gives each tree's latest decision after each turn. */
export function* decisionsIn<Me extends Actor>(
  program: Program,
  describe: Describer<Me>,
  begin: (probe: Probe<Me>) => Playing & { readonly isOver: boolean },
): Generator<readonly (Decision | undefined)[]> {
  const latest: (Decision | undefined)[] = program.trees.map(() => undefined);
  const episode = begin(
    tracing(program, describe, { onDecision: (_me, made, member) => (latest[member] = made) }),
  );
  while (!episode.isOver) {
    episode.playTurn();
    yield [...latest];
  }
}

/** Notes each change of one agent's `var`s. */
class VarRecorder {
  private readonly changes = new Map<Entry, { turns: number[]; values: VarValue[] }>();
  /** Equal values share one record, which also makes them quick to compare. */
  private readonly known = new Map<string, TracedValue>();

  constructor(
    private readonly board: Blackboard,
    private readonly describe: Describer<never>,
    turn: () => number,
  ) {
    board.onWrite = (entry, before) => {
      const { turns, values } = this.historyOf(entry, before);
      const value = this.valueOf(entry.value);
      if (Object.is(value, values.at(-1))) return;
      turns.push(turn());
      values.push(value);
    };
  }

  finish(): VarHistory[] {
    return namedEntriesOf(this.board).map(([name, entry]) => ({
      name,
      ...this.historyOf(entry, entry.value),
    }));
  }

  private historyOf(
    entry: Entry,
    first: Value | undefined,
  ): { turns: number[]; values: VarValue[] } {
    return getOrInsert(this.changes, entry, () => ({ turns: [0], values: [this.valueOf(first)] }));
  }

  private valueOf(value: Value | undefined): VarValue {
    if (typeof value === 'number' || typeof value === 'bigint') return Number(value);
    const traced = tracedValueOf(value, this.describe);
    return getOrInsert(this.known, `${traced.kind} ${traced.text}`, () => traced);
  }
}

/** A replay whose first questions each play the whole episode again. */
export interface Preparable {
  /** Does that work beforehand, a turn at a time. */
  readonly preparing: () => Steps<void>;
}

/** Looks into an episode by playing it again up to `lastTurn`, each time with another probe. */
export function traceable<Me extends Actor>(
  program: Program,
  describe: Describer<Me>,
  lastTurn: number,
  begin: (probe: Probe<Me>) => Playing,
  /** Whatever else the replay has to prepare. */
  ...others: readonly (() => Steps<unknown>)[]
): Omit<Traceable, 'fault'> & Preparable {
  function* record(): Steps<Trace[]> {
    let turn = 0;
    const ticks: TickRecorder[] = [];
    const probe = tracing(program, describe, {
      isWanted: () => false,
      onTick: (member, at, evaluation) => required(ticks[member]).add(at, evaluation),
    });
    for (const places of probe.places) ticks.push(new TickRecorder(places));
    const vars: (VarRecorder | undefined)[] = [];
    const episode = begin({
      ...probe,
      observe(root, board) {
        vars[probe.trees.indexOf(root)] = new VarRecorder(board, describe, () => turn);
      },
    });
    yield;
    for (turn = 1; turn <= lastTurn; turn++) yield episode.playTurn();
    return ticks.map((each, member) => ({
      lastTurn,
      ...each.finish(),
      vars: vars[member]?.finish() ?? [],
    }));
  }
  function* findingTurnsRunning(nodes: ReadonlySet<Node>): Steps<number[]> {
    const turns = new Set<number>();
    const episode = begin(watching<Me>(program, notingTurns(nodes, turns)));
    for (let turn = 1; turn <= lastTurn; turn++) yield episode.playTurn();
    return [...turns];
  }
  let traces: Trace[] | undefined;
  return {
    lastTurn,
    isLong: isLongReplay(program, lastTurn),
    traces: () => (traces ??= atOnce(record())),
    *preparing() {
      traces ??= yield* record();
      for (const steps of others) yield* steps();
    },
    turnsRunning: (nodes) => atOnce(findingTurnsRunning(nodes)),
    findingTurnsRunning,
  };
}
