import { type Entry, namedEntriesOf } from '../../tasks/blackboard';
import type { Task } from '../../tasks/task';
import type { TaskTree } from '../../tasks/task-tree';
import type { AgentDriver } from '../agents/driver';
import type { Steps } from '../agents/steps';
import { TaskController } from '../controllers/tasks';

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

/** All that a driver remembers between two turns, so that it can play a turn again. */
export class Checkpoint {
  private readonly tree: TaskTree | undefined;
  private readonly tasks: readonly Task[];
  private readonly entries: readonly Entry[];
  private readonly taskStates: readonly TaskState[];
  private readonly entryStates: readonly EntryState[];
  private turn = 0;
  private ticks = 0;
  private steps: Steps | undefined = undefined;
  private readonly restorers: (() => void)[] = [];

  constructor(readonly driver: AgentDriver) {
    const { controller, board } = driver;
    this.tree = controller instanceof TaskController ? controller.tree : undefined;
    this.tasks = this.tree ? tasksUnder(this.tree.root) : [];
    this.entries = namedEntriesOf(board).map(([, entry]) => entry);
    this.taskStates = this.tasks.map(stateOf);
    this.entryStates = this.entries.map(({ value, version, exists, takesTextAs }) => ({
      value,
      version,
      exists,
      takesTextAs,
    }));
  }

  save(): void {
    const { driver, tree, tasks, entries, restorers } = this;
    for (let at = 0; at < tasks.length; at++) copyTask(tasks[at]!, this.taskStates[at]!);
    for (let at = 0; at < entries.length; at++) copyEntry(entries[at]!, this.entryStates[at]!);
    this.turn = driver.episode.turn;
    this.steps = driver.steps?.copy();
    // A task tree's plan lasts only a turn, and each of its actions saves its own.
    if (!tree) return void (restorers[0] = driver.plan.save());
    this.ticks = tree.clock.ticks;
    tree.savers?.forEach((save, at) => (restorers[at] = save()));
  }

  /**
   * A text that is the same at two moments only if the driver would go on alike from both, whatever the
   * time. There is none while steps wait in a plan, or for a timer that rounding could lengthen.
   */
  keyAt(now: number): string | undefined {
    const { driver, tree, tasks, entries } = this;
    const isPlanning = tree
      ? tree.savers?.some(({ isEmpty }) => !isEmpty?.())
      : driver.plan.done < driver.plan.length;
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

  restore(): void {
    const { driver, tree, tasks, entries } = this;
    for (let at = 0; at < tasks.length; at++) copyTask(this.taskStates[at]!, tasks[at]!);
    for (let at = 0; at < entries.length; at++) copyEntry(this.entryStates[at]!, entries[at]!);
    driver.episode.turn = this.turn;
    driver.steps = this.steps?.copy();
    if (tree) tree.clock.ticks = this.ticks;
    for (const restore of this.restorers) restore();
  }
}
