import { getOrInsert } from '#core/collections';
import { required } from '#core/errors';
import { TickError } from '#core/tasks/task';
import type { AgentDriver } from '#core/worlds/agents/driver';
import { isOwnType } from '#core/worlds/agents/values';
import type { AgentMethod } from '#core/worlds/own/answers';
import { Checkpoint } from '#core/worlds/own/checkpoint';
import type { Team } from '#core/worlds/own/episode';

import type { Caller, RemoteAgents, Reply, TaskCall } from './remote-agent';
import { type Thresholds, thresholdsOf } from './thresholds';

/** A team's trees as a finite state machine, which a program can play with no message for each turn. */
export interface StateTable {
  /** The calls and the ends of turns, as the protocol has them. Each names only rows before it. */
  readonly rows: readonly object[];
  /** The row at which a turn begins, by state. */
  readonly states: readonly number[];
  /** The first state of each tree. */
  readonly starts: readonly number[];
  /** A program has given an answer that it has no row for, and is likely to again. */
  hasGaps: boolean;
}

/** A search meets thousands of trees, so giving up on one must cost less than a few of its episodes. */
const MOST_TICKS = 600;

interface Call {
  readonly heading: { name: string; arguments: readonly unknown[]; task: TaskCall | undefined };
  /** An example of each kind of answer that the tree can tell apart, by the protocol's name for it. */
  readonly answers: readonly (readonly [kind: string, example: unknown])[];
  readonly details?: { edges: readonly number[] } | { keep: number };
}

interface State {
  readonly checkpoint: Checkpoint;
  readonly now: number;
}

class TooLarge extends Error {}

/** Nothing, for trees that have too many states or ways through a turn. */
export function tabulate(team: Team, agents: RemoteAgents): StateTable | undefined {
  const thresholds = thresholdsOf(team.roots);
  try {
    return thresholds && new Tabulator(thresholds, team.vocabulary.turnMs).tableOf(team, agents);
  } catch (error) {
    if (error instanceof TooLarge) return undefined;
    throw error;
  }
}

/** Ticks the trees themselves on every sequence of answers, so the table cannot differ from them. */
class Tabulator implements Caller {
  readonly readings = undefined;
  steps: unknown[] = [];
  private readonly rows = new Map<string, number>();
  private readonly states: State[] = [];
  private readonly numbers = new Map<AgentDriver, Map<string, number>>();
  private ticks = 0;
  /** Which answer each call of this tick gets. Those past its end get their first. */
  private choices: readonly number[] = [];
  private calls: Call[] = [];

  constructor(
    private readonly thresholds: Thresholds,
    private readonly turnMs: number,
  ) {}

  tableOf(team: Team, agents: RemoteAgents): StateTable {
    const drivers = team.seat(agents.agentsFor(this, team.roots, true), 0);
    const starts = drivers.map((driver) => this.stateOf(new Checkpoint(driver), 0));
    const states: number[] = [];
    // More are found as these are ticked.
    for (const state of this.states) states.push(this.rowFrom(state, []));
    const rows = Array.from(this.rows.keys(), (row) => JSON.parse(row) as object);
    return { rows, states, starts, hasGaps: false };
  }

  call(method: AgentMethod, given: readonly unknown[], task?: TaskCall): Reply {
    const order = this.calls.length;
    const heading = { name: method.name, arguments: given, task };
    const call = { heading, ...answersOf(method, order, this.thresholds) };
    if (this.calls.push(call) > MOST_TICKS) throw new TooLarge();
    return { value: required(call.answers[this.choices[order] ?? 0])[1] };
  }

  /** The row that follows these answers in a turn, or -1 where the tick ends in an error. */
  private rowFrom(state: State, choices: readonly number[]): number {
    let row = this.tick(state, choices);
    const { calls } = this;
    for (let order = calls.length - 1; order >= choices.length; order--) {
      const { heading, answers, details } = required(calls[order]);
      const before = Array.from({ length: order }, (_, at) => choices[at] ?? 0);
      const cases = answers.map(
        ([kind], choice) =>
          [kind, choice ? this.rowFrom(state, [...before, choice]) : row] as const,
      );
      const next = Object.fromEntries(cases.filter(([, each]) => each >= 0));
      row = this.rowOf({ ...heading, ...details, next });
    }
    return row;
  }

  /** Gives the row of the turn's first step, or else of its end. */
  private tick({ checkpoint, now }: State, choices: readonly number[]): number {
    if (++this.ticks > MOST_TICKS) throw new TooLarge();
    [this.choices, this.calls, this.steps] = [choices, [], []];
    checkpoint.restore();
    try {
      checkpoint.driver.play(now);
    } catch (error) {
      if (error instanceof TickError) return -1;
      throw error;
    }
    return this.steps.reduceRight<number>(
      (any, step) => {
        const [name, ...given] = Array.isArray(step) ? (step as unknown[]) : [step];
        return this.rowOf({ name, arguments: given, next: { any } });
      },
      this.rowOf({ state: this.stateOf(checkpoint, now + this.turnMs) }),
    );
  }

  /** The number of the state that a checkpoint's driver is now in. */
  private stateOf(some: Checkpoint, now: number): number {
    const key = some.keyAt(now);
    if (key === undefined) throw new TooLarge();
    const numbers = getOrInsert(this.numbers, some.driver, () => new Map<string, number>());
    return getOrInsert(numbers, key, () => {
      const checkpoint = new Checkpoint(some.driver);
      checkpoint.save();
      return this.states.push({ checkpoint, now }) - 1;
    });
  }

  private rowOf(row: object): number {
    return getOrInsert(this.rows, JSON.stringify(row), () => this.rows.size);
  }
}

const named = (...values: unknown[]): [string, unknown][] =>
  values.map((value) => [String(value), value]);

/** Those that the vocabulary allows. */
function answersOf(
  { role, fn, name }: AgentMethod,
  order: number,
  thresholds: Thresholds,
): Omit<Call, 'heading'> {
  if (role === 'halt') return { answers: [['any', null]] };
  if (role === 'can') return { answers: named(true, false, null) };
  if (role === 'task')
    return { answers: named('RUNNING', 'SUCCESS', ...(fn.canBeMissing ? ['FAILURE'] : [])) };
  const missing = fn.canBeMissing ? named(null) : [];
  if (isOwnType(fn.type))
    return { answers: [['any', { id: order }], ...missing], details: { keep: order } };
  const edges = thresholds.get(name);
  if (!edges) return { answers: [...named(true, false), ...missing] };
  const bands = [...edges, Infinity].map((top, band): [string, number] => [String(band), top]);
  return { answers: [...bands, ...missing], details: { edges } };
}
