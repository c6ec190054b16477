import { InputError } from '../errors';
import type { Node } from '../language/program/node';
import { labelOf } from '../language/program/print';
import { LIMITS } from '../limits';
import { grouped } from '../wording';

export const IDLE = 0;
export const RUNNING = 1;
export const SUCCESS = 2;
export const FAILURE = 3;
export const SKIPPED = 4;

/** What a tick gives. */
export type Status = typeof RUNNING | typeof SUCCESS | typeof FAILURE | typeof SKIPPED;

export const STATUS_NAMES = ['IDLE', 'RUNNING', 'SUCCESS', 'FAILURE', 'SKIPPED'] as const;

export const isDone = (status: number): boolean => status === SUCCESS || status === FAILURE;

/** A fault that only running a tree could show, such as a script that reads a missing `var`. */
export class TickError extends InputError {
  constructor(
    readonly node: Node,
    readonly problem: string,
    /** The agent's method that is at fault, where the tree is not. */
    readonly method?: string,
    turn?: number,
  ) {
    super(turn === undefined ? problem : `On turn ${grouped(turn)}: ${problem}`);
  }

  onTurn(turn: number): TickError {
    return new TickError(this.node, this.problem, this.method, turn);
  }
}

/** How one node runs. What it must remember between ticks goes in its `Task`. */
export interface Behaviour {
  readonly tick: (task: Task) => Status;
  /** Forgets what a halt undoes. The task's running children are halted after it. */
  readonly halt?: (task: Task) => void;
  /** For one that must remember more than its `Task` can hold. */
  readonly save?: Saver;
}

export interface Saver {
  /** Copies some state, and gives a function that puts it back, as often as it is called. */
  (): () => void;
  /** Whether there is just now nothing to remember. */
  readonly isEmpty?: () => boolean;
}

/** Is told what a tree does, and must change nothing. The calls nest as the tasks do. */
export interface TickListener {
  entered(task: Task): void;
  left(task: Task, status: Status): void;
  /** Of a task that was running, before its children. The last task entered and not left halts it. */
  halted(task: Task): void;
}

/** What the tasks of one tree share. */
export class Clock {
  /** The world's time, in milliseconds. */
  now = 0;
  /** How many ticks have begun. */
  ticks = 0;
  /** How often this tick has entered a task. */
  visits = 0;
  /** How many of those need neither a listener told nor the limit enforced, so that one test serves both. */
  unwatchedVisits = 0;
  /** Whether this tick has ended or halted a task that was running before it. */
  hasEnded = false;
  listener: TickListener | undefined = undefined;
  /** Whom the tree is ticked for, which a behaviour that several trees share cannot otherwise know. */
  agent: unknown = undefined;
}

/**
 * One place in a tree where a node runs, with its state. Every kind of node uses this one class,
 * which keeps ticking quick, and lets a tree be reset without knowing its kinds.
 */
export class Task {
  /**
   * As BehaviorTree.CPP keeps it: a result stays until the parent resets it, and a skip changes
   * nothing, so it can be `RUNNING` for a node that last gave `SKIPPED`.
   */
  status: Exclude<Status, typeof SKIPPED> | typeof IDLE = IDLE;
  /** The tick on which it began to run, or 0 if it last gave anything but `RUNNING`. */
  runningSince = 0;
  /** Where it has got to, such as the index of a child. */
  place = 0;
  /** Such as how many children were skipped, or how many attempts were made. */
  count = 0;
  failures = 0;
  /** The time at which its timer ends. */
  deadline = 0;
  /** Whether it is past its first step, such as starting a timer. */
  hasBegun = false;
  /** Whether a parallel parent has counted its result. */
  isCounted = false;
  private readonly onTick: Behaviour['tick'];
  private readonly onHalt: Behaviour['halt'];

  constructor(
    readonly node: Node,
    readonly children: readonly Task[],
    readonly clock: Clock,
    behaviour: Behaviour,
  ) {
    this.onTick = behaviour.tick;
    this.onHalt = behaviour.halt;
  }

  tick(): Status {
    const { clock } = this;
    if (++clock.visits > clock.unwatchedVisits) return this.tickWatched();
    return this.settle(this.onTick(this));
  }

  halt(): void {
    if (this.runningSince > 0) this.clock.listener?.halted(this);
    this.onHalt?.(this);
    this.stopChildren();
    this.status = IDLE;
    this.end();
  }

  /** Halts it if it is running, and readies it to start again. */
  stop(): void {
    if (this.status === RUNNING) this.halt();
    this.status = IDLE;
  }

  stopChildren(): void {
    const { children } = this;
    for (let index = 0; index < children.length; index++) children[index]!.stop();
  }

  /** Fails for want of a value, halting whatever it had begun. */
  giveUp(): Status {
    this.onHalt?.(this);
    this.stopChildren();
    return FAILURE;
  }

  /** Forgets everything, with no halts, as for a new episode. */
  reset(): void {
    this.status = IDLE;
    this.runningSince = this.place = this.count = this.failures = this.deadline = 0;
    this.hasBegun = this.isCounted = false;
    for (const child of this.children) child.reset();
  }

  private tickWatched(): Status {
    const { visits, listener } = this.clock;
    if (visits > LIMITS.visits) throw this.endless();
    listener?.entered(this);
    const status = this.settle(this.onTick(this));
    listener?.left(this, status);
    return status;
  }

  private settle(status: Status): Status {
    if (status !== SKIPPED) this.status = status;
    if (status !== RUNNING) this.end();
    else if (this.runningSince === 0) this.runningSince = this.clock.ticks;
    return status;
  }

  private end(): void {
    if (this.runningSince === 0) return;
    if (this.runningSince < this.clock.ticks) this.clock.hasEnded = true;
    this.runningSince = 0;
  }

  private endless(): TickError {
    const limit = grouped(LIMITS.visits);
    const message = `The tick was stopped at ${labelOf(this.node)}, past the limit of ${limit} node visits in one tick.`;
    return new TickError(this.node, message);
  }
}
