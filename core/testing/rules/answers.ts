import { sum } from '../../analysis/moments';
import { required } from '../../errors';
import { walk } from '../../language/program/node';
import { distinctTrees } from '../../language/program/print';
import type { Program } from '../../language/program/program';
import { deriveSeed, Random } from '../../random';
import { counted, grouped } from '../../wording';
import {
  type Check,
  memberFor,
  nearestMember,
  type Subject,
  type TestHost,
  type Verdict,
} from '../checking';
import { evaluating, expressionIn } from '../expressions';
import type { Rule } from '../format';
import { Pattern } from '../patterns';
import { actsText } from '../pins';
import { resolvedChanges, tickerFor } from '../recordings';
import { changesText } from '../write';
import { drawChange, type Input, inputsOf, longestTimeIn } from './inputs';
import { breachText, idleText } from './monitor';
import { type Script, shrunk, unrolled } from './shrink';
import { type Breach, type Terms, Trials } from './trials';

const QUICK_SHARE = 0.02;
/** How often a try goes on from where an earlier one first got the tree into some state. */
const RESUMING_SHARE = 0.75;
const MOST_STATES = 100_000;
/** A try changes each input on a tick with one of these chances, since timers need calm and races need change. */
const TEMPOS = [0, 0.05, 0.2, 0.5, 1];
/** A tree's longest time must be able to run out this often in a try. */
const TIMES_IN_TRY = 4;

/** Random scripts, most of which go on from one that reached a new state, so that progress is never lost. */
async function search(
  trials: Trials,
  inputs: readonly Input[],
  rule: Rule,
  /** It makes the rule's own number unless the rule has applied by then. */
  least: number,
  host: TestHost,
): Promise<{ breach?: Breach; tried: number }> {
  /** The place among the `starts` of the shortest way to each state. */
  const seen = new Map<string, number>();
  const starts: Script[] = [];
  const uses: number[] = [];
  /** Of the newest start and a few others. A new one gets most tries until it has had its share. */
  const leastTried = (random: Random): Script => {
    if (starts.length === 0) return [];
    const drawn = [random.below(starts.length), random.below(starts.length), starts.length - 1];
    const at = required(drawn.toSorted((a, b) => (uses[a] ?? 0) - (uses[b] ?? 0))[0]);
    uses[at] = (uses[at] ?? 0) + 1;
    return required(starts[at]);
  };
  let tried = 0;
  for (; tried < (trials.applied > 0 ? least : rule.tries); tried++) {
    await host.pause();
    const random = new Random(deriveSeed(rule.seed, tried));
    const script = random.chance(RESUMING_SHARE) ? [...leastTried(random)] : [];
    const tempo = random.pick(TEMPOS);
    // The way on from a state may take one new answer, or many at once.
    const opening = random.pick([1, Math.max(tempo, 1 / inputs.length)]);
    const first = script.length;
    while (script.length < rule.ticks) {
      const chance = script.length === first ? opening : tempo;
      const changed = inputs.filter(
        ({ isNeeded }) => random.chance(chance) || (isNeeded && script.length === 0),
      );
      script.push(changed.map((input) => drawChange(input, random)));
    }
    const breach = trials.breachIn(script, (state, ticks) => {
      const place = seen.get(state) ?? starts.length;
      if (place === MOST_STATES || ticks >= (starts[place]?.length ?? rule.ticks)) return;
      seen.set(state, place);
      starts[place] = script.slice(0, ticks);
    });
    if (breach) return { breach, tried: tried + 1 };
  }
  return { tried };
}

const searchedText = (tries: number, { ticks }: Rule): string =>
  `${counted(tries, 'try', 'tries')} of ${counted(ticks, 'tick')}`;

function scriptText(script: Script): string {
  const ticks = script.flatMap((changes, index) =>
    changes.length > 0 ? `${changesText(changes).join(' ')} on tick ${index + 1}` : [],
  );
  return ticks.length > 0 ? `It takes ${ticks.join(', ')}.` : 'It takes no other answers.';
}

/** The usual one, and a longer one too if the tree's times would otherwise never run out. */
function periodsFor(program: Program, { periodMs, ticks }: Rule): (number | undefined)[] {
  const needed = Math.ceil((TIMES_IN_TRY * longestTimeIn(program)) / ticks);
  return periodMs === undefined && needed > program.vocabulary.turnMs
    ? [undefined, needed]
    : [periodMs];
}

