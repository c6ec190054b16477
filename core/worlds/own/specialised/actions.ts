import { type Node, sizeOf } from '../../../language/program/node';
import { labelOf } from '../../../language/program/print';
import { builtinOf } from '../../../language/vocabulary/builtins';
import type { FunctionSpec } from '../../../language/vocabulary/vocabulary';
import { capitalised } from '../../../wording';
import { permissionOf } from '../../agents/engine';
import type { Expressions } from './expressions';
import { NO_STEP, WAITING } from './member';
import { Unsupported } from './source';

/** An action is one expression. The engine would not optimise a much larger one, and closures are then quicker. */
const MOST_NODES = 300;

/**
 * Writes a whole action, which is the root of a tree or a leaf among tasks. Its first step takes the
 * turn if that is free, and any others wait in its queue.
 */
export class Action {
  /** Statements that decide afresh. They leave the result in `hasSucceeded` and `hasPlanned`. */
  readonly decision: string;
  readonly hasSucceeded: string;
  readonly hasPlanned: string;
  /** Whether steps are waiting. */
  readonly hasSteps: string;
  /** A statement that gives the turn to the next of those. */
  readonly nextStep: string;

  private readonly queue: string;
  private readonly queuedArguments: string;
  private readonly length: string;
  /** A decision sees one snapshot, so what it stores takes effect only once it is over. */
  private readonly stores: { isDue: string; write: string }[] = [];

  constructor(
    private readonly expressions: Expressions,
    root: Node,
  ) {
    const size = sizeOf(root);
    if (size > MOST_NODES) throw new Unsupported();
    const { source, step, stepArguments } = expressions.member;
    const done = source.variable('0');
    this.length = source.variable('0');
    // No node plans more than one step, even if it fails in a `Do`.
    this.queue = source.constant(new Int32Array(size));
    this.queuedArguments = source.constant(Array.from({ length: size }));
    this.hasSucceeded = source.local();
    this.hasPlanned = source.local();
    this.hasSteps = `${done} < ${this.length}`;
    this.nextStep = `${step} = ${this.queue}[${done}], ${stepArguments} = ${this.queuedArguments}[${done}++];`;
    const expression = this.of(root);
    const flags = [this.hasPlanned, ...this.stores.map(({ isDue }) => isDue)];
    this.decision = `${done} = ${this.length} = 0; ${flags.join(' = ')} = false;
      ${this.hasSucceeded} = ${expression};
      ${this.stores.map(({ isDue, write }) => `if (${isDue}) ${write};`).join(' ')}`;
  }

  /** An expression that says whether it succeeded. */
  private of(node: Node): string {
    if (node.kind === 'off') return 'false';
    if (node.kind !== 'call') throw new Unsupported();
    const { expressions } = this;
    const at = (index: number): string => this.of(node.children[index]!);
    const all = (): string[] => node.children.map((child) => this.of(child));
    const builtin = builtinOf(node.fn);
    if (builtin === 'Select') return `(${all().join(' || ')})`;
    if (builtin === 'When') return `(${expressions.childOf(node, 0)} === 1 && ${at(1)})`;
    if (builtin === 'Wait') return this.planning(WAITING);
    if (builtin === 'Do')
      return `(${[...all().map((child) => `${child} || ${this.planning(WAITING)}`), 'true'].join()})`;
    if (builtin === 'IfElse') {
      const x = expressions.member.source.local();
      return `((${x} = ${expressions.childOf(node, 0)}) === 1 ? ${at(1)} : ${x} === 0 && ${at(2)})`;
    }
    if (builtin === 'Forget') return this.storing(node, 'undefined');
    if (builtin !== 'Set') return this.own(node, node.fn);
    const { assignment, isPresent, value } = expressions.operandAt(node, 1);
    return `(${assignment}, ${isPresent} && ${this.storing(node, value)})`;
  }

  private own(node: Node, { name, canBeMissing }: FunctionSpec): string {
    const { member } = this.expressions;
    const { source } = member;
    const { arePresent, passed } = this.expressions.argumentsOf(node);
    const can = `can${capitalised(name)}`;
    const isAllowed = canBeMissing
      ? `(!${member.method(can)} || ${source.call(permissionOf, source.constant(node), member.call(can, passed))})`
      : 'true';
    return `(${arePresent} && ${isAllowed} && ${this.planning(member.stepOf(name, passed.length), passed)})`;
  }

  private planning(number: number, passed: readonly string[] = []): string {
    const { step, stepArguments } = this.expressions.member;
    const keeping = (place: string): string =>
      passed.length > 0 ? `${place} = [${passed.join()}], ` : '';
    const taken = `(${keeping(stepArguments)}${step} = ${number})`;
    const queued = `(${keeping(`${this.queuedArguments}[${this.length}]`)}${this.queue}[${this.length}++] = ${number})`;
    return `(${step} === ${NO_STEP} ? ${taken} : ${queued}, ${this.hasPlanned} = true)`;
  }

  private storing(node: Node, value: string): string {
    const { board, member } = this.expressions;
    const entry = member.source.constant(board.entry(labelOf(node.children[0]!)));
    const isDue = member.source.local();
    this.stores.push({ isDue, write: `${entry}.write(${value})` });
    return `(${isDue} = true)`;
  }
}
