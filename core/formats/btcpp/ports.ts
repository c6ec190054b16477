import { LIBRARY_TASKS, type TaskName, TASKS } from '../../language/vocabulary/tasks';

/** The built-in task that an element is, if any. */
export function taskWithId(id: string): TaskName | undefined {
  const name = id as TaskName;
  return Object.hasOwn(LIBRARY_TASKS, id) && TASKS[name].role !== 'attachment' ? name : undefined;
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
