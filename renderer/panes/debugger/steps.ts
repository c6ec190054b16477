import { builtinOf } from '#core/language/vocabulary/builtins';
import { type StepOrigin, stepOriginsOf } from '#core/tracing/decision';

import type { AgentView } from '../world/view';

/** What the debugger reads of a member of the team. The bench has one too, with no plan. */
export type DebuggedAgent = Omit<AgentView, 'x' | 'y' | 'status'>;

export interface Step {
  readonly index: number;
  readonly text: string;
  readonly author: StepOrigin | undefined;
  /** It is carried out on the turn on screen. */
  readonly isCurrent: boolean;
  readonly isOverridden: boolean;
}

function isWait(author: StepOrigin | undefined): boolean {
  if (author?.forced !== undefined || author?.isIdle) return true;
  const node = author?.evaluation.origins.at(-1);
  return node?.kind === 'call' && builtinOf(node.fn) === 'Wait';
}

/** The steps worth showing. Where a whole plan happens in one turn, a Wait costs nothing and is left out. */
export function stepsOf(
  { decision, plan, step, overridden }: DebuggedAgent,
  instantPlans = false,
): Step[] {
  const authors = decision ? stepOriginsOf(decision) : [];
  const steps = plan.map((text, index) => {
    const isOverridden = overridden?.has(index) ?? false;
    const isCurrent = instantPlans ? !isOverridden : index === step;
    return { index, text, author: authors[index], isCurrent, isOverridden };
  });
  return instantPlans ? steps.filter(({ author }) => !isWait(author)) : steps;
}
