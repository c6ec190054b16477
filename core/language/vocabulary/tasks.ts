import {
  type FunctionDetails,
  type FunctionSpec,
  type Port,
  type Slot,
  tableOf,
  UNTYPED,
} from './vocabulary';

type Entry = Omit<FunctionSpec, 'name'>;

const task = (label: string): Slot => ({ label, type: 'task' });
const duration = (label: string): Slot => ({ label, type: 'number', unit: 'seconds' });
const count = (label: string): Slot => ({ label, type: 'number', unit: 'count' });
const script = (label: string): Slot => ({ label, type: 'script' });
const test = (label: string): Slot => ({ label, type: 'condition', orScript: true });
const key = (label: string, direction?: Slot['direction']): Slot => ({
  label,
  type: UNTYPED,
  written: 'var',
  direction,
});
const flag = (label: string, value: boolean): Port => ({
  label,
  type: 'condition',
  default: value,
});
const status = (label: string, value: string): Port => ({
  label,
  type: 'text',
  options: ['SUCCESS', 'FAILURE', 'RUNNING', 'SKIPPED'],
  default: value,
});

/** A task that is built in. Its `role` says how it holds others, and so how it is drawn. */
export function taskOf(
  role: FunctionSpec['role'],
  slots: readonly Slot[],
  help: string,
  details: FunctionDetails = {},
): Entry {
  return { type: 'task', role, slots, help, origin: 'tasks', ...details };
}

const list = (label: string, help: string, details?: FunctionDetails): Entry =>
  taskOf('control', [task(label), task(label)], help, { repeats: { least: 1 }, ...details });
const decorator = (slots: readonly Slot[], help: string, details?: FunctionDetails): Entry =>
  taskOf('decorator', [...slots, task('do')], help, details);
const attachment = (slot: Slot, help: string, ...aliases: string[]): Entry =>
  taskOf('attachment', [slot, task('do')], help, { aliases });
const leaf = (slots: readonly Slot[], help: string, ...aliases: string[]): Entry =>
  taskOf(undefined, slots, help, { aliases });

function switchOf(cases: number): Entry {
  const arms = Array.from({ length: cases }, (_, index) => [
    { label: `case_${index + 1}`, type: UNTYPED },
    task('then'),
  ]);
  return taskOf(
    'control',
    [{ label: 'variable', type: UNTYPED }, ...arms.flat(), task('default')],
    `Ticks the task of the first of ${cases} cases that equals the variable, or else the last. It halts a running task when the choice changes.`,
    { aliases: ['Switch', 'Case'] },
  );
}

function loopOver(type: Slot['type'], items: string, example: string): Entry {
  return decorator(
    [{ label: 'queue', type: 'text' }],
    `Runs its task once for each of some ${items}, as in "${example}", and stores each in :value first. Fails if the task does.`,
    {
      ports: [{ ...key('value', 'output'), type }, status('if_empty', 'SUCCESS')],
      aliases: ['For Each'],
    },
  );
}

