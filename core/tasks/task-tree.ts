import {
  childLabelled,
  constantIn,
  type Node,
  remapsVar,
  taskNameAt,
} from '../language/program/node';
import { UNTYPED } from '../language/vocabulary/vocabulary';
import { originOf } from '../language/xml/origins';
import { LIMITS } from '../limits';
import { BEHAVIOURS } from './behaviours';
import type { Blackboard, Remapping } from './blackboard';
import { type Host, Ports } from './ports';
import {
  type Behaviour,
  Clock,
  FAILURE,
  IDLE,
  isDone,
  type Saver,
  type Status,
  SUCCESS,
  Task,
} from './task';
import { asTruth, spelledValue, type Value } from './values';

const NO_CHILDREN: readonly Task[] = [];
const SWITCHED_OFF: Behaviour = { tick: () => FAILURE };

/** An expanded tree, with a state for each place in it. It knows nothing of turns or of any world. */
export class TaskTree {
  readonly clock = new Clock();
  readonly root: Task;
  /** Those of its behaviours that have one. */
  savers: Saver[] | undefined = undefined;

  constructor(
    tree: Node,
    board: Blackboard,
    private readonly host: Host,
  ) {
    this.root = this.build(tree, board);
  }

  /** One tick at a time in milliseconds. A root that has finished starts again on the next. */
  tick(now: number): Status {
    const { root } = this;
    this.begin(now);
    const status = root.tick();
    if (isDone(status)) root.status = IDLE;
    return status;
  }

  /** Halts whatever is running. */
  halt(now: number): void {
    this.begin(now);
    this.root.stop();
  }

  /** Forgets what every task remembers. The blackboard is its owner's to reset. */
  reset(): void {
    this.clock.ticks = 0;
    this.root.reset();
  }

  private begin(now: number): void {
    const { clock } = this;
    clock.now = now;
    clock.ticks++;
    clock.visits = 0;
    clock.unwatchedVisits = clock.listener ? 0 : LIMITS.visits;
    clock.hasEnded = false;
  }

  private build(node: Node, board: Blackboard): Task {
    const name = taskNameAt(node);
    const kind = name ? BEHAVIOURS[name] : node.kind === 'call' && this.host.ownKindOf?.(node.fn);
    if (node.kind !== 'call' || !kind)
      return this.taskOf(node, NO_CHILDREN, this.leafOf(node, board));
    const ports = new Ports(node, board, this.host);
    this.host.met?.(ports);
    const behaviour = unfinished(ports) ?? kind(ports);
    const inner = node.fn.remapsVars ? board.within(remappingOf(node)) : board;
    const children = ports.tasks.map((child) => this.build(child, inner));
    return this.taskOf(node, children, behaviour);
  }

  private taskOf(node: Node, children: readonly Task[], behaviour: Behaviour): Task {
    if (behaviour.save) (this.savers ??= []).push(behaviour.save);
    return new Task(node, children, this.clock, behaviour);
  }

  private leafOf(node: Node, board: Blackboard): Behaviour {
    if (node.kind === 'off') return SWITCHED_OFF;
    const shared = this.host.sharedOf?.(node);
    if (shared) return shared;
    if (node.type !== 'condition') return this.host.behaviourOf(node, board);
    const read = this.host.readerOf(node, board);
    return { tick: () => (read() === true ? SUCCESS : FAILURE) };
  }
}

/** An empty port of an XML tree is an error only once its node is ticked, as in the library. */
function unfinished(ports: Ports): Behaviour | undefined {
  const { fn, children } = ports.node;
  const empty = children.find((child) => child.kind === 'hole' && originOf(child)?.port);
  if (!empty) return undefined;
  return {
    tick() {
      throw ports.error(`${fn.name} has no value for its port ${originOf(empty)?.port}.`);
    },
  };
}

/** How an expanded SubTree's ports join its blackboard to the one outside. */
export function remappingOf(node: Ports['node']): Remapping {
  const { fn, children } = node;
  const [shared, given] = [new Map<string, string>(), new Map<string, Value>()];
  for (const [index, slot] of fn.slots.entries()) {
    const child = children[index]!;
    if (!remapsVar(fn, slot)) continue;
    const value = constantIn(child);
    if (typeof value === 'string' && slot.type === UNTYPED)
      given.set(slot.label, spelledValue(value));
    else if (value !== undefined) given.set(slot.label, value);
    else if (child.kind === 'reference') shared.set(slot.label, child.name);
  }
  const written = childLabelled(node, '_autoremap');
  return { shared, given, sharesAll: asTruth((written && constantIn(written)) ?? false) === true };
}
