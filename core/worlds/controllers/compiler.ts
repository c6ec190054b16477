import { InputError, required } from '../../errors';
import { type Node, slotIn } from '../../language/program/node';
import { type FunctionSpec, type TypeName, UNTYPED } from '../../language/vocabulary/vocabulary';
import type { Blackboard } from '../../tasks/blackboard';
import type { Reader } from '../../tasks/ports';
import type { TaskTree } from '../../tasks/task-tree';
import {
  type Call,
  type Evaluator,
  FALSE,
  type Implementation,
  type TaskImplementation,
  type TaskStep,
} from './evaluator';
import { type Identities, Vars } from './vars';

/** What runs a vocabulary's functions. */
export interface Engine<Me> {
  /** With the purpose of the function's rolls. */
  implementationOf(fn: FunctionSpec): {
    readonly implementation: Implementation<Me> | TaskImplementation<Me>;
    readonly purpose: number;
  };
  identitiesOf(type: TypeName): Identities<Me> | undefined;
}

/** Trees to run in place of the program's expanded ones, and ways to look in on each node. */
export interface Probe<Me> {
  readonly trees: readonly Node[];
  /** For each value, condition and action. */
  wrap(node: Node, evaluate: Evaluator<Me>, vars: Vars<Me>): Evaluator<Me>;
  /** For each tree that is a task, as it is built. `agent` gives whoever it is being ticked for. */
  attach?(tree: TaskTree, board: Blackboard, agent: () => Me): void;
  /** For each tree of either kind, with the blackboard that it will run on. */
  observe?(root: Node, board: Blackboard): void;
}

const fail = (): number => FALSE;

/** Compiles the values, conditions and actions of one agent's tree to closures. */
export class Compiler<Me> {
  /** Those of every function that it has compiled. */
  needs = 0;
  readonly vars: Vars<Me>;

  constructor(
    private readonly engine: Engine<Me>,
    private readonly probe?: Probe<Me>,
  ) {
    this.vars = new Vars((type) => engine.identitiesOf(type));
  }

  evaluatorOf(node: Node, board: Blackboard): Evaluator<Me> {
    const evaluate = this.compile(node, board);
    return this.probe?.wrap(node, evaluate, this.vars) ?? evaluate;
  }

  /** For a task to read a value with. */
  readerOf(node: Node, board: Blackboard, agent: () => Me): Reader {
    const evaluate = this.evaluatorOf(node, board);
    const codec = this.vars.codecOf(node.type);
    return () => {
      const me = agent();
      return codec.decode(me, evaluate(me));
    };
  }

  /** For a task of the world's own. */
  stepOf(node: Node, board: Blackboard): TaskStep<Me> {
    if (node.kind !== 'call') throw unfilled();
    const { implementation, purpose } = this.engine.implementationOf(node.fn);
    if (!('compileTask' in implementation))
      throw new Error(`Expected ${node.fn.name} to be a task`);
    this.needs |= implementation.needs;
    return implementation.compileTask(this.callOf(node, board, purpose));
  }

  private compile(node: Node, board: Blackboard): Evaluator<Me> {
    switch (node.kind) {
      case 'call': {
        const { implementation, purpose } = this.engine.implementationOf(node.fn);
        if (!('compile' in implementation))
          throw new Error(`Expected ${node.fn.name} to be no task`);
        this.needs |= implementation.needs;
        return implementation.compile(this.callOf(node, board, purpose));
      }
      case 'literal': {
        const { value } = node;
        return () => value;
      }
      case 'text': {
        const codec = this.vars.codecOf('text');
        return (me) => codec.encode(me, node.value);
      }
      case 'reference': {
        const entry = board.entry(node.name);
        if (entry.type === 'number') return () => (entry.value as number | undefined) ?? NaN;
        const codec = this.vars.codecOf(node.type);
        this.needs |= this.engine.identitiesOf(node.type)?.needs ?? 0;
        return (me) => codec.encode(me, entry.value);
      }
      case 'off':
        return fail;
      case 'lock':
      case 'hole':
        throw unfilled();
    }
  }

  private callOf(node: Node, board: Blackboard, purpose: number): Call<Me> {
    const children = node.children.map((child, index) => {
      const evaluate = this.evaluatorOf(child, board);
      if (child.type !== UNTYPED) return evaluate;
      // An untyped var is taken for whatever its slot wants.
      const { type } = required(slotIn(node, index));
      const [from, to] = [this.vars.codecOf(UNTYPED), this.vars.codecOf(type)];
      this.needs |= this.engine.identitiesOf(type)?.needs ?? 0;
      return (me: Me) => to.encode(me, from.decode(me, evaluate(me)));
    });
    return { children, node, board, vars: this.vars, purpose };
  }
}

function unfilled(): InputError {
  return new InputError('Fill every hole before running the tree.');
}
