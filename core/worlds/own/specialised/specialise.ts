import { type Node, sizeOf, taskNameAt, unshared } from '../../../language/program/node';
import { LIMITS } from '../../../limits';
import { Blackboard } from '../../../tasks/blackboard';
import { FAILURE, IDLE, SUCCESS, type Task, TickError } from '../../../tasks/task';
import { TaskTree } from '../../../tasks/task-tree';
import type { AgentDriver } from '../../agents/driver';
import type { Setting } from '../../agents/shared-tree';
import { lowered } from '../../controllers/lowering';
import { isOver, type Simulation } from '../simulation';
import { Action } from './actions';
import { Expressions } from './expressions';
import { Leaves } from './leaves';
import { Member, NO_STEP } from './member';
import { type FunctionMaker, numeral, Source, Unsupported } from './source';
import { Ticks } from './ticks';

/*
 * A whole episode as one JavaScript function, into which the engine can inline a simulator.
 * It plays just as `AgentDriver` does in a user's world, where a turn has one step.
 */

/** Plays up to `turns` for drivers that have begun, keeping the turn in `turn[0]`. It says whether the episode ended. */
export type Specialised = (
  drivers: readonly AgentDriver[],
  simulation: Simulation,
  turns: number,
  turn: Uint32Array,
) => boolean;

/** More code than this takes the engine too long to optimise. */
const MOST_NODES = 1000;

/** A new function runs slowly until it has been optimised, which only this many turns repay. Tasks make far more code. */
export function turnsToRepay(roots: readonly Node[]): number {
  const turns = roots.map((root) =>
    root.type === 'task' ? 200_000 + 2500 * sizeOf(root) : 50_000,
  );
  return Math.max(...turns);
}

/** `roots` has a tree for each agent. It gives nothing if they are too large. */
export function specialise(
  roots: readonly Node[],
  setting: Setting,
  makeFunction: FunctionMaker,
): Specialised | undefined {
  if (roots.reduce((total, root) => total + sizeOf(root), 0) > MOST_NODES) return undefined;
  const source = new Source();
  let turns: string[];
  try {
    turns = roots.map((root, place) =>
      turnOf(unshared(lowered(root)), setting, new Member(source, place)),
    );
  } catch (error) {
    if (error instanceof Unsupported) return undefined;
    throw error;
  }
  const body = `for (turn = 1; turn <= turns; turn++) {
      progress[0] = turn;
      ${turns.join('\n')}
      const answer = simulation.endTurn();
      if (answer !== false && ${source.call(isOver, 'answer')}) return true;
    }
    return false;`;
  const parameters = 'drivers, simulation, turns, progress';
  const play = source.compile(parameters, body, makeFunction) as Specialised;
  return (drivers, simulation, most, turn) => {
    try {
      return play(drivers, simulation, most, turn);
    } catch (error) {
      throw error instanceof TickError ? error.onTurn(turn[0]!) : error;
    }
  };
}

function turnOf(root: Node, setting: Setting, member: Member): string {
  const { source } = member;
  const board = Blackboard.of(setting);
  const decision =
    root.type === 'task'
      ? tasksOf(root, board, member, setting.vocabulary.turnMs)
      : actionOf(root, board, member);
  if (board.entries.size > 0 || board.inner.length > 0)
    source.onStart(`${source.constant(board)}.reset()`);
  return member.turnOf(decision);
}

function actionOf(root: Node, board: Blackboard, member: Member): string {
  const { hasSteps, nextStep, decision } = new Action(new Expressions(member, board), root);
  return `if (${hasSteps}) ${nextStep} else { ${decision} }`;
}

/** As `TaskController.decide`, where finishing costs no turn. */
function tasksOf(root: Node, board: Blackboard, member: Member, turnMs: number): string {
  const { source } = member;
  const leaves = new Leaves(member);
  const tree = new TaskTree(root, board, leaves);
  // A tick that is written out does not count its visits.
  if (mostVisitsOf(tree.root) > LIMITS.visits) throw new Unsupported();
  tree.clock.unwatchedVisits = LIMITS.visits;
  source.onStart(`${source.constant(tree)}.reset()`);
  const [clock, isSecond] = [source.constant(tree.clock), source.local()];
  return `${leaves.isBusy} = false;
    ${clock}.now = (turn - 1) * ${numeral(turnMs)};
    for (${isSecond} = false; ; ${isSecond} = true) {
      ${clock}.ticks++; ${clock}.visits = 0; ${clock}.hasEnded = false;
      ${new Ticks(leaves).of(tree.root)}
      if (s === ${SUCCESS} || s === ${FAILURE}) ${source.constant(tree.root)}.status = ${IDLE};
      if (${isSecond} || !${clock}.hasEnded || ${member.step} !== ${NO_STEP} || ${leaves.isBusy}) break;
    }`;
}

/** A loop can finish its child and start it again in one tick, and a `TryCatch` can tick one as it is halted. */
function mostVisitsOf({ node, children }: Task): number {
  const name = taskNameAt(node);
  const times = name === 'Repeat' || name === 'RetryUntilSuccessful' || name === 'TryCatch' ? 3 : 1;
  return 1 + times * children.reduce((total, child) => total + mostVisitsOf(child), 0);
}
