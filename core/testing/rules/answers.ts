import { Bench, type StubCall } from '../../bench/bench';
import { required } from '../../errors';
import { type Node, walk } from '../../language/program/node';
import type { Program } from '../../language/program/program';
import { isBehaviourType } from '../../language/vocabulary/vocabulary';
import { deriveSeed, Random } from '../../random';
import { namedEntriesOf } from '../../tasks/blackboard';
import { RUNNING, type Task } from '../../tasks/task';
import { plainValueOf, type Value } from '../../tasks/values';
import type { Act } from '../../tracing/acts';
import { unfold } from '../../tracing/unfold';
import { counted, grouped } from '../../wording';
import type { Probe } from '../../worlds/controllers/compiler';
import type { Actor } from '../../worlds/controllers/evaluator';
import { faultIn } from '../../worlds/controllers/recording';
import {
  type Check,
  type CheckOptions,
  memberFor,
  nearestMember,
  type Subject,
  type TestHost,
} from '../checking';
import { evaluating, expressionIn } from '../expressions';
import type { Rule } from '../format';
import { Pattern } from '../patterns';
import { actsText } from '../pins';
import { resolvedChanges, type Ticker, tickerFor } from '../recordings';
import { changesText } from '../write';
import { type Change, drawChange, type Input, inputsOf } from './inputs';
import { breachText, idleText, RuleMonitor } from './monitor';
import { type Script, shrunk } from './shrink';

const QUICK_SHARE = 0.02;
/** How often a try goes on from where an earlier one first got the tree into some state. */
const RESUMING_SHARE = 0.75;
const MOST_STATES = 100_000;
/** A try changes each input on a tick with one of these chances, since timers need calm and races need change. */
const TEMPOS = [0.05, 0.2, 0.5, 1];

/** A rule, with its names looked up. */
interface Terms {
  readonly rule: Rule;
  readonly when: Node | undefined;
  readonly pattern: Pattern;
  readonly fixed: readonly Change[];
}

interface Breach {
  /** Up to the tick that breaks the rule. */
  readonly script: Script;
  readonly act: Act | undefined;
}

function actOf({ name, node, given = {} }: StubCall): Act {
  const values = Object.entries(given).map(([port, value]) => [port, String(value)] as const);
  return { name, node, origins: [node], values: Object.fromEntries(values) };
}

/** Ticks one tree under script after script, and watches the rule. */
class Trials {
  applied = 0;
  ticks = 0;
  /** The first that stopped a script. Answers are made up, so that may be no fault of the tree's. */
  error: string | undefined;
  readonly program: Program;
  private readonly next: Ticker;
  private readonly probe: Probe<Actor>;
  private readonly values = new Map<Node, Value | undefined>();
  private root: Task | undefined;

