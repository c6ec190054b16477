import { groupBy } from '../collections';
import { unlessRefused } from '../errors';
import type { Program } from '../language/program/program';
import type { FunctionSpec } from '../language/vocabulary/vocabulary';
import { type Entry, namedEntriesOf } from '../tasks/blackboard';
import { UnsetKeyError } from '../tasks/ports';
import { TickError } from '../tasks/task';
import type { Decision } from '../tracing/decision';
import type { Traceable } from '../tracing/trace';
import { grouped } from '../wording';
import type { Probe } from '../worlds/controllers/compiler';
import type { Actor } from '../worlds/controllers/evaluator';
import { faultIn, traceable } from '../worlds/controllers/recording';
import { type Describer, tracing } from '../worlds/controllers/tracing';
import { Bench, type BenchTick } from './bench';
import type { BenchChange, BenchInputs } from './inputs';
import { entriesNamed } from './keys';
import { parseAnswers, parseValue, stubbedIn } from './stubs';

/** Every tick that a tree makes under some inputs. Its turns are ticks. */
export interface BenchReplay extends Traceable {
  /** What can be given answers, and what can be given values. */
  readonly leaves: readonly FunctionSpec[];
  readonly vars: readonly Pick<Entry, 'name' | 'type'>[];
  /** The names of the keys that the tree needs and never sets, led by any for want of which a tick stopped. */
  readonly unset: readonly string[];
  /** What is taken for granted of the user's own code, as sentences. */
  readonly assumptions: readonly string[];
  /** Those that were given, but for changes that an edit has left with nothing to fit. */
  readonly inputs: BenchInputs;
  /** From the first. */
  readonly ticks: readonly BenchTick[];
  /** What each node gave on a tick. Tick 0 is the start, and has nothing. */
  decisionAt(tick: number): Decision | undefined;
}

/** With no world, one of its things is only a name. */
const describe: Describer<Actor> = ({ id }) => ({ kind: 'value', text: String(id) });

type Effect = (bench: Bench) => void;

/** What a change does, unless the tree has no such leaf or `var`, or that cannot take the text. */
function effectOf(
  { of, name, text }: BenchChange,
  { leaves, vars }: Pick<BenchReplay, 'leaves' | 'vars'>,
): Effect | undefined {
  return unlessRefused((): Effect | undefined => {
    if (of === 'stub') {
      const leaf = leaves.find((each) => each.name === name);
      const answers = leaf && parseAnswers(text, leaf);
      return answers && ((bench) => bench.stub(name, answers));
    }
    const entry = vars.find((each) => each.name === name);
    const value = entry && parseValue(text, entry.type, name);
    return entry && ((bench) => entriesNamed(name, bench.board)[0]?.give(value));
  });
}

/** Ticks a tree as far as its inputs say, or until a tick fails with an error. */
export function openBench(program: Program, given: BenchInputs): BenchReplay {
  const { periodMs } = given;
  const member = Math.min(given.member, program.trees.length - 1);
  const leaves = stubbedIn({ ...program, trees: program.trees.slice(member, member + 1) });
  const unticked = new Bench(program, { member });
  const vars = namedEntriesOf(unticked.board).map(([name, { type }]) => ({ name, type }));
  const fitting = given.changes.flatMap((change) => {
    const effect = effectOf(change, { leaves, vars });
    return effect ? [{ change, effect }] : [];
  });
  const byTick = groupBy(fitting, ({ change }) => change.tick);
  const begin = (probe?: Probe<Actor>): { bench: Bench; playTurn(): BenchTick } => {
    const bench = new Bench(program, { periodMs, member, probe });
    const playTurn = (): BenchTick => {
      for (const { effect } of byTick.get(bench.episode.turn + 1) ?? []) effect(bench);
      return bench.tick();
    };
    return { bench, playTurn };
  };

  const ticks: BenchTick[] = [];
  const whole = begin();
  const error = faultIn(() => {
    while (ticks.length < given.ticks) ticks.push(whole.playTurn());
  });

  const isUnset = error instanceof UnsetKeyError && !error.entry.isDeclared;
  const lacking = isUnset ? [whole.bench.keys.nameOf(error.entry)] : [];
  const unset = [...new Set([...lacking, ...unticked.keys.unset()])];
  const advice = isUnset ? ' If your program sets that key, give it a value below.' : '';
  for (const { effect } of byTick.get(1) ?? []) effect(unticked);

  let decision: Decision | undefined;
  const probe = tracing(program, describe, {
    onTick: (_member, turn, root) => (decision = { turn, root, ticks: [root] }),
  });
  let shown: ReturnType<typeof begin> | undefined;
  return {
    ...traceable(program, describe, ticks.length, begin),
    fault:
      error &&
      new TickError(error.node, `On tick ${grouped(ticks.length + 1)}: ${error.message}${advice}`),
    leaves,
    vars,
    unset,
    assumptions: unticked.assumptions(),
    inputs: { ...given, member, changes: fitting.map(({ change }) => change) },
    ticks,
    decisionAt(wanted) {
      const tick = Math.min(wanted, ticks.length);
      if (tick <= 0) return undefined;
      if (!shown || tick < shown.bench.episode.turn) shown = begin(probe);
      while (shown.bench.episode.turn < tick) shown.playTurn();
      return decision;
    },
  };
}
