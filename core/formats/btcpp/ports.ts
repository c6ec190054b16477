import { type TaskName, TASKS } from '../../language/vocabulary/tasks';

/** The tasks that come from game engines, which BehaviorTree.CPP lacks. */
const OUR_OWN: readonly string[] = [
  'Cooldown',
  'Until',
  'RandomChoice',
  'Weight',
  'RandomSleep',
] satisfies TaskName[];

/** The built-in task that an element is, if any. */
export function taskWithId(id: string): TaskName | undefined {
  const name = id as TaskName;
  const isElement = Object.hasOwn(TASKS, id) && TASKS[name].role !== 'attachment';
  return isElement && !OUR_OWN.includes(id) ? name : undefined;
}

/** The attributes that BehaviorTree.CPP writes for slots which we label in other words. */
const ATTRIBUTES: Partial<Record<TaskName, Readonly<Record<string, string>>>> = {
  Repeat: { times: 'num_cycles' },
  RetryUntilSuccessful: { attempts: 'num_attempts' },
  Timeout: { after: 'msec' },
  Delay: { for: 'delay_msec' },
  Sleep: { for: 'msec' },
};

export function attributeOf(task: TaskName, label: string): string {
  return ATTRIBUTES[task]?.[label] ?? label;
}

/** Such as `_skipIf` for `SkipIf`. */
export function attachmentAttribute(name: TaskName): string {
  return `_${name.charAt(0).toLowerCase()}${name.slice(1)}`;
}