  constructor(
    tree: Program,
    private readonly terms: Terms,
    private readonly onReached: CheckOptions['onReached'],
  ) {
    const expressions = [...(terms.when ? [terms.when] : []), ...terms.pattern.expressions];
    this.program = evaluating(tree, expressions);
    this.next = tickerFor(this.program);
    const unfolded = unfold(this.program);
    this.probe = {
      trees: unfolded.trees,
      wrap: (node, evaluate, vars) => {
        const watched = unfolded.originsOf(node).find((origin) => expressions.includes(origin));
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
    const { rule, when, pattern, fixed } = this.terms;
    const bench = new Bench(this.program, { periodMs: rule.periodMs, probe: this.probe });
    const monitor = new RuleMonitor(rule);
    const running = new Map<Node, Act>();
    let breach: Breach | undefined;
    const error = faultIn(() => {
      for (const [index, changes] of script.entries()) {
        const acts = actsAfter(
          this.next(bench, index === 0 ? [...fixed, ...changes] : changes).calls,
          running,
        );
        this.ticks++;
        this.onReached?.(acts.flatMap(({ origins }) => origins));
        const match = acts.find((act) => pattern.matches(act, (node) => this.textOf(node)));
        const isBroken = monitor.isBrokenBy(
          !when || this.values.get(when) === true,
          match !== undefined,
        );
        if (monitor.applies) this.applied++;
        if (isBroken)
          return (breach = { script: script.slice(0, index + 1), act: match ?? acts[0] });
        onState?.(`${monitor.state} ${stateOf(required(this.root), bench)}`, index + 1);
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

/** Random scripts, most of which go on from one that reached a new state, so that progress is never lost. */
async function search(
  trials: Trials,
  inputs: readonly Input[],
  rule: Rule,
  tries: number,
  host: TestHost,
): Promise<{ breach?: Breach; tried: number }> {
  const seen = new Set<string>();
  const starts: Script[] = [];
  for (let tried = 0; tried < tries; tried++) {
    await host.pause();
    const random = new Random(deriveSeed(rule.seed, tried));
    // The later of two, since the newest states have been tried least.
    const at = Math.max(random.below(starts.length), random.below(starts.length));
    const script = [...((random.chance(RESUMING_SHARE) && starts[at]) || [])];
    const tempo = random.pick(TEMPOS);
    const first = script.length;
    while (script.length < rule.ticks) {
      const chance = script.length === first ? Math.max(tempo, 0.5) : tempo;
      const changed = inputs.filter(
        ({ isNeeded }) => random.chance(chance) || (isNeeded && script.length === 0),
      );
      script.push(changed.map((input) => drawChange(input, random)));
    }
    const breach = trials.breachIn(script, (state, ticks) => {
      if (ticks < rule.ticks && seen.size < MOST_STATES && seen.size < seen.add(state).size)
        starts.push(script.slice(0, ticks));
    });
    if (breach) return { breach, tried: tried + 1 };
  }
  return { tried: tries };
}

function scriptText(script: Script): string {
  const ticks = script.flatMap((changes, index) =>
    changes.length > 0 ? `${changesText(changes).join(' ')} on tick ${index + 1}` : [],
  );
  return ticks.length > 0 ? `It takes ${ticks.join(', ')}.` : 'It takes no other answers.';
}

/** Searches the leaves' answers for ticks that break a rule, and shrinks what it finds. */
export function answersCheck(rule: Rule, own: Subject, host: TestHost): Check {
  const ownMember = memberFor(own, rule.tree);
  const terms: Terms = {
    rule,
    when: rule.when && expressionIn(own.benched, rule.when.text, 'condition'),
    pattern: new Pattern(own.benched, rule.pattern),
    fixed: resolvedChanges(own.benched, ownMember, rule.fixed),
  };
  const steady = new Set<string>();
  for (const expression of [terms.when ?? [], terms.pattern.expressions].flat())
    walk(expression, (node) => node.kind === 'call' && steady.add(node.fn.name));

  return async (subject, { isQuick, onReached }) => {
    const { benched } = subject;
    const member = nearestMember(benched, ownMember);
    const trials = new Trials(
      { ...benched, trees: benched.trees.slice(member, member + 1) },
      terms,
      onReached,
    );
    const inputs = inputsOf(trials.program, steady).filter(
      ({ of, name }) => !terms.fixed.some((each) => each.of === of && each.name === name),
    );
    const tries = Math.ceil((isQuick ? QUICK_SHARE : 1) * rule.tries);
    const { breach, tried } = await search(trials, inputs, rule, tries, host);
    const searched = `${counted(tried, 'try', 'tries')} of ${counted(rule.ticks, 'tick')}`;
    if (!breach) {
      const stopped = trials.error ? ` Some tries stopped early: ${trials.error}` : '';
      if (trials.applied === 0 && !isQuick)
        return { passed: false, message: idleText(rule, searched) + stopped };
      const applied = `The rule applied on ${grouped(trials.applied)} of ${counted(trials.ticks, 'tick')}.`;
      return {
        passed: true,
        message: `No counter-example was found in ${searched}. ${applied}${stopped}`,
      };
    }
    // A run only needs to know that its tree fails.
    const script =
      subject !== own
        ? breach.script
        : await shrunk(breach.script, inputs, async (candidate) => {
            await host.pause();
            return trials.breachIn(candidate)?.script;
          });
    const { act } = required(trials.breachIn(script));
    const changes = script.flatMap((each, index) =>
      [...(index === 0 ? terms.fixed : []), ...each].map((change) => ({
        ...change,
        tick: index + 1,
      })),
    );
    const turn = script.length;
    return {
      passed: false,
      message: `On tick ${grouped(turn)} it ${breachText(rule, actsText(act ? [act] : []), 'tick')}. ${scriptText(script)} This was found in ${searched}.`,
      moment: {
        inputs: { ticks: turn, periodMs: rule.periodMs, member, changes },
        turn,
        nodes: act?.origins ?? [],
      },
    };
  };
}