/** Names, ports and meanings are BehaviorTree.CPP 4.10's. */
export const LIBRARY_TASKS = tableOf({
  Sequence: list(
    'step',
    'Runs its children in order, going on from the one that is running. Fails when one fails.',
    { aliases: ['Sequencer'] },
  ),
  ReactiveSequence: list(
    'step',
    'Ticks its children in order from the first, on every tick, so a guard that stops holding halts what follows it.',
    { aliases: ['Observer aborts self', 'Dynamic Sequence', 'Sequence Reactive'] },
  ),
  SequenceWithMemory: list(
    'step',
    'A Sequence that keeps its place through a failure and a halt. A child that finishes at once ends the tick.',
    { aliases: ['SequenceStar', 'Mem Sequence'] },
  ),
  AsyncSequence: list(
    'step',
    'A Sequence in which a child that finishes at once ends the tick, so that it can be halted between any two.',
  ),
  TryCatch: list(
    'step',
    'Runs all but its last child in order. If one fails, it runs the last to clean up, and then fails.',
    { repeats: { least: 2 }, ports: [flag('catch_on_halt', false)] },
  ),
  Fallback: list(
    'try',
    'Tries its children in order, going on from the one that is running. Succeeds when one succeeds.',
    { aliases: ['Selector'] },
  ),
  ReactiveFallback: list(
    'try',
    'Tries its children in order from the first, on every tick, so an earlier one halts a later one that is running.',
    {
      aliases: [
        'Priority',
        'Priority Selector',
        'Observer aborts',
        'Observer aborts lower priority',
        'Dynamic Selector',
        'Selector Reactive',
      ],
    },
  ),
  AsyncFallback: list(
    'try',
    'A Fallback in which a child that fails at once ends the tick, so that it can be halted between any two.',
  ),
  IfThenElse: taskOf(
    'control',
    [task('if'), task('then'), task('else')],
    'Runs the second child if the first succeeds, and otherwise the third, or fails if there is none. It does not check again.',
    { repeats: { least: 2, most: 3 }, aliases: ['Branch'] },
  ),
  WhileDoElse: taskOf(
    'control',
    [task('while'), task('do'), task('else')],
    'An IfThenElse that ticks its first child on every tick, and halts the other branch when the answer changes.',
    { repeats: { least: 2, most: 3 } },
  ),
  Switch2: switchOf(2),
  Switch3: switchOf(3),
  Switch4: switchOf(4),
  Switch5: switchOf(5),
  Switch6: switchOf(6),
  Parallel: list(
    'run',
    'Ticks every unfinished child until enough have succeeded or failed, and then halts the rest. A count of -1 means all.',
    {
      ports: [
        { ...count('success_count'), default: -1 },
        { ...count('failure_count'), default: 1 },
      ],
      aliases: ['Simple Parallel', 'Race'],
    },
  ),
  ParallelAll: list(
    'run',
    'Ticks every child until all have finished. Fails if :max_failures of them, or more, failed.',
    { ports: [{ ...count('max_failures'), default: 1 }] },
  ),

  Inverter: decorator([], 'Turns success into failure, and failure into success.', {
    aliases: ['Invert', 'Flip'],
  }),
  ForceSuccess: decorator([], 'Succeeds when its task finishes, even if that failed.', {
    aliases: ['Succeeder', 'Always Succeed', 'Optional'],
  }),
  ForceFailure: decorator([], 'Fails when its task finishes, even if that succeeded.', {
    aliases: ['Failer', 'Always Fail'],
  }),
  Repeat: decorator(
    [count('times')],
    'Runs its task until it has succeeded so many times, or for ever if that is -1. Fails if the task does.',
    { aliases: ['Loop', 'Repeater'] },
  ),
  RetryUntilSuccessful: decorator(
    [count('attempts')],
    'Runs its task until it succeeds, at most so many times, or without end if that is -1.',
    { aliases: ['Retry', 'Until Success', 'Repeat Until Success'] },
  ),
  KeepRunningUntilFailure: decorator([], 'Starts its task again each time that it succeeds.', {
    aliases: ['Until Fail', 'Until Failure', 'Repeat Until Failure'],
  }),
  RunOnce: decorator(
    [],
    'Runs its task to the end once. After that it is skipped, or with :then_skip false, gives the same result again.',
    { ports: [flag('then_skip', true)], aliases: ['Do Once', 'Limiter'] },
  ),
  Timeout: decorator(
    [duration('after')],
    'Halts its task and fails, if that is still running after so long. A time of 0 sets no limit.',
    { aliases: ['Time Limit'] },
  ),
  Delay: decorator([duration('for')], 'Waits so long, and then runs its task.'),
  Precondition: decorator(
    [test('if')],
    'Starts its task if the condition holds, and otherwise gives :else. It does not check again while the task runs.',
    { ports: [status('else', 'FAILURE')], aliases: ['Blackboard Decorator', 'Conditional'] },
  ),
  LoopInt: loopOver('number', 'whole numbers', '1;2;3'),
  LoopDouble: loopOver('number', 'numbers', '0.5;2'),
  LoopBool: loopOver('condition', 'truth values', 'true;false'),
  LoopString: loopOver('text', 'texts', 'hall;attic'),
  SkipUnlessUpdated: decorator(
    [key('entry')],
    'Starts its task if the var was written since it last looked, and is otherwise skipped.',
  ),
  WaitValueUpdate: decorator(
    [key('entry')],
    'Starts its task if the var was written since it last looked, and otherwise keeps running.',
  ),
  SubTree: decorator(
    [],
    'Gives its task a blackboard of its own. Write ":inner outer" to share a var with it, or ":inner 3" to start one at a value.',
    { ports: [flag('_autoremap', false)], remapsVars: true },
  ),

  AlwaysSuccess: leaf([], 'Succeeds at once.', 'Succeed'),
  AlwaysFailure: leaf([], 'Fails at once.', 'Fail'),
  Sleep: leaf([duration('for')], 'Keeps running for so long, and then succeeds.', 'Wait', 'Pause'),
  Script: leaf([script('code')], 'Runs a script, such as "seen += 1", and succeeds.'),
  ScriptCondition: leaf([script('code')], 'Succeeds if a script, such as "seen > 2", is true.'),
  SetBlackboard: leaf(
    [key('output_key', 'output'), { label: 'value', type: UNTYPED }],
    'Stores a value in a var, converted to its type. Fails if the value is missing.',
  ),
  UnsetBlackboard: leaf(
    [key('key', 'erase')],
    'Removes a var from the blackboard that this node is on, and succeeds.',
  ),
  WasEntryUpdated: leaf([key('entry')], 'Succeeds if the var was written since it last looked.'),

  FailureIf: attachment(
    test('if'),
    'Fails instead of starting, if the condition holds.',
    '_failureIf',
  ),
  SuccessIf: attachment(
    test('if'),
    'Succeeds instead of starting, if the condition holds.',
    '_successIf',
  ),
  SkipIf: attachment(
    test('if'),
    'Is skipped instead of starting, if the condition holds.',
    '_skipIf',
  ),
  While: attachment(
    test('while'),
    'Is skipped unless the condition holds. It checks on every tick, and halts a task that is running.',
    '_while',
  ),
  OnSuccess: attachment(script('run'), 'Runs a script when the task succeeds.', '_onSuccess'),
  OnFailure: attachment(script('run'), 'Runs a script when the task fails.', '_onFailure'),
  OnHalted: attachment(
    script('run'),
    'Runs a script when the task is halted.',
    '_onHalted',
    'On Abort',
  ),
  Post: attachment(script('run'), 'Runs a script when the task succeeds or fails.', '_post'),
});

