import { Bench, type StubCall } from '../../bench/bench';
import { getOrInsert } from '../../collections';
import { required } from '../../errors';
import { type Node, walk } from '../../language/program/node';
import type { Program } from '../../language/program/program';
import { isBehaviourType } from '../../language/vocabulary/vocabulary';
import { isXmlWorld } from '../../language/xml/library';
import { namedEntriesOf } from '../../tasks/blackboard';
import { RUNNING, type Task } from '../../tasks/task';
import { plainValueOf, type Value } from '../../tasks/values';
import { type Act, WAIT } from '../../tracing/acts';
import { unfold } from '../../tracing/unfold';
import type { Probe } from '../../worlds/controllers/compiler';
import type { Actor } from '../../worlds/controllers/evaluator';
import { faultIn } from '../../worlds/controllers/recording';
import type { CheckOptions } from '../checking';
import { evaluating } from '../expressions';
import type { Rule } from '../format';
import type { Pattern } from '../patterns';
import type { Ticker } from '../recordings';
import type { Change } from './inputs';
import { RuleMonitor } from './monitor';
import type { Script } from './shrink';

/** A rule, with its names looked up. */
export interface Terms {
  readonly rule: Rule;
  readonly when: Node | undefined;
  readonly pattern: Pattern;
  /** The condition and the pattern's arguments, which are worked out on every tick. */
  readonly asked: readonly Node[];
  readonly fixed: readonly Change[];
  readonly next: Ticker;
}

export interface Breach {
  /** Up to the tick that breaks the rule. */
  readonly script: Script;
  /** Those of each tick. */
  readonly calls: readonly (readonly StubCall[])[];
  readonly act: Act | undefined;
  /** The act is a later step of the plan from the tick before. */
  readonly isLeftOver: boolean;
}

const WAITING: Act = { name: WAIT, node: undefined, origins: [], values: {} };

function actOf({ name, node, given = {} }: StubCall): Act {
  const values = Object.entries(given).map(([port, value]) => [port, String(value)] as const);
  return { name, node, origins: [node], values: Object.fromEntries(values) };
}

/** Ticks one tree under script after script, and watches the rule. */
export class Trials {
  applied = 0;
  ticks = 0;
  /** The first that stopped a script. Answers are made up, so that may be no fault of the tree's. */
  error: string | undefined;
  readonly program: Program;
  /** In a world, each step of its plans takes a turn, whereas the bench takes them all in one tick. */
  private readonly takesSteps: boolean;
  private readonly probe: Probe<Actor>;
  private readonly values = new Map<Node, Value | undefined>();
  private root: Task | undefined;

  constructor(
    tree: Program,
    private readonly terms: Terms,
    private readonly periodMs: number | undefined,
    private readonly onReached: CheckOptions['onReached'],
  ) {
    this.program = evaluating(tree, terms.asked);
    this.takesSteps = tree.trees[0]?.type === 'action' && !tree.vocabulary.instantPlans;
    const unfolded = unfold(this.program);
    this.probe = {
      trees: unfolded.trees,
      wrap: (node, evaluate, vars) => {
        const watched = unfolded.placeOf
          .get(node)
          ?.origins.find((origin) => terms.asked.includes(origin));
        if (!watched) return evaluate;
        const codec = vars.codecOf(node.type);
        return (me) => {
          const number = evaluate(me);
          this.values.set(watched, codec.decode(me, number));
          return number;
        };
      },
      attach: ({ root }) => (this.root = root),
    };
  }

  /** `onState` is told of all that the tree and the rule remember after each tick. */
  breachIn(script: Script, onState?: (state: string, ticks: number) => void): Breach | undefined {
    const { rule, when, pattern, fixed, next } = this.terms;
    const idle = isXmlWorld(this.program.vocabulary.world) ? [] : [WAITING];
    const bench = new Bench(this.program, { periodMs: this.periodMs, probe: this.probe });
    const monitor = new RuleMonitor(rule);
    const running = new Map<Node, Act>();
    let breach: Breach | undefined;
    const error = faultIn(() => {
      let leftOver: Act[] = [];
      const made: (readonly StubCall[])[] = [];
      for (const [index, changes] of script.entries()) {
        const { calls } = next(bench, index === 0 ? [...fixed, ...changes] : changes);
        if (!areConsistent(calls)) return undefined;
        made.push(calls);
        const acts = actsAfter(calls, running);
        this.onReached?.(acts.flatMap(({ origins }) => origins));
        // The world may change as soon as a plan has begun, so its later steps meet the next tick's answers.
        const turns = leftOver.map((step) => [step]);
        leftOver = this.takesSteps ? acts.splice(1) : [];
        turns.push(acts.length > 0 ? acts : idle);
        for (const done of turns) {
          this.ticks++;
          const match = done.find((act) => pattern.matches(act, (node) => this.textOf(node)));
          const isBroken = monitor.isBrokenBy(
            !when || this.values.get(when) === true,
            match !== undefined,
          );
          if (monitor.applies) this.applied++;
          if (!isBroken) continue;
          const isLeftOver = done !== turns.at(-1);
          return (breach = {
            script: script.slice(0, index + 1),
            calls: made,
            act: match ?? done[0],
            isLeftOver,
          });
        }
        onState?.(
          `${monitor.state} ${leftOver.length} ${stateOf(required(this.root), bench)}`,
          index + 1,
        );
      }
      return undefined;
    });
    this.error ??= error?.message;
    return breach;
  }

  private textOf(expression: Node): string | undefined {
    const value = this.values.get(expression);
    return value === undefined ? undefined : String(plainValueOf(value));
  }
}

/** Within a tick, a world gives one answer to one question. */
function areConsistent(calls: readonly StubCall[]): boolean {
  const answers = new Map<string, string>();
  return calls.every(
    ({ node, name, given, answer }) =>
      !given ||
      isBehaviourType(node.type) ||
      getOrInsert(answers, name + JSON.stringify(given), () => answer) === answer,
  );
}

/** What a tick's calls did, with whatever an earlier one started that has not been halted since. */
function actsAfter(calls: readonly StubCall[], running: Map<Node, Act>): Act[] {
  const ended: Act[] = [];
  for (const call of calls) {
    const { node, answer } = call;
    if (!isBehaviourType(node.type)) continue;
    if (answer === 'R') running.set(node, actOf(call));
    else running.delete(node);
    // An action that fails was never carried out, whereas a task has been ticked.
    if (answer === 'S' || (answer === 'F' && node.type === 'task')) ended.push(actOf(call));
  }
  return [...ended, ...running.values()];
}

function stateOf(root: Task, { board }: Bench): string {
  let state = '';
  walk(
    root,
    ({ status, place, count }) =>
      (state += status === RUNNING || place || count ? `${status}:${place}:${count},` : ','),
  );
  for (const [, { value }] of namedEntriesOf(board))
    state += ` ${value === undefined ? '?' : plainValueOf(value)}`;
  return state;
}
