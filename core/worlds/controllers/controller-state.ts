import { type Blackboard, type Entry, namedEntriesOf } from '../../tasks/blackboard';
import type { Task } from '../../tasks/task';
import { TaskController } from './tasks';

type TaskState = Omit<Task, 'node' | 'children' | 'clock' | MethodOf<Task>>;
type EntryState = Pick<Entry, 'value' | 'version' | 'exists' | 'takesTextAs'>;
type MethodOf<Owner> = {
  [Key in keyof Owner]: Owner[Key] extends (...given: never[]) => unknown ? Key : never;
}[keyof Owner];

/** It lists every field, so one that is added to `Task` cannot be forgotten here. */
function stateOf(task: Task): TaskState {
  const { status, runningSince, place, count, failures, deadline, hasBegun, isCounted } = task;
  return { status, runningSince, place, count, failures, deadline, hasBegun, isCounted };
}

function copyTask(from: TaskState, to: TaskState): void {
  to.status = from.status;
  to.runningSince = from.runningSince;
  to.place = from.place;
  to.count = from.count;
  to.failures = from.failures;
  to.deadline = from.deadline;
  to.hasBegun = from.hasBegun;
  to.isCounted = from.isCounted;
}

function copyEntry(from: EntryState, to: EntryState): void {
  to.value = from.value;
  to.version = from.version;
  to.exists = from.exists;
  to.takesTextAs = from.takesTextAs;
}

/** JSON has no big integers, and would give the numbers that are not finite one spelling. */
const inspectable = (value: unknown): unknown =>
  typeof value === 'number' || typeof value === 'bigint' ? `${typeof value} ${value}` : value;

const tasksUnder = (task: Task): Task[] => [task, ...task.children.flatMap(tasksUnder)];

/** What a tree's controller remembers between two turns, apart from its agent's plan. */
export class ControllerState {
  private readonly ticked: Pick<TaskController<never>, 'tree' | 'turn'> | undefined;
  private readonly tasks: readonly Task[];
  private readonly entries: readonly Entry[];
  private readonly taskStates: readonly TaskState[];
  private readonly entryStates: readonly EntryState[];
  private turn = 0;
  private ticks = 0;
  private readonly restorers: (() => void)[] = [];

  /** A person's controller has no blackboard, and remembers nothing. */
  constructor(controller: { readonly board?: Blackboard }) {
    const { board } = controller;
    this.ticked = controller instanceof TaskController ? controller : undefined;
    this.tasks = this.ticked ? tasksUnder(this.ticked.tree.root) : [];
    this.entries = board ? namedEntriesOf(board).map(([, entry]) => entry) : [];
    this.taskStates = this.tasks.map(stateOf);
    this.entryStates = this.entries.map(({ value, version, exists, takesTextAs }) => ({
      value,
      version,
      exists,
      takesTextAs,
    }));
  }

  save(): void {
    const { ticked, tasks, entries, restorers } = this;
    for (let at = 0; at < tasks.length; at++) copyTask(tasks[at]!, this.taskStates[at]!);
    for (let at = 0; at < entries.length; at++) copyEntry(entries[at]!, this.entryStates[at]!);
    if (!ticked) return;
    this.turn = ticked.turn;
    this.ticks = ticked.tree.clock.ticks;
    ticked.tree.savers?.forEach((save, at) => (restorers[at] = save()));
  }

  restore(): void {
    const { ticked, tasks, entries } = this;
    for (let at = 0; at < tasks.length; at++) copyTask(this.taskStates[at]!, tasks[at]!);
    for (let at = 0; at < entries.length; at++) copyEntry(this.entryStates[at]!, entries[at]!);
    if (!ticked) return;
    ticked.turn = this.turn;
    ticked.tree.clock.ticks = this.ticks;
    for (const restore of this.restorers) restore();
  }

  /**
   * A text that is the same at two moments only if the controller would go on alike from both, whatever
   * the time. There is none while steps wait in an action's plan, or for a timer that rounding could lengthen.
   */
  keyAt(now: number): string | undefined {
    const { ticked, tasks, entries } = this;
    const isPlanning = ticked?.tree.savers?.some(({ isEmpty }) => !isEmpty?.());
    if (isPlanning || [now, ...tasks.map(({ deadline }) => deadline)].some((time) => time % 1 > 0))
      return undefined;
    const states = tasks.map((task) =>
      Object.values({
        ...stateOf(task),
        runningSince: task.runningSince > 0,
        deadline: Math.max(0, task.deadline - now),
      }),
    );
    const values = entries.map(({ value, version, exists }) => [
      inspectable(value),
      version,
      exists,
    ]);
    return states.join() + JSON.stringify(values);
  }
}

/** Gives a function that takes these controllers back to where they now are. */
export function saveControllers(
  controllers: readonly { readonly board?: Blackboard }[],
): () => void {
  const states = controllers.map((controller) => new ControllerState(controller));
  for (const state of states) state.save();
  return () => states.forEach((state) => state.restore());
}