/** The tasks of every world: the library's, and some from game engines. `core/tasks/behaviours.ts` says how each ticks. */
export const TASKS = {
  ...LIBRARY_TASKS,
  ...tableOf({
    Cooldown: decorator(
      [duration('for')],
      'Fails for so long after its task has ended or been halted. A task that fails at once starts no cooldown.',
      { aliases: ['Throttle'] },
    ),
    Until: decorator(
      [test('until')],
      'Runs its task again and again until the condition holds, and then halts it and succeeds. Fails if the task does.',
      { aliases: ['Conditional Loop'] },
    ),
    RandomChoice: list(
      'option',
      'Picks one child at random as it starts, and runs that. A Weight on a child changes its odds.',
      { aliases: ['Random Selector', 'Probability Selector', 'Lotto'] },
    ),
    Weight: decorator(
      [{ label: 'weight', type: 'number' }],
      'Makes a RandomChoice so many times as likely to pick this child. Otherwise it just runs its task.',
    ),
    RandomSleep: leaf(
      [duration('from'), duration('to')],
      'Keeps running for a random time between two, and then succeeds.',
      'Random Wait',
    ),
  }),
};

export type TaskName = keyof typeof TASKS;

/** The conditions and scripts that any task can carry, outermost first, in BehaviorTree.CPP's order. */
export const ATTACHMENTS = [
  'Post',
  'OnFailure',
  'OnSuccess',
  'FailureIf',
  'SuccessIf',
  'SkipIf',
  'While',
  'OnHalted',
] as const satisfies readonly TaskName[];

/** Which of the tasks of every world this is, if any. A user's own may have the same name. */
export function taskNameOf(fn: FunctionSpec): TaskName | undefined {
  const name = fn.name as TaskName;
  return Object.hasOwn(TASKS, name) && TASKS[name] === (fn.base ?? fn) ? name : undefined;
}