function failureOf(
  { rule, fixed }: Terms,
  { script, act, isLeftOver }: Breach,
  { member, periodMs }: { member: number; periodMs: number | undefined },
  where: string,
): Verdict {
  const changes = script.flatMap((each, index) =>
    [...(index === 0 ? fixed : []), ...each].map((change) => ({ ...change, tick: index + 1 })),
  );
  const turn = script.length;
  const deed = breachText(rule, actsText(act ? [act] : []), 'tick');
  const plan = isLeftOver
    ? ` It is still carrying out the plan that it made on tick ${grouped(turn - 1)}.`
    : '';
  return {
    passed: false,
    message: `On tick ${grouped(turn)} it ${deed}.${plan} ${scriptText(script)} This was found in ${where}.`,
    moment: { inputs: { ticks: turn, periodMs, member, changes }, turn, nodes: act?.origins ?? [] },
  };
}

/** Searches the leaves' answers for ticks that break a rule, and shrinks what it finds. */
export function answersCheck(rule: Rule, own: Subject, host: TestHost): Check {
  // The other trees of an XML file are its subtrees, and not a team.
  const ownMember = rule.tree !== undefined || own.treeIds ? memberFor(own, rule.tree) : undefined;
  const when = rule.when && expressionIn(own.benched, rule.when.text, 'condition');
  // XML knows only the nodes that it uses or declares, and a rule may be about one of its world's that it avoids.
  const ofWorld = typeof own.played === 'string' ? [] : own.played.vocabulary.functions;
  const pattern = new Pattern(own.benched, rule.pattern, ofWorld);
  const fixed = resolvedChanges(own.benched, ownMember, rule.fixed);
  const asked = [...(when ? [when] : []), ...pattern.expressions];
  const steady = new Set<string>();
  for (const expression of asked)
    walk(expression, (node) => node.kind === 'call' && steady.add(node.fn.name));

  return async (subject, { isQuick, onReached }) => {
    const { benched } = subject;
    const { trees } = benched;
    const terms = {
      rule,
      when,
      pattern,
      asked,
      fixed,
      next: tickerFor(evaluating(benched, asked)),
    };
    const members =
      ownMember === undefined
        ? distinctTrees(trees).map((tree) => trees.indexOf(tree))
        : [nearestMember(benched, ownMember)];
    const tries = Math.ceil((isQuick ? QUICK_SHARE : 1) * rule.tries);
    const all: Trials[] = [];
    let total = 0;
    for (const member of members) {
      const tree = { ...benched, trees: trees.slice(member, member + 1) };
      for (const periodMs of periodsFor(tree, rule)) {
        const trials = new Trials(tree, terms, periodMs, onReached);
        all.push(trials);
        const inputs = inputsOf(trials.program, steady).filter(
          ({ of, name }) => !fixed.some((each) => each.of === of && each.name === name),
        );
        const { breach, tried } = await search(trials, inputs, rule, tries, host);
        total += tried;
        if (!breach) continue;
        // A run only needs to know that its tree fails.
        const script =
          subject !== own
            ? breach.script
            : await shrunk(
                trials.breachIn(unrolled(breach.script, breach.calls))?.script ?? breach.script,
                inputs,
                async (candidate) => {
                  await host.pause();
                  return trials.breachIn(candidate)?.script;
                },
              );
        const where = [
          searchedText(tried, rule),
          periodMs === rule.periodMs ? '' : `, ${periodMs}ms apart`,
          members.length > 1 ? `, for tree ${member + 1}` : '',
        ];
        return failureOf(
          terms,
          required(trials.breachIn(script)),
          { member, periodMs },
          where.join(''),
        );
      }
    }
    const searched = searchedText(total, rule);
    const [applied, ticks] = [
      sum(all.map((each) => each.applied)),
      sum(all.map((each) => each.ticks)),
    ];
    const error = all.find((each) => each.error)?.error;
    const stopped = error ? ` Some tries stopped early: ${error}` : '';
    if (applied === 0) return { passed: false, message: idleText(rule, searched) + stopped };
    return {
      passed: true,
      message: `No counter-example was found in ${searched}. The rule applied on ${grouped(applied)} of ${counted(ticks, 'tick')}.${stopped}`,
    };
  };
}
