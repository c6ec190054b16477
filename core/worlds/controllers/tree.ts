import { required } from '../../errors';
import type { Node } from '../../language/program/node';
import { expand, type Program } from '../../language/program/program';
import type { TypeName } from '../../language/vocabulary/vocabulary';
import { Blackboard } from '../../tasks/blackboard';
import { Compiler, type Engine, type Probe } from './compiler';
import { type Actor, type Evaluator, type Implementations, TRUE } from './evaluator';
import { lowered } from './lowering';
import { NO_TARGET, WAIT } from './plan';
import { purposeOf } from './random-streams';
import { TaskController } from './tasks';
import type { Identities, Vars } from './vars';

/** A compiled tree, with the `var`s of the agent that it drives. */
export interface TreeController<Me> {
  readonly needs: number;
  readonly board: Blackboard;
  reset(): void;
  decide(me: Me): void;
}

/** Drives an agent with an action tree, which decides a whole plan at once. */
export class ActionController<Me extends Actor> implements TreeController<Me> {
  readonly needs: number;
  private readonly root: Evaluator<Me>;
  private readonly vars: Vars<Me>;

  constructor(
    tree: Node,
    readonly board: Blackboard,
    compiler: Compiler<Me>,
  ) {
    this.root = compiler.evaluatorOf(tree, board);
    this.needs = compiler.needs;
    this.vars = compiler.vars;
  }

  reset(): void {
    this.board.reset();
  }

  /** Fills the plan, and says whether the root succeeded. */
  decide(me: Me): boolean {
    const result = this.root(me);
    // A root that fails has planned nothing, so this covers failure too.
    if (me.plan.length === 0) me.plan.add(WAIT, NO_TARGET);
    this.vars.endDecision();
    return result === TRUE;
  }
}

/** Gives a controller for each tree of a program, in team order. */
export type ControllerMaker<Me extends Actor> = (
  program: Program,
  probe?: Probe<Me>,
  /** For the types whose numbers last only a turn. */
  identities?: Readonly<Record<TypeName, Identities<Me>>>,
) => TreeController<Me>[];

/** Between them, the tables must implement each function of the world's vocabulary, but for `TASKS`. */
export function controllerMaker<Me extends Actor>(
  ...tables: Implementations<Me>[]
): ControllerMaker<Me> {
  const implementations = new Map(
    tables
      .flatMap((table) => Object.entries(table))
      .map(([name, implementation]) => [name, { implementation, purpose: purposeOf(name) }]),
  );
  return (program, probe, identities = {}) => {
    const engine: Engine<Me> = {
      implementationOf: ({ name }) => required(implementations.get(name), name),
      identitiesOf: (type) => identities[type],
    };
    return (probe?.trees ?? expand(program).map(lowered)).map((tree) => {
      const [board, compiler] = [Blackboard.of(program), new Compiler(engine, probe)];
      probe?.observe?.(tree, board);
      return tree.type === 'task'
        ? new TaskController(tree, board, compiler, program.vocabulary, probe)
        : new ActionController(tree, board, compiler);
    });
  };
}
