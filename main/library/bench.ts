import { assertSeed, assertWhole } from '#core/analysis/episodes';
import { parseForBench, startTicking } from '#core/bench/ticking';
import { InputError } from '#core/errors';
import { LIMITS } from '#core/limits';
import { readLog as read } from '#core/monitor/log';

import { summaryOf } from '../service/monitor/log-summary';
import { assertKnown, assertString, documentOf, filesHere, type Tree } from './trees.js';

type Value = string | number | boolean;

export interface TickOptions {
  /** How many. It is 10 unless given. */
  readonly ticks?: number;
  /** Each leaf's answers to successive calls, round and round, such as `'RRS'` or `[80, 60]`. */
  readonly stub?: Readonly<Record<string, Value | readonly Value[]>>;
  /** The first values of vars. */
  readonly set?: Readonly<Record<string, Value>>;
  /** The time between ticks, in seconds. */
  readonly period?: number;
  /** Which of a team's trees, from 1. */
  readonly member?: number;
  /** The ID of one of an XML file's trees. */
  readonly tree?: string;
  readonly seed?: number;
}

export interface Ticked {
  readonly ticks: readonly {
    readonly status: string;
    /** Each as `name:answer`. */
    readonly calls: readonly string[];
    readonly blackboard: Readonly<Record<string, unknown>>;
  }[];
  readonly assumptions: readonly string[];
}

/** As `espalier log --json` prints it. */
export interface LogSummary {
  readonly tree: string;
  readonly start: string;
  readonly seconds: number;
  readonly transitions: number;
  readonly cutShort: boolean;
  readonly nodes: readonly (Readonly<Record<'name' | 'type' | 'subtree', string>> &
    Readonly<Record<'uid' | 'successes' | 'failures' | 'halts' | 'seconds', number>>)[];
}

/** Ticks a tree against stubs, as `espalier tick` does. Given by its path, it needs no world for the leaves that have stubs. */
export function tick(tree: Tree | string, options: TickOptions = {}): Ticked {
  assertKnown(options, ['ticks', 'stub', 'set', 'period', 'member', 'tree', 'seed']);
  const { ticks = 10, seed = 1, member = 1, period = 0 } = options;
  assertWhole('The number of ticks', ticks, 1, LIMITS.ticks);
  assertWhole('The member', member, 1, LIMITS.team);
  assertSeed(seed);
  if (!(Number.isFinite(period) && period >= 0))
    throw new InputError('period takes a time in seconds, such as 0.1.');
  const pairs = (given: TickOptions['stub'] = {}): [string, string][] =>
    Object.entries(given).map(([name, value]) => [name, String(value)]);
  const choices = { ...options, ticks, seed, stub: pairs(options.stub), set: pairs(options.set) };
  const files = filesHere();
  const source = typeof tree === 'string' ? files.read(tree, 'tree') : documentOf(tree).source;
  const ticking = startTicking(parseForBench(source, choices, files.readUsed), choices);
  return { ticks: Array.from(ticking.ticks, ({ row }) => row), assumptions: ticking.assumptions };
}

/** Summarises a BehaviorTree.CPP program's `.btlog`. */
export function readLog(path: string): LogSummary {
  assertString(path, 'readLog takes a path');
  return summaryOf(read(path, filesHere().readBytes(path, 'log')));
}
