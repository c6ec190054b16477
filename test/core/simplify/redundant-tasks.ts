import type { Random } from '#core/random';
import { randomTaskText, type TaskShape } from '#test/support/random-tasks';

const HEADING = `(var x 0)
(var y 1)
(var lost number)
(var any value)
(var mode "calm")
(var alert false)
(var wary true)
(var unsure condition)
(param rest 2s 0s 5s)
(define (Twice (what task)) (Sequence what (Sequence what)))
(define (Just (what task)) (Fallback what))
(define (Either (test condition) (x2 number)) (IfElse test (Set y x2) (IfElse (Greater x2 1) Wait Wait)))
`;

/** Each `$` stands for a task, `%` for an action, `!` for a condition and `#` for a number. */
const FORMS: Record<string, readonly string[]> = {
  $: [
    ...['Sequence', 'Fallback', 'ReactiveSequence', 'ReactiveFallback'].flatMap((list) => [
      `(${list} $)`,
      `(${list} $ $)`,
      `(${list} $ (${list} $ $))`,
      `(${list} (${list} $ $) $ $)`,
    ]),
    ...['SequenceWithMemory', 'AsyncSequence', 'AsyncFallback', 'Parallel', 'ParallelAll'].flatMap(
      (list) => [`(${list} $)`, `(${list} $ (${list} $ $))`],
    ),
    ...['IfThenElse', 'WhileDoElse'].flatMap((fn) => [`(${fn} $ $)`, `(${fn} $ $ $)`]),
    ...['Inverter', 'ForceSuccess', 'ForceFailure'].flatMap((fn) => [
      `(${fn} $)`,
      `(${fn} (Inverter $))`,
      `(Inverter (${fn} $))`,
    ]),
    ...['Repeat', 'RetryUntilSuccessful'].flatMap((fn) =>
      ['-1', '0', '1', '2'].map((count) => `(${fn} ${count} $)`),
    ),
    ...['Timeout', 'Cooldown', 'Delay'].flatMap((fn) =>
      ['0s', '2s', '#'].map((time) => `(${fn} ${time} $)`),
    ),
    ...['FailureIf', 'SuccessIf', 'SkipIf', 'While', 'Precondition', 'Until'].flatMap((fn) =>
      ['true', 'false', '!'].map((test) => `(${fn} ${test} $)`),
    ),
    ...['OnSuccess', 'OnFailure', 'OnHalted', 'OnHalted', 'Post'].map((fn) => `(${fn} "x += 1" $)`),
    // A list or a decorator whose child is skipped still counts as running, so it is halted.
    ...['Sequence', 'Inverter', 'Repeat 1', 'Timeout 0s'].map(
      (fn) => `(ReactiveFallback (OnHalted "x += 1" (${fn} (SkipIf ! $))) $)`,
    ),
    '(Sequence $ (Sequence (OnHalted "x += 1" (Inverter (RunOnce $))) $) $)',
    '(Sequence (SkipIf ! $) AlwaysSuccess)',
    '(RandomChoice $)',
    '(RandomChoice $ (Sequence (Weight 4 $)) (Weight 2 $))',
    '(Parallel :success_count 1 $ $)',
    '(Parallel :failure_count 1 $ $)',
    '(Precondition :else "SKIPPED" ! $)',
    '(TryCatch :catch_on_halt true $ $)',
    '(Switch3 # 0 $ 1 $ 2 $ $)',
    '(SubTree :x lost :_autoremap true $)',
    '(LoopInt :value y "1;2" $)',
    '(KeepRunningUntilFailure $)',
    '(RunOnce $)',
    '(Weight 3 $)',
    '(Twice $)',
    '(Just $)',
    '(lock $)',
    '(off $)',
  ],
  '%': [
    '(IfElse ! % %)',
    '(IfElse ! % Wait)',
    '(IfElse ! % (IfElse ! % %))',
    '(When ! %)',
    '(When ! (When ! %))',
    '(Select % %)',
    '(Select % Wait)',
    '(Do % %)',
    '(Either ! #)',
    '(Set alert !)',
    '(Set wary !)',
    '(Set unsure !)',
    '(Set x #)',
    '(Set lost #)',
    '(Set any #)',
    '(Set any !)',
  ],
  '!': [
    '(Not !)',
    '(Not (Not !))',
    '(And ! !)',
    '(Or ! !)',
    '(Equal ! !)',
    '(Equal # #)',
    '(Greater # #)',
    '(Known #)',
    '(Known !)',
    '(Not (Not any))',
    '(And any true)',
  ],
  '#': ['(Add # #)', '(Subtract # #)', '(Add # 0)', '(Add any 0)', '(Subtract x x)'],
};

const LEAVES: Record<string, readonly string[]> = {
  $: [
    'AlwaysSuccess',
    'AlwaysFailure',
    'true',
    'false',
    '(Sleep 0s)',
    '(Sleep 2s)',
    '(Sleep #)',
    '(RandomSleep 0s 3s)',
    '(Script "y = y > 2 ? 0 : y + 1")',
    '(WasEntryUpdated x)',
    '(UnsetBlackboard wary)',
    '%',
    '%',
    '!',
  ],
  '%': ['Wait', '(Set x 1)', '(Set y 1)', '(Set mode "wary")', '(Set any "far")'].concat([
    '(Set alert true)',
    '(Set wary true)',
    '(Forget lost)',
    '(Forget unsure)',
    '(Forget wary)',
  ]),
  '!': ['alert', 'wary', 'unsure', 'true', 'false', '(Known lost)', '(Known any)'].concat([
    '(Equal mode "calm")',
    '(Equal mode mode)',
    '(Equal any 1)',
    '(Equal 1 any)',
    '(Chance 50 1)',
  ]),
  '#': ['0', '1', '2', 'x', 'y', 'lost', 'rest', 'Turn'],
};

/**
 * The text of a task tree that gives the rules much to do, and many chances to go wrong. Each of the
 * shape's leaves stands alone in a task's slot, so no rule about values can change how often it is asked.
 */
export function redundantTaskText(random: Random, shape: TaskShape = {}): string {
  if (random.chance(0.2)) return randomTaskText(random, shape);
  const { depth = 3, leaves = ['A', 'B', 'C', 'D', 'E'], conditions = ['P', 'Q', 'R'] } = shape;
  const fill = (form: string, levels: number): string =>
    form.replaceAll(/[$%!#]/g, (kind) => {
      if (levels > 0 && random.chance(kind === '$' ? 0.75 : 0.5))
        return fill(random.pick(FORMS[kind]), levels - 1);
      if (kind === '$' && random.chance(0.55))
        return random.pick(random.chance(0.75) ? leaves : conditions);
      return fill(random.pick(LEAVES[kind]), kind === '$' ? 3 : 0);
    });
  const root = random.pick([
    '(Sequence $)',
    '(Sequence %)',
    '(ParallelAll % % %)',
    `(ReactiveFallback ${conditions[0]} $ $)`,
    '(Fallback Part $)',
  ]);
  return `${HEADING}(define Part ${fill('(Sequence $)', depth - 1)})\n${fill(root, depth)}\n`;
}
