import { GREATEST_SEED, MOST_EPISODES } from '../analysis/episodes';
import { sum } from '../analysis/moments';
import type { BenchChange } from '../bench/inputs';
import { InputError, required } from '../errors';
import { assertWithin, describe, Problems, type SourceFile } from '../language/syntax/diagnostics';
import {
  decimalValue,
  durationValue,
  keywordOf,
  type List,
  readSyntax,
  type Syntax,
} from '../language/syntax/syntax';
import { LIMITS } from '../limits';
import { STATUS_NAMES } from '../tasks/task';
import { didYouMean, grouped, listed, shortened } from '../wording';
import { Clauses, pairsOf, textsOf, wholeIn } from './clauses';
import {
  type BenchRecording,
  type Expectation,
  type ExpectedCall,
  type ExpectedTick,
  type Fragment,
  type InEpisodes,
  type OnBench,
  type Pin,
  type Rate,
  type Rule,
  TEST_LIMITS,
  type TreeTest,
} from './format';

type Body<Test> = Omit<Test, 'name' | 'start' | 'end'>;
type Reader = (
  items: readonly Syntax[],
  text: string,
) => Body<Pin> | Body<BenchRecording> | Body<Rate> | Body<Rule>;

const USUAL_TICKS = 30;
const USUAL_TRIES = 1000;
const STATUSES: readonly string[] = STATUS_NAMES.slice(1);
const ANSWERS = ['S', 'F', 'R', 'halt'];

const ON_BENCH = ['period', 'member', 'tree'];
const IN_EPISODES = ['episodes', 'team'];
const SEARCHING_ANSWERS = [...ON_BENCH, 'given', 'set', 'ticks', 'tries'];

const READERS: Readonly<Record<string, Reader>> = {
  pin: readPin,
  bench: readRecording,
  rate: readRate,
  rule: readRule,
};

/** It throws an `InputError` only if the tests cannot be told apart. A fault within one makes that `unreadable`. */
export function readTests(source: SourceFile): TreeTest[] {
  assertWithin(source, LIMITS.treeFileBytes, 'a file of tests');
  const problems = new Problems();
  const { forms } = readSyntax(source, problems);
  const faults = problems.sorted(source);
  if (faults.length > 0) throw new InputError(faults.map(describe).join('\n'));
  if (forms.length > TEST_LIMITS.tests)
    throw new InputError(
      `${source.file} is past the limit of ${grouped(TEST_LIMITS.tests)} tests.`,
    );
  return forms.map((form) => readTest(form, source.text));
}

function readTest(form: Syntax, text: string): TreeTest {
  const { start, end } = form;
  const [, title, ...items] = form.kind === 'list' ? form.items : [];
  const name =
    title?.kind === 'string'
      ? title.text
      : shortened(text.slice(start, end).replaceAll(/\s+/g, ' '));
  try {
    const [kind, kinds] = [keywordOf(form) ?? '', Object.keys(READERS)];
    if (!kinds.includes(kind)) {
      const advice = didYouMean(kind, kinds) ?? 'A comment starts with ";".';
      throw new InputError(`A test is a ${listed(kinds, 'or')}, in brackets. ${advice}`);
    }
    if (title?.kind !== 'string')
      throw new InputError(`A ${kind} starts with its name, in straight double quotes.`);
    return { ...required(READERS[kind])(items, text), name, start, end };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { kind: 'unreadable', problem: error.message, name, start, end };
  }
}

function fragmentOf(syntax: Syntax, text: string): Fragment {
  return { syntax, text: text.slice(syntax.start, syntax.end) };
}

function expectationIn(clauses: Clauses, text: string): Expectation {
  const sense = clauses.either('does', 'never');
  return { sense, pattern: fragmentOf(required(clauses.one(sense)), text) };
}

function readPin(items: readonly Syntax[], text: string): Body<Pin> {
  const keys = ['does', 'never', 'scenario', 'seed', 'turn', 'member', 'after', 'history'];
  const clauses = new Clauses(items, 'pin', keys);
  return {
    kind: 'pin',
    ...expectationIn(clauses, text),
    scenario: clauses.atom('scenario'),
    seed: clauses.needed('seed', clauses.whole('seed', 0, GREATEST_SEED)),
    turn: clauses.needed('turn', clauses.whole('turn', 1, LIMITS.turns)),
    member: (clauses.whole('member', 1, LIMITS.team) ?? 1) - 1,
    after: clauses
      .needed('after', clauses.items('after'))
      .map((form) => fragmentOf(form, text).text)
      .join('\n'),
    history: clauses.atom('history')?.text.toLowerCase(),
  };
}

function benchIn(clauses: Clauses): OnBench {
  const period = clauses.atom('period')?.text;
  const seconds = period === undefined ? undefined : durationValue(period);
  if (period !== undefined && !(seconds !== undefined && seconds >= 0 && seconds < Infinity))
    throw new InputError(
      `The period is a time such as 100ms or 2s, and not "${shortened(period)}".`,
    );
  const member = clauses.whole('member', 1, LIMITS.team);
  return {
    periodMs: seconds && Number((1000 * seconds).toPrecision(12)),
    tree: clauses.atom('tree')?.text ?? (member && member - 1),
  };
}

