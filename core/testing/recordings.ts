import { Bench, type BenchTick, type StubCall } from '../bench/bench';
import type { BenchChange, BenchInputs } from '../bench/inputs';
import { entriesNamed } from '../bench/keys';
import type { BenchReplay } from '../bench/replay';
import { type Answers, parseAnswers, parseValue, stubbedIn, stubNamed } from '../bench/stubs';
import { getOrInsert } from '../collections';
import { required } from '../errors';
import type { Program } from '../language/program/program';
import { type FunctionSpec, isBehaviourType } from '../language/vocabulary/vocabulary';
import { namedEntriesOf } from '../tasks/blackboard';
import { STATUS_NAMES, type TickError } from '../tasks/task';
import { counted, grouped } from '../wording';
import { faultIn } from '../worlds/controllers/recording';
import {
  type Check,
  memberFor,
  nearestMember,
  type Subject,
  type TestHost,
  type Verdict,
} from './checking';
import type { BenchRecording, ExpectedCall, ExpectedTick } from './format';
import { callText } from './write';

type Change = Omit<BenchChange, 'tick'>;

function leavesOf(program: Program, member: number | undefined): FunctionSpec[] {
  return stubbedIn(
    member === undefined ? program : { ...program, trees: program.trees.slice(member, member + 1) },
  );
}

/** Under the names that the tree has for them. It throws for a leaf or a var that is gone, or cannot take its text. */
export function resolvedChanges(
  program: Program,
  /** With none, any of the trees may have the leaves. */
  member: number | undefined,
  changes: readonly Change[],
): Change[] {
  if (changes.length === 0) return [];
  const leaves = leavesOf(program, member);
  const { board } = new Bench(program, { member });
  return changes.flatMap(({ of, name, text }): Change[] => {
    if (of === 'stub') {
      const fn = stubNamed(name, leaves);
      parseAnswers(text, fn);
      return [{ of, name: fn.name, text }];
    }
    const entries = entriesNamed(name, board);
    for (const entry of entries) parseValue(text, entry.type, entry.name);
    return namedEntriesOf(board).flatMap(([whole, entry]) =>
      entries.includes(entry) ? { of, name: whole, text } : [],
    );
  });
}

/** Which conditions a tree asks, and in what order, is no part of what it does. */
function deedsOf({ calls }: BenchTick): StubCall[] {
  return calls.filter(({ node }) => isBehaviourType(node.type));
}

function expectedOf({ name, answer, given = {} }: StubCall): ExpectedCall {
  const ports = Object.entries(given).map(([port, value]) => [port, String(value ?? '?')] as const);
  return { name, answer, ports: Object.fromEntries(ports) };
}

/** What the bench shows up to a tick, as what a test is to expect. */
export function ticksOf({ ticks, inputs }: BenchReplay, last: number): ExpectedTick[] {
  return ticks.slice(0, last).map((tick, index) => ({
    times: 1,
    status: STATUS_NAMES[tick.status],
    changes: inputs.changes.filter((change) => change.tick === index + 1),
    calls: deedsOf(tick).map(expectedOf),
  }));
}

function fits(made: ExpectedCall | undefined, wanted: ExpectedCall | undefined): boolean {
  return (
    made?.name.toLowerCase() === wanted?.name.toLowerCase() &&
    made?.answer === wanted?.answer &&
    Object.entries(wanted?.ports ?? {}).every(([port, value]) => made?.ports[port] === value)
  );
}

/** How a tick differs from what was expected, and the call at which it does. */
function differenceIn(
  tick: BenchTick,
  { status, calls }: ExpectedTick,
): { text: string; call?: StubCall } | undefined {
  const deeds = deedsOf(tick);
  const made = deeds.map(expectedOf);
  const places = calls ? [...(calls.length > made.length ? calls : made).keys()] : [];
  const at = places.find((place) => !fits(made[place], calls?.[place]));
  if (at !== undefined) {
    const [got, wanted] = [made[at], calls?.[at]].map((call) => call && callText(call));
    const text = !got
      ? `does not call ${wanted}`
      : wanted
        ? `calls ${got} in place of ${wanted}`
        : `also calls ${got}`;
    return { text, call: deeds[at] ?? tick.calls.at(-1) };
  }
  const actual = STATUS_NAMES[tick.status];
  return status && status !== actual
    ? { text: `gives ${actual} in place of ${status}`, call: tick.calls.at(-1) }
    : undefined;
}

/** Makes a bench's next tick, after some changes. */
export type Ticker = (bench: Bench, changes: readonly Change[]) => BenchTick;

/** For any number of benches of one program. A search gives the same few answers again and again. */
export function tickerFor(program: Program): Ticker {
  const leaves = stubbedIn(program);
  const parsed = new Map<string, Answers>();
  return (bench, changes) => {
    for (const { of, name, text } of changes) {
      if (of === 'stub')
        bench.stub(
          name,
          getOrInsert(parsed, `${name}=${text}`, () => parseAnswers(text, stubNamed(name, leaves))),
        );
      else
        for (const entry of entriesNamed(name, bench.board))
          entry.give(parseValue(text, entry.type, name));
    }
    return bench.tick();
  };
}

export function recordingCheck(recording: BenchRecording, own: Subject, host: TestHost): Check {
  const { periodMs } = recording;
  const ownMember = memberFor(own, recording.tree);
  const leaves = leavesOf(own.benched, ownMember);
  const expected = recording.ticks.flatMap((each) => {
    const changes = resolvedChanges(own.benched, ownMember, each.changes);
    // What was a task in XML may be a condition in its import.
    const calls = each.calls?.filter(({ name }) => isBehaviourType(stubNamed(name, leaves).type));
    return Array.from({ length: each.times }, (_, repeat) => ({
      ...each,
      calls,
      changes: repeat > 0 ? [] : changes,
    }));
  });
  const changes = expected.flatMap((each, index) =>
    each.changes.map((change) => ({ ...change, tick: index + 1 })),
  );

  return async ({ benched }, { onReached }) => {
    const member = nearestMember(benched, ownMember);
    const inputs: BenchInputs = { ticks: expected.length, periodMs, member, changes };
    const [bench, next] = [new Bench(benched, { periodMs, member }), tickerFor(benched)];
    for (const [index, wanted] of expected.entries()) {
      await host.pause();
      let tick: BenchTick | undefined;
      const error = faultIn(() => (tick = next(bench, wanted.changes)));
      const failure = (text: string, cause?: Pick<TickError, 'node'>): Verdict => ({
        passed: false,
        message: `On tick ${grouped(index + 1)} it ${text}`,
        moment: { inputs, turn: index + 1, nodes: cause ? [cause.node] : [] },
      });
      if (error) return failure(`stops with an error. ${error.message}`, error);
      onReached?.(deedsOf(required(tick)).map(({ node }) => node));
      const difference = differenceIn(required(tick), wanted);
      if (difference) return failure(`${difference.text}.`, difference.call);
    }
    const message = `${counted(expected.length, 'tick')} went as recorded.`;
    return { passed: true, message, moment: { inputs, turn: 1, nodes: [] } };
  };
}
