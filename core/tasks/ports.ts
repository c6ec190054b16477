import { required } from '../errors';
import { childLabelled, type Node, slotIn } from '../language/program/node';
import { parseScript } from '../language/script/parse';
import { type FunctionSpec, type TypeName, UNTYPED } from '../language/vocabulary/vocabulary';
import { shortened } from '../wording';
import { type Blackboard, type Entry, UnsetError } from './blackboard';
import { holds, interpreterOf } from './script';
import { type Behaviour, STATUS_NAMES, type Status, TickError } from './task';
import { asNumber, asTruth, asType, shownValue, type Value, ValueError } from './values';

/** Gives a value each time that it is asked, or nothing if that is missing. */
export type Reader<Result = Value> = () => Result | undefined;

/** What a tree runs in: a world, or the bench. */
export interface Host {
  /** For a node that is a value or a condition. */
  readerOf(node: Node, board: Blackboard): Reader;
  /** For an action, or a task of the world's own. */
  behaviourOf(node: Node, board: Blackboard): Behaviour;
  /** For a leaf whose behaviour the trees of many agents can share, in place of either of those. */
  readonly sharedOf?: (node: Node) => Behaviour | undefined;
  /** How one of the user's own controls or decorators ticks. That is an assumption, which only the bench may make. */
  ownKindOf?(fn: FunctionSpec): Kind | undefined;
  /** Is told of each built-in task, control and decorator as the tree is built. */
  met?(ports: Ports): void;
  /** What only a robot or a person could tell one of the user's own controls or decorators. */
  answerFor?(node: Ports['node']): Value | undefined;
  /** From 0 up to, but never, 1. */
  random(): number;
}

/** A tick that stopped for want of an entry's value, which its host may be able to give. */
export class UnsetKeyError extends TickError {
  constructor(
    node: Node,
    problem: string,
    readonly entry: Entry,
  ) {
    super(node, problem);
  }
}

/** Makes the behaviour of one node of a kind. */
export type Kind = (ports: Ports) => Behaviour;

/**
 * The arguments of one built-in task, by their labels. A missing argument makes a task fail, as it
 * does an action. But an untyped `var` follows BehaviorTree.CPP, where that is an error.
 */
export class Ports {
  constructor(
    readonly node: Node & { readonly fn: FunctionSpec },
    readonly board: Blackboard,
    readonly host: Host,
  ) {}

  /** Its children that are tasks, as they are written. */
  get tasks(): Node[] {
    const { slots } = this.node.fn;
    return this.node.children.filter((_, index) => (slots[index] ?? slots.at(-1))?.type === 'task');
  }

  child(label: string): Node | undefined {
    return childLabelled(this.node, label);
  }

  /** `type` is that of the library's port, where that differs from the slot's. */
  value(label: string, type?: TypeName): Reader {
    const child = this.child(label);
    if (child?.kind === 'reference')
      this.board
        .entry(child.name)
        .namedInPort(type ?? required(slotIn(this.node, this.node.children.indexOf(child))).type);
    if (child) return this.host.readerOf(child, this.board);
    const value = this.node.fn.ports?.find((port) => port.label === label)?.default;
    return () => value;
  }

  number(label: string): Reader<number> {
    return this.typed(label, 'a number', asNumber);
  }

  count(label: string): Reader<number> {
    return this.typed(label, 'a number', (value) => rounded(asNumber(value), 1));
  }

  /** A time, in whole milliseconds. A key of an XML tree holds those, and anything else seconds. */
  time(label: string): Reader<number> {
    const scale = this.entry(label)?.isDeclared === false ? 1 : 1000;
    return this.typed(label, 'a time', (value) => rounded(asNumber(value), scale));
  }

  flag(label: string): Reader<boolean> {
    return this.typed(label, 'true or false', asTruth);
  }

  text(label: string): Reader<string> {
    return this.typed(label, 'a text', (value) => asType(value, 'text') as string | undefined);
  }

  status(label: string): Reader<Status> {
    return this.typed(label, 'a status', (value) => {
      const status = STATUS_NAMES.findIndex((name) => name === value);
      return status > 0 ? (status as Status) : undefined;
    });
  }

  /** The `var` that a slot names, if the call gives it. */
  entry(label: string): Entry | undefined {
    const child = this.child(label);
    return child?.kind === 'reference' ? this.board.entry(child.name) : undefined;
  }

  script(label: string): () => void {
    return this.interpreted(label, () => {});
  }

  /** A condition or a script. One that is missing does not hold. */
  test(label: string): () => boolean {
    if (this.child(label)?.type === 'script') return this.interpreted(label, holds);
    const read = this.value(label);
    return () => asTruth(read() ?? false) === true;
  }

  error(message: string): TickError {
    return new TickError(this.node, message);
  }

  /** Does some work, and gives a `ValueError` in it the place of this node. */
  located<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (error instanceof ValueError)
        throw this.error(`In ${this.node.fn.name}, ${error.message}`);
      throw error;
    }
  }

  private interpreted<Result>(label: string, finish: (value: Value) => Result): () => Result {
    const child = required(this.child(label));
    if (child.kind !== 'text') throw this.error('Fill every hole before running the tree.');
    const run = interpreterOf(parseScript(child.value), this.board);
    return () => {
      try {
        return finish(run());
      } catch (error) {
        if (!(error instanceof ValueError)) throw error;
        const problem = `In the script "${shortened(child.value, 80)}", ${error.message}`;
        throw error instanceof UnsetError
          ? new UnsetKeyError(child, problem, error.entry)
          : new TickError(child, problem);
      }
    };
  }

  private typed<Result>(
    label: string,
    kind: string,
    convert: (value: Value) => Result | undefined,
  ): Reader<Result> {
    const read = this.value(label);
    const child = this.child(label);
    const key = child?.kind === 'reference' && child.type === UNTYPED ? child.name : undefined;
    return () => {
      const value = read();
      if (value === undefined && key === undefined) return undefined;
      const result = value === undefined ? undefined : convert(value);
      if (result !== undefined) return result;
      const found = value === undefined ? 'has no value' : `is ${shownValue(value)}`;
      const problem = `${this.node.fn.name} wants ${kind}, but ${key ?? label} ${found}.`;
      throw value === undefined && key !== undefined
        ? new UnsetKeyError(this.node, problem, this.board.entry(key))
        : this.error(problem);
    };
  }
}

function rounded(number: number | undefined, scale: number): number | undefined {
  return number === undefined ? undefined : Math.round(number * scale);
}
