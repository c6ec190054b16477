import type { Builtin } from '../language/vocabulary/builtins';
import type { TaskName } from '../language/vocabulary/tasks';
import type { Phrase } from '../language/vocabulary/vocabulary';

/* The words for the nodes that every world has. */

/** How a node that holds several branches goes through them. */
export interface ListPhrase {
  /** What stands before a list of them. */
  readonly lead: string;
  /** What stands between them in one sentence, if that says enough. */
  readonly joint?: string;
  /** Its first branch is a test, which this word leads in one sentence. */
  readonly tests?: string;
}

const THEN = ', then ';
const FAILING_THAT = ', or failing that, ';

export const FIRST_THAT_APPLIES: ListPhrase = {
  lead: 'do the first of these that can be done',
  joint: FAILING_THAT,
};
export const IN_ORDER: ListPhrase = { lead: 'do these in order, until one fails', joint: THEN };
/** A `Do`, where a whole plan takes one turn. */
export const ALL_AT_ONCE: ListPhrase = {
  lead: 'do all of these that can be done',
  joint: ', and ',
};

/** `Not`, `And` and `Or` are worded by what is in them. */
export const BUILTIN_PHRASES: Readonly<
  Record<Exclude<Builtin, 'Not' | 'And' | 'Or'>, Phrase | ListPhrase>
> = {
  IfElse: FIRST_THAT_APPLIES,
  Select: FIRST_THAT_APPLIES,
  When: FIRST_THAT_APPLIES,
  Do: {
    lead: 'do these one after another, and wait in place of any that cannot be done',
    joint: THEN,
  },
  Wait: 'wait',
  Set: 'set {var} to {to}',
  Forget: 'forget {var}',
  Known: ['{value} is known', '{value} is not known'],
  Greater: ['{is} is above {above}', '{is} is at most {above}'],
  Equal: ['{is} is {equal to}', '{is} is not {equal to}'],
  Chance: ['a {percent}% chance comes up', 'a {percent}% chance does not come up'],
  Add: '({1} plus {2})',
  Subtract: '({1} less {2})',
  Turn: 'the number of the turn',
};

/** For a comparison that starts with a written number, which reads better the other way round. */
export const REVERSED: Readonly<Partial<Record<Builtin, Phrase>>> = {
  Greater: ['{above} is below {is}', '{above} is at least {is}'],
  Equal: ['{equal to} is {is}', '{equal to} is not {is}'],
};

const switchOf = (cases: number): ListPhrase => {
  const values = Array.from({ length: cases }, (_, at) => `{case_${at + 1}}`);
  return {
    lead: `do one of these, according to whether {variable} is ${values.join(', ')} or anything else`,
  };
};
const IN_TURN: ListPhrase = {
  lead: 'try these in order until one succeeds, and stay with each until it ends',
  joint: FAILING_THAT,
};
const EACH = 'for each of {queue}, {do}';

/** A decorator's `{do}` comes last, so that a list can follow it. */
export const TASK_PHRASES: Readonly<Record<TaskName, string | ListPhrase>> = {
  Sequence: IN_ORDER,
  ReactiveSequence: { lead: 'do these in order, from the first on every tick, until one fails' },
  SequenceWithMemory: { lead: 'do these in order, going on from where it left off' },
  AsyncSequence: IN_ORDER,
  TryCatch: { lead: 'do all but the last of these in order, and the last only if one fails' },
  Fallback: IN_TURN,
  ReactiveFallback: {
    lead: 'do the first of these that can be done, and break off for an earlier one',
  },
  AsyncFallback: IN_TURN,
  IfThenElse: {
    lead: 'do the first of these, and then the second if it succeeds, or else any third',
    tests: 'if',
  },
  WhileDoElse: {
    lead: 'do the second of these for as long as the first succeeds, and otherwise any third',
    tests: 'while',
  },
  Switch2: switchOf(2),
  Switch3: switchOf(3),
  Switch4: switchOf(4),
  Switch5: switchOf(5),
  Switch6: switchOf(6),
  Parallel: {
    lead: 'do these at the same time, until there is success in {success_count} of them or failure in {failure_count}',
  },
  ParallelAll: { lead: 'do these at the same time, until all have ended' },
  RandomChoice: { lead: 'do one of these at random' },

  Inverter: 'with success and failure exchanged, {do}',
  ForceSuccess: 'whether or not that succeeds, {do}',
  ForceFailure: 'counting it as a failure either way, {do}',
  Repeat: '{times}, {do}',
  RetryUntilSuccessful: 'trying up to {attempts}, {do}',
  KeepRunningUntilFailure: 'again and again until that fails, {do}',
  RunOnce: 'once only, {do}',
  Timeout: 'for at most {after}, {do}',
  Delay: 'wait {for}, then {do}',
  Precondition: 'if {if}, {do}',
  LoopInt: EACH,
  LoopDouble: EACH,
  LoopBool: EACH,
  LoopString: EACH,
  SkipUnlessUpdated: 'if {entry} has been written since last time, {do}',
  WaitValueUpdate: 'wait until {entry} is written, then {do}',
  SubTree: '{do}',
  Cooldown: 'unless it did so in the last {for}, {do}',
  Until: 'again and again until {until}, {do}',
  Weight: 'with a weight of {weight}, {do}',

  AlwaysSuccess: 'succeed',
  AlwaysFailure: 'fail',
  Sleep: 'wait {for}',
  RandomSleep: 'wait between {from} and {to}',
  Script: 'run {code}',
  ScriptCondition: 'check that {code}',
  SetBlackboard: 'set {output_key} to {value}',
  UnsetBlackboard: 'forget {key}',
  WasEntryUpdated: 'check that {entry} has been written since last time',

  FailureIf: 'fail if {if}, and otherwise {do}',
  SuccessIf: 'succeed at once if {if}, and otherwise {do}',
  SkipIf: 'unless {if}, {do}',
  While: 'for as long as {while}, {do}',
  OnSuccess: 'running {run} if it succeeds, {do}',
  OnFailure: 'running {run} if it fails, {do}',
  OnHalted: 'running {run} if it is halted, {do}',
  Post: 'running {run} when it ends, {do}',
};

/** What a `Precondition` does in place of failing, by its `else`. */
export const OTHERWISE: Readonly<Record<string, string>> = {
  SUCCESS: 'succeed at once',
  RUNNING: 'wait for that',
  SKIPPED: 'skip this',
};

/** For a chance whose number an earlier one has, so that the two share a roll. */
export const sameRollAs = (percent: string): Phrase => [
  `the roll of the earlier ${percent}% chance is within {percent}%`,
  `the roll of the earlier ${percent}% chance is not within {percent}%`,
];

/** Those that a number at or below some least one turns into something else. */
export const UNLIMITED: Readonly<
  Partial<Record<TaskName, { readonly least: number; readonly phrase: string }>>
> = {
  Repeat: { least: -1, phrase: 'again and again until that fails, {do}' },
  RetryUntilSuccessful: { least: -1, phrase: 'trying until it succeeds, {do}' },
  Timeout: { least: 0, phrase: '{do}' },
};
