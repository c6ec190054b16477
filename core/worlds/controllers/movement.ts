import { distance } from '../../grid/cells';
import type { MOVEMENT_TASKS } from '../../grid/functions';
import { FAILURE, RUNNING, type Status, SUCCESS } from '../../tasks/task';
import { type Actor, childAt, MISSING, type TaskImplementation } from './evaluator';
import { NO_TARGET } from './plan';

interface Walker extends Actor {
  readonly cell: number;
}

/** A world's own numbers for the steps that these tasks take. */
export interface Steps<Me> {
  readonly goTo: number;
  readonly avoid: number;
  readonly lookRight: number;
  /** The `needs` of a function that asks for routes. */
  readonly routes: number;
  /** Whether it knows of a route from its cell to another. */
  hasRoute(me: Me, to: number): boolean;
  /** In degrees. */
  lookAngle(me: Me): number;
}

/** Takes a step, unless another task already has on this turn. */
function step({ plan }: Actor, action: number, target: number): Status {
  if (plan.length === 0) plan.add(action, target);
  return RUNNING;
}

/** The tasks of an agent on a grid. */
export function movementTasks<Me extends Walker>(
  steps: Steps<Me>,
): Record<keyof typeof MOVEMENT_TASKS, TaskImplementation<Me>> {
  const approach = (me: Me, target: number, within: number): Status => {
    if (target === MISSING || Number.isNaN(within)) return FAILURE;
    if (distance(me.cell, target) <= Math.max(0, within)) return SUCCESS;
    return steps.hasRoute(me, target) ? step(me, steps.goTo, target) : FAILURE;
  };
  return {
    Reach: {
      needs: steps.routes,
      compileTask:
        ({ children: [place] }) =>
        (me, task) => {
          if (task.status !== RUNNING) task.place = place!(me);
          return approach(me, task.place, 0);
        },
    },
    Follow: {
      needs: steps.routes,
      compileTask: (call) => {
        const [place, within] = [childAt(call, 'to'), childAt(call, 'within')];
        return (me) => approach(me, place(me), within(me));
      },
    },
    Flee: {
      needs: 0,
      compileTask: (call) => {
        const [place, until] = [childAt(call, 'from'), childAt(call, 'until')];
        return (me, task) => {
          const threat = place(me);
          if (threat === MISSING) return task.status === RUNNING ? SUCCESS : FAILURE;
          const far = until(me);
          if (Number.isNaN(far)) return FAILURE;
          return distance(me.cell, threat) >= far ? SUCCESS : step(me, steps.avoid, threat);
        };
      },
    },
    LookAround: {
      needs: 0,
      compileTask: () => (me, task) => {
        if (task.status !== RUNNING) task.count = 0;
        if (task.count >= 360) return SUCCESS;
        if (me.plan.length === 0) task.count += steps.lookAngle(me);
        return step(me, steps.lookRight, NO_TARGET);
      },
    },
  };
}