function changesIn(clauses: Clauses): Omit<BenchChange, 'tick'>[] {
  return clauses.all('given', 'set').flatMap((list) => {
    const key = required(keywordOf(list));
    const of = key === 'given' ? 'stub' : 'var';
    return pairsOf(list.items.slice(1), key).map(([name, text]) => ({ of, name, text }) as const);
  });
}

function readRecording(items: readonly Syntax[]): Body<BenchRecording> {
  const clauses = new Clauses(items, 'bench', ['tick', 'ticks', ...ON_BENCH]);
  const ticks = clauses.all('tick', 'ticks').map(readTick);
  if (ticks.every(({ status, calls }) => !status && !calls))
    throw new InputError('It checks nothing. Give it a (tick …) with a status or (calls …).');
  if (sum(ticks.map(({ times }) => times)) > TEST_LIMITS.ticks)
    throw new InputError(`It is past the limit of ${grouped(TEST_LIMITS.ticks)} ticks.`);
  return { kind: 'bench', ...benchIn(clauses), ticks };
}

function readTick(list: List): ExpectedTick {
  const items = list.items.slice(1);
  const words = items.flatMap((item) => (item.kind === 'list' ? [] : item.text));
  const count = keywordOf(list) === 'ticks' ? (words.shift() ?? '') : '1';
  const [status, surplus] = words.map((word) => word.toUpperCase());
  if (surplus !== undefined || (status !== undefined && !STATUSES.includes(status)))
    throw new InputError(
      `A tick's status is ${listed(STATUSES, 'or')}, not "${shortened(words.join(' '))}".`,
    );
  const lists = items.filter(({ kind }) => kind === 'list');
  const clauses = new Clauses(lists, 'tick', ['given', 'set', 'calls']);
  return {
    times: wholeIn(count, '(ticks …)', 1, TEST_LIMITS.ticks),
    status,
    changes: changesIn(clauses),
    calls: clauses.items('calls')?.map(readCall),
  };
}

function readCall(call: Syntax): ExpectedCall {
  const items = call.kind === 'list' ? call.items : [];
  const [name, written] = textsOf(items.slice(0, 2), 'calls');
  const answer = ANSWERS.find((each) => each.toLowerCase() === written?.toLowerCase());
  if (name === undefined || !answer)
    throw new InputError(
      `A call is a name and ${listed(ANSWERS, 'or')} in brackets, such as (Stir R).`,
    );
  return { name, answer, ports: Object.fromEntries(pairsOf(items.slice(2), name)) };
}

function episodesIn(clauses: Clauses, fewest: number): InEpisodes {
  return {
    scenario: clauses.atom('scenario'),
    episodes: clauses.whole('episodes', fewest, MOST_EPISODES),
    seed: clauses.whole('seed', 0, GREATEST_SEED) ?? 1,
    team: clauses.whole('team', 1, LIMITS.team),
  };
}

function readRate(items: readonly Syntax[]): Body<Rate> {
  const keys = ['at-least', 'at-most', 'scenario', 'seed', ...IN_EPISODES];
  const clauses = new Clauses(items, 'rate', keys);
  const side = clauses.either('at-least', 'at-most');
  const [measure, ...rest] = textsOf(required(clauses.items(side)), side);
  const [, digits = '', percent] = /^(\S+?) ?(%)?$/.exec(rest.join(' ')) ?? [];
  const number = decimalValue(digits);
  if (measure === undefined || number === undefined || !Number.isFinite(number))
    throw new InputError(
      `(${side} …) takes a measure and a number, such as (${side} escaped 80%) or (${side} kills 2.5).`,
    );
  const bound = percent ? Number((number / 100).toPrecision(12)) : number;
  return {
    kind: 'rate',
    measure,
    side,
    bound,
    isPercentage: percent !== undefined,
    ...episodesIn(clauses, TEST_LIMITS.fewestForRate),
  };
}

function readRule(items: readonly Syntax[], text: string): Body<Rule> {
  const keys = ['when', 'does', 'never', 'within', 'scenario', 'seed', ...IN_EPISODES];
  const clauses = new Clauses(items, 'rule', [...keys, ...SEARCHING_ANSWERS]);
  if (clauses.atom('scenario'))
    clauses.refuse(
      SEARCHING_ANSWERS,
      "is for a search of the leaves' answers, which has no scenario.",
    );
  else clauses.refuse(IN_EPISODES, 'is for a search of episodes. Give the rule a scenario.');
  const when = clauses.one('when');
  const within = clauses.whole('within', 0, LIMITS.turns) ?? 0;
  return {
    kind: 'rule',
    ...expectationIn(clauses, text),
    ...episodesIn(clauses, 1),
    ...benchIn(clauses),
    when: when && fragmentOf(when, text),
    within,
    fixed: changesIn(clauses),
    ticks:
      clauses.whole('ticks', 1, TEST_LIMITS.ticks) ??
      Math.min(TEST_LIMITS.ticks, Math.max(USUAL_TICKS, 2 * within)),
    tries: clauses.whole('tries', 1, TEST_LIMITS.tries) ?? USUAL_TRIES,
  };
}
