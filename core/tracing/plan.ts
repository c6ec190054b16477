import { required } from '../errors';
import { labelOf } from '../language/program/print';
import { taskNameOf } from '../language/vocabulary/tasks';
import { type Decision, type StepOrigin, stepOriginsOf } from './decision';
import { headingOf } from './labels';
import { shortened } from '../wording';

const ARGUMENTS = new Set(['value', 'true', 'false']);

function textOf({ evaluation, forced, isIdle }: StepOrigin): string {
  const isRunning = evaluation.value.kind === 'running';
  if (forced !== undefined || (isIdle && !isRunning)) return 'Wait';
  const node = required(evaluation.origins.at(-1));
  // A built-in task reads its arguments only as it starts.
  if (node.kind === 'call' && taskNameOf(node.fn)) return headingOf(node);
  const given = evaluation.children.filter(({ value }) => ARGUMENTS.has(value.kind));
  return shortened([labelOf(node), ...given.map(({ value }) => value.text)].join(' '));
}

/** A game's plan in words, which only its decision can tell, and the step of it that a turn takes. */
export function planOf(
  decision: Decision | undefined,
  turn: number,
): { plan: string[]; step: number } {
  if (!decision) return { plan: [], step: 0 };
  const { action } = decision;
  const plan = stepOriginsOf(decision).map(textOf);
  return { plan, step: Math.min(plan.length - 1, action ? action.done - 1 : turn - decision.turn) };
}
