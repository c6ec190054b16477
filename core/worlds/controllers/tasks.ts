import type { Node } from '../../language/program/node';
import type { Vocabulary } from '../../language/vocabulary/vocabulary';
import { LIMITS } from '../../limits';
import { fold } from '../../random';
import type { Blackboard } from '../../tasks/blackboard';
import type { Host, Reader } from '../../tasks/ports';
import {
  type Behaviour,
  FAILURE,
  RUNNING,
  type Status,
  SUCCESS,
  TickError,
} from '../../tasks/task';
import { TaskTree } from '../../tasks/task-tree';
import type { Compiler, Probe } from './compiler';
import { type Actor, FALSE } from './evaluator';
import { NO_TARGET, Plan, WAIT } from './plan';
import { fractionOf, TASK_ROLL } from './random-streams';

/** How a world's turns go. */
export type Pacing = Pick<Vocabulary, 'turnMs' | 'instantPlans'>;

/** Most actions plan a step or two, and a tree may hold thousands. */
const USUAL_STEPS = 4;

/** Drives an agent with a task tree. Its plan holds one turn's steps, and each action keeps the rest. */
export class TaskController<Me extends Actor> implements Host {
  readonly needs: number;
  readonly tree: TaskTree;
  private me!: Me;
  /** The last turn on which it decided. */
  turn = 0;
  /** How many random draws this turn has made, so that no two share a roll. */
  private draws = 0;

  constructor(
    root: Node,
    readonly board: Blackboard,
    private readonly compiler: Compiler<Me>,
    private readonly vocabulary: Pacing,
    probe?: Probe<Me>,
    readonly sharedOf?: Host['sharedOf'],
  ) {
    this.tree = new TaskTree(root, board, this);
    this.needs = compiler.needs;
    probe?.attach?.(this.tree, board, () => this.me);
  }

  reset(): void {
    this.turn = 0;
    this.board.reset();
    this.compiler.vars.reset();
    this.tree.reset();
  }

  /** Plays a turn at a time in milliseconds, and gives the status of its last tick. */
  decide(me: Me, now = (me.episode.turn - 1) * this.vocabulary.turnMs): Status {
    const { tree } = this;
    const { plan, episode } = me;
    let status: Status;
    tree.clock.agent = this.me = me;
    this.draws = 0;
    try {
      // An agent that comes back after dying does not go on with what it was doing.
      if ((me.spawnTurn ?? 0) > this.turn) tree.halt(now);
      this.turn = episode.turn;
      status = tree.tick(now);
      // Finishing costs no turn.
      if (tree.clock.hasEnded && plan.length === 0 && !me.isBusy) status = tree.tick(now);
    } catch (error) {
      if (!(error instanceof TickError)) throw error;
      throw error.onTurn(episode.turn);
    }
    if (plan.length === 0) plan.add(WAIT, NO_TARGET);
    return status;
  }

  /** Halts whatever is running, between turns. A task that cleans up may add to the plan. */
  halt(me: Me, now: number): void {
    this.tree.clock.agent = this.me = me;
    this.tree.halt(now);
  }

  random(): number {
    return fractionOf(fold(this.me.roll(TASK_ROLL), this.draws++));
  }

  readerOf(node: Node, board: Blackboard): Reader {
    const read = this.compiler.readerOf(node, board, () => this.me);
    return () => {
      // A random choice depends on the plan's length, and must not on whether the turn is taken.
      const { plan } = this.me;
      const { length } = plan;
      plan.length = 0;
      const value = read();
      plan.length = length;
      return value;
    };
  }

  behaviourOf(node: Node, board: Blackboard): Behaviour {
    if (node.type === 'action') return this.actionOf(node, board);
    const step = this.compiler.stepOf(node, board);
    const { halt } = step;
    return {
      tick: (task) => step(this.me, task),
      halt: halt && ((task) => halt(this.me, task)),
    };
  }

  private actionOf(node: Node, board: Blackboard): Behaviour {
    const evaluate = this.compiler.evaluatorOf(node, board);
    const { vars } = this.compiler;
    const own = new Plan(USUAL_STEPS);
    const stepsInTurn = this.vocabulary.instantPlans ? LIMITS.nodes : 1;
    const start = (me: Me): Status => {
      const { plan } = me;
      const isTurnTaken = plan.length > 0;
      own.clear();
      // An evaluator adds to the agent's plan, so a step that is already there is put aside.
      if (isTurnTaken) plan.swap(own);
      const result = evaluate(me);
      const { length } = plan;
      vars.endDecision();
      if (isTurnTaken || length > stepsInTurn) plan.swap(own);
      if (!isTurnTaken && own.length > 0) plan.takeFrom(own, stepsInTurn);
      if (result === FALSE) return FAILURE;
      return length === 0 ? SUCCESS : RUNNING;
    };
    return {
      tick: ({ status }) => {
        if (status !== RUNNING) return start(this.me);
        if (own.done === own.length) return SUCCESS;
        const { plan } = this.me;
        if (plan.length === 0) plan.takeFrom(own, stepsInTurn);
        return RUNNING;
      },
      save: Object.assign(() => own.save(), { isEmpty: () => own.done === own.length }),
    };
  }
}
