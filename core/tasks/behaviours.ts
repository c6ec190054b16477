import type { TaskName } from '../language/vocabulary/tasks';
import { after, insteadIf, onHalted, whileTrue } from './kinds/attachments';
import { ifThenElse, randomChoice, switchOf, whileDoElse } from './kinds/branching';
import {
  keepRunningUntilFailure,
  mapping,
  passing,
  precondition,
  repeating,
  runOnce,
  until,
} from './kinds/decorators';
import {
  loopOver,
  onUpdate,
  QUEUE_ITEMS,
  script,
  scriptCondition,
  setBlackboard,
  unsetBlackboard,
  wasEntryUpdated,
} from './kinds/entries';
import { inOrder, reactive, sequenceWithMemory, tryCatch } from './kinds/ordered';
import { parallel, parallelAll } from './kinds/parallel';
import { cooldown, delay, randomSleep, sleep, timeout } from './kinds/timers';
import type { Kind } from './ports';
import { FAILURE, RUNNING, SKIPPED, SUCCESS } from './task';

/**
 * How each built-in task ticks and halts. Worlds, the bench and the debugger all run these.
 * `core/worlds/own/specialised/kinds.ts` writes most of the ticks out again, and must change with them.
 */
export const BEHAVIOURS: Readonly<Record<TaskName, Kind>> = {
  Sequence: inOrder(SUCCESS),
  ReactiveSequence: reactive(SUCCESS),
  SequenceWithMemory: sequenceWithMemory,
  AsyncSequence: inOrder(SUCCESS, { pauses: true }),
  TryCatch: tryCatch,
  Fallback: inOrder(FAILURE),
  ReactiveFallback: reactive(FAILURE),
  AsyncFallback: inOrder(FAILURE, { pauses: true }),
  IfThenElse: ifThenElse,
  WhileDoElse: whileDoElse,
  Switch2: switchOf,
  Switch3: switchOf,
  Switch4: switchOf,
  Switch5: switchOf,
  Switch6: switchOf,
  Parallel: parallel,
  ParallelAll: parallelAll,

  Inverter: mapping(FAILURE, SUCCESS),
  ForceSuccess: mapping(SUCCESS, SUCCESS),
  ForceFailure: mapping(FAILURE, FAILURE),
  Repeat: repeating('times', SUCCESS),
  RetryUntilSuccessful: repeating('attempts', FAILURE),
  KeepRunningUntilFailure: keepRunningUntilFailure,
  RunOnce: runOnce,
  Timeout: timeout,
  Delay: delay,
  Precondition: precondition,
  LoopInt: loopOver(QUEUE_ITEMS.whole),
  LoopDouble: loopOver(QUEUE_ITEMS.number),
  LoopBool: loopOver(QUEUE_ITEMS.truth),
  LoopString: loopOver(QUEUE_ITEMS.text),
  SkipUnlessUpdated: onUpdate(SKIPPED),
  WaitValueUpdate: onUpdate(RUNNING),
  // Its blackboard is made as the tree is built.
  SubTree: passing,

  AlwaysSuccess: () => ({ tick: () => SUCCESS }),
  AlwaysFailure: () => ({ tick: () => FAILURE }),
  Sleep: sleep,
  Script: script,
  ScriptCondition: scriptCondition,
  SetBlackboard: setBlackboard,
  UnsetBlackboard: unsetBlackboard,
  WasEntryUpdated: wasEntryUpdated,

  FailureIf: insteadIf(FAILURE),
  SuccessIf: insteadIf(SUCCESS),
  SkipIf: insteadIf(SKIPPED),
  While: whileTrue,
  OnSuccess: after(SUCCESS),
  OnFailure: after(FAILURE),
  OnHalted: onHalted,
  Post: after(SUCCESS, FAILURE),

  Cooldown: cooldown,
  Until: until,
  RandomChoice: randomChoice,
  Weight: passing,
  RandomSleep: randomSleep,
};
