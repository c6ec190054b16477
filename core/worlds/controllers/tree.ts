import { InputError, required } from '../../errors';
import type { Node } from '../../language/program/node';
import { expand, type Program } from '../../language/program/program';
import {
  type Actor,
  type Evaluator,
  FALSE,
  type Implementation,
  type Implementations,
  type Vars,
} from './evaluator';
import { NO_TARGET, WAIT } from './plan';
import { purposeOf } from './random-streams';

const NO_VARS = new Float64Array(0);
const fail = (): number => FALSE;

/** Trees to run in place of the program's expanded ones, and a way to look in on each node. */
export interface Probe<Me> {
  readonly trees: readonly Node[];
  wrap(node: Node, evaluate: Evaluator<Me>): Evaluator<Me>;
}

/** A tree, compiled to closures, with the `var`s of the agent that it drives. */
export class TreeController<Me extends Actor> implements Vars {
  needs = 0;
  readonly values: Float64Array;
  readonly pending: Float64Array;
  private readonly root: Evaluator<Me>;

  constructor(
    tree: Node,
    private readonly implementations: ReadonlyMap<
      string,
      { implementation: Implementation<Me>; purpose: number }
    >,
    /** Where each `var` stands in `values`. */
    readonly slots: ReadonlyMap<string, number>,
    private readonly initial: Float64Array,
    private readonly probe: Probe<Me> | undefined,
  ) {
    this.values = initial.length === 0 ? NO_VARS : initial.slice();
    this.pending = initial.length === 0 ? NO_VARS : initial.slice();
    this.root = this.compile(tree);
  }

  reset(): void {
    this.values.set(this.initial);
    this.pending.set(this.initial);
  }

  decide(me: Me): void {
    this.root(me);
    // A root that fails has planned nothing, so this covers failure too.
    if (me.plan.length === 0) me.plan.add(WAIT, NO_TARGET);
    if (this.values.length > 0) this.values.set(this.pending);
  }

  slotOf(reference: Node): number {
    const slot = reference.kind === 'reference' ? this.slots.get(reference.name) : undefined;
    return required(slot, 'a declared var');
  }

  private compile(node: Node): Evaluator<Me> {
    const evaluate = this.evaluatorOf(node);
    return this.probe?.wrap(node, evaluate) ?? evaluate;
  }

  private evaluatorOf(node: Node): Evaluator<Me> {
    switch (node.kind) {
      case 'call': {
        const { implementation, purpose } = required(
          this.implementations.get(node.fn.name),
          node.fn.name,
        );
        const children = node.children.map((child) => this.compile(child));
        this.needs |= implementation.needs;
        return implementation.compile({ children, node, vars: this, purpose });
      }
      case 'literal': {
        const { value } = node;
        return () => value;
      }
      case 'reference': {
        const { values } = this;
        const slot = this.slotOf(node);
        return () => values[slot]!;
      }
      case 'off':
        return fail;
      default:
        throw new InputError('Fill every hole before running the tree.');
    }
  }
}

/** Gives a controller for each tree of a program, in team order. */
export type ControllerMaker<Me extends Actor> = (
  program: Program,
  probe?: Probe<Me>,
) => TreeController<Me>[];

/** Between them, the tables must implement each function of the world's vocabulary. */
export function controllerMaker<Me extends Actor>(
  ...tables: Implementations<Me>[]
): ControllerMaker<Me> {
  const implementations = new Map(
    tables
      .flatMap((table) => Object.entries(table))
      .map(([name, implementation]) => [name, { implementation, purpose: purposeOf(name) }]),
  );
  return (program, probe) => {
    const vars = program.declarations.filter((declaration) => declaration.kind === 'var');
    const slots = new Map(vars.map(({ name }, slot) => [name, slot]));
    const initial = vars.length === 0 ? NO_VARS : Float64Array.from(vars, (each) => each.initial);
    const trees = probe?.trees ?? expand(program);
    return trees.map((tree) => new TreeController(tree, implementations, slots, initial, probe));
  };
}
