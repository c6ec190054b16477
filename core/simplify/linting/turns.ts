import { taskNameAt } from '../../language/program/node';
import { labelOf } from '../../language/program/print';
import type { Vocabulary } from '../../language/vocabulary/vocabulary';
import { is } from '../nodes';
import { type Outcomes, tasksOf, wholeAt } from '../tasks/outcomes';
import { SUCCEEDS } from '../tasks/statuses';
import { traitsOf } from '../tasks/traits';
import type { Findings } from './findings';
import { isWorldTask, takesTurn } from './forecasts';
import type { Located } from './located';
import { reachedTasks } from './unreached';

/** What a task asks of the one step that an agent has in a turn. */
interface Demand {
  /** The first of its leaves that takes a step. */
  readonly stepper?: Located;
  /** The share of the turns that it may take for long, with the node that takes them. */
  readonly share: number;
  readonly taker?: Located;
}

/** The share of a loop around an action. One that waits for the next tick leaves every other turn free. */
const LOOP_SHARES = { 'at once': 1, 'next tick': 0.5 };

/** Finds the children of a Parallel that get no turn, because those before them take every one. */
export function lintStarved(
  root: Located,
  vocabulary: Vocabulary,
  outcomes: Outcomes,
  findings: Findings,
): void {
  // Whether its tasks can act at the same time is for a user's own game to say.
  if (vocabulary.source) return;
  const advice = vocabulary.instantPlans
    ? 'To act together, put actions in one Do, as in (Do (GoTo place) Fire).'
    : 'Put the more urgent first, or run them in a Sequence.';

  const report = (parallel: Located, demands: readonly Demand[]): void => {
    let first: Located | undefined;
    let taken = 0;
    for (const { stepper, share, taker } of demands) {
      if (stepper && taken >= 1) {
        const name = labelOf(stepper);
        const isFinal =
          first && wholeAt(parallel, 'success_count') === 1 && tasksOf(parallel).includes(first);
        const cause = first
          ? `the ${labelOf(first)} before it takes every one while it runs`
          : 'the loops before it take every one between them';
        const message = `This ${name} ${isFinal ? 'never gets' : 'must wait for'} a turn: an agent takes one step a turn, and ${cause}. ${advice}`;
        return findings.add(isFinal ? 'warning' : 'hint', stepper.nearest, message);
      }
      taken += share;
      if (share === 1) first = taker;
    }
  };

  const visit = (node: Located): Demand => {
    if (!taskNameAt(node)) {
      if (isWorldTask(node)) return { stepper: node, share: 1, taker: node };
      return { stepper: takesTurn(node) && !is(node, 'Wait') ? node : undefined, share: 0 };
    }
    const tasks = reachedTasks(node, outcomes);
    const demands = tasks.map(visit);
    const { isParallel, isLong, restarts, goesOn } = traitsOf(node);
    if (isParallel) report(node, demands);
    const stepper = demands.find((demand) => demand.stepper)?.stepper;
    // A branch that is only sometimes chosen is meant to come first when it is.
    if (tasks.length > 1 && goesOn !== SUCCEEDS) return { stepper, share: 0 };
    const inner = demands.find(({ share }) => share > 0);
    if (inner) return { ...inner, stepper };
    const loops = restarts && stepper && stepper === tasks[0] && (isLong?.(node) ?? true);
    return loops ? { stepper, share: LOOP_SHARES[restarts], taker: node } : { stepper, share: 0 };
  };
  visit(root);
}
