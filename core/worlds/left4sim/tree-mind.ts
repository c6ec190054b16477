import { InputError, required } from '../../errors';
import type { Node } from '../../language/node';
import { expand, type Program } from '../../language/program';
import { LIMITS } from '../../limits';
import { ACTION_MEANINGS } from './action-meanings';
import { AGENT_MEANINGS } from './agent-meanings';
import { CONTROL_MEANINGS } from './control-meanings';
import { purposeOf } from './dice';
import { type Evaluator, FALSE, type Vars } from './evaluator';
import { MAP_MEANINGS } from './map-meanings';
import { type Mind, NEEDS } from './mind';
import { NO_TARGET, WAIT } from './plan';
import type { Survivor } from './survivor';
import { LEFT4SIM_VOCABULARY } from './vocabulary';

const MEANINGS = new Map(
  [CONTROL_MEANINGS, ACTION_MEANINGS, AGENT_MEANINGS, MAP_MEANINGS]
    .flatMap((table) => Object.entries(table))
    .map(([name, meaning]) => [name, { meaning, purpose: purposeOf(name) }]),
);

const NO_VARS = new Float64Array(0);
const fail: Evaluator = () => FALSE;

/** Trees to run in place of the program's expanded ones, and a way to look in on each node. */
export interface Probe {
  readonly trees: readonly Node[];
  wrap(node: Node, evaluate: Evaluator): Evaluator;
}

/** A tree, compiled to closures, with the `var`s of the survivor that it drives. */
class TreeMind implements Mind, Vars {
  needs: number = NEEDS.nothing;
  readonly values: Float64Array;
  readonly pending: Float64Array;
  private readonly root: Evaluator;

  constructor(
    tree: Node,
    private readonly slots: ReadonlyMap<string, number>,
    private readonly initial: Float64Array,
    private readonly probe: Probe | undefined,
  ) {
    this.values = initial.length === 0 ? NO_VARS : initial.slice();
    this.pending = initial.length === 0 ? NO_VARS : initial.slice();
    this.root = this.compile(tree);
  }

  reset(): void {
    this.values.set(this.initial);
    this.pending.set(this.initial);
  }

  decide(me: Survivor): void {
    this.root(me);
    // A root that fails has planned nothing, so this covers failure too.
    if (me.plan.length === 0) me.plan.add(WAIT, NO_TARGET);
    if (this.values.length > 0) this.values.set(this.pending);
  }

  slotOf(reference: Node): number {
    const slot = reference.kind === 'reference' ? this.slots.get(reference.name) : undefined;
    return required(slot, 'a declared var');
  }

  private compile(node: Node): Evaluator {
    const evaluate = this.evaluatorOf(node);
    return this.probe?.wrap(node, evaluate) ?? evaluate;
  }

  private evaluatorOf(node: Node): Evaluator {
    switch (node.kind) {
      case 'call': {
        const { meaning, purpose } = required(MEANINGS.get(node.fn.name), node.fn.name);
        const children = node.children.map((child) => this.compile(child));
        this.needs |= meaning.needs;
        return meaning.compile({ children, node, vars: this, purpose });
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

/** A mind for each tree of a program, in team order. */
export function mindsOf(program: Program, probe?: Probe): Mind[] {
  const { vocabulary, trees, declarations } = program;
  if (vocabulary.world !== LEFT4SIM_VOCABULARY.world) {
    throw new InputError(`A tree for the world ${vocabulary.world} cannot play in Left4Sim.`);
  }
  if (trees.length === 0 || trees.length > LIMITS.team) {
    throw new InputError(`A team has from 1 to ${LIMITS.team} survivors, not ${trees.length}.`);
  }
  const vars = declarations.filter((declaration) => declaration.kind === 'var');
  const slots = new Map(vars.map(({ name }, slot) => [name, slot]));
  const initial = vars.length === 0 ? NO_VARS : Float64Array.from(vars, (each) => each.initial);
  return (probe?.trees ?? expand(program)).map((tree) => new TreeMind(tree, slots, initial, probe));
}
