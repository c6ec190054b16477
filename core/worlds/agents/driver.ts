import { fold } from '../../random';
import { Blackboard } from '../../tasks/blackboard';
import { FAILURE, RUNNING, type Status, SUCCESS, TickError } from '../../tasks/task';
import { Plan } from '../controllers/plan';
import { keyOf, turnRoll } from '../controllers/random-streams';
import { TaskController } from '../controllers/tasks';
import { ActionController } from '../controllers/tree';
import type { Vars } from '../controllers/vars';
import { BARE_STEP, GAME_STEP, type GameActor, type TaskHandle } from './engine';
import type { Methods } from './methods';
import type { SharedTree } from './shared-tree';
import type { Steps } from './steps';

/** A game may have thousands of agents, whose plans seldom hold more. */
const USUAL_STEPS = 4;

/** Plays a tree's turns on an agent object: the worlds' controllers decide, and its methods act. */
export class AgentDriver implements GameActor {
  readonly board: Blackboard;
  readonly plan = new Plan(USUAL_STEPS);
  readonly episode = { turn: 0 };
  isBusy = false;
  methods: Methods;
  readonly things: unknown[] = [];
  thingCount = 0;
  readonly handles: (TaskHandle | undefined)[] = [];
  steps: Steps | undefined = undefined;
  private key = 0;
  private readonly vars: Vars<GameActor>;
  readonly controller: TaskController<GameActor> | ActionController<GameActor>;
  private readonly instantPlans: boolean;

  constructor(
    private readonly shared: SharedTree,
    public agent: object,
  ) {
    const { root, setting, probe } = shared;
    const { vocabulary } = setting;
    const compiler = shared.newCompiler();
    this.instantPlans = vocabulary.instantPlans === true;
    this.board = Blackboard.of(setting);
    probe?.observe?.(root, this.board);
    this.vars = compiler.vars;
    this.controller =
      root.type === 'task'
        ? new TaskController(root, this.board, compiler, vocabulary, probe, shared.behaviourOf)
        : new ActionController(root, this.board, compiler);
    this.methods = shared.engine.methods.of(agent);
  }

  /** Takes over another agent, between episodes. */
  seat(agent: object): void {
    this.methods = this.shared.engine.methods.of(agent);
    this.agent = agent;
    if (this.handles.length > 0) this.handles.length = 0;
  }

  /** Starts an episode. It forgets everything, and halts nothing. */
  begin(seed: number, member: number): void {
    this.key = keyOf(seed, 0, member);
    this.episode.turn = 0;
    this.plan.clear();
    this.controller.reset();
  }

  roll(purpose: number): number {
    return fold(turnRoll(this.key, this.episode.turn), purpose);
  }

  /** Plays the next turn at a time in milliseconds. An action tree is running while its plan has steps left. */
  play(now: number): Status {
    const { controller, plan } = this;
    this.episode.turn++;
    try {
      if (controller instanceof TaskController) {
        plan.clear();
        const status = controller.decide(this, now);
        this.carryOut(plan.length);
        return status;
      }
      const hasSucceeded = plan.done < plan.length || this.decide(controller);
      this.carryOut(this.instantPlans ? plan.length : plan.done + 1);
      if (plan.done < plan.length) return RUNNING;
      return hasSucceeded ? SUCCESS : FAILURE;
    } finally {
      this.endTurn();
    }
  }

  /** Halts the tasks that are running, and drops the steps that are planned. */
  halt(now: number): void {
    const { controller, plan } = this;
    plan.clear();
    if (!(controller instanceof TaskController)) return;
    try {
      controller.halt(this, now);
      this.carryOut(plan.length);
    } finally {
      this.endTurn();
    }
  }

  private decide(controller: ActionController<GameActor>): boolean {
    this.plan.clear();
    try {
      return controller.decide(this);
    } catch (error) {
      // A game may go on after an error, and half a decision is no plan.
      this.plan.clear();
      if (!(error instanceof TickError)) throw error;
      throw error.onTurn(this.episode.turn);
    }
  }

  private carryOut(end: number): void {
    const { plan } = this;
    while (plan.done < end) {
      const index = plan.done++;
      const action = plan.actionAt(index);
      if (action === BARE_STEP) this.methods[plan.targetAt(index)]!.call(this.agent);
      else if (action === GAME_STEP) this.steps!.carryOut(plan.targetAt(index));
    }
  }

  private endTurn(): void {
    this.isBusy = false;
    this.thingCount = 0;
    this.steps?.endTurn();
    this.vars.reset();
  }
}
