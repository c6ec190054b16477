import { BUILTINS } from '#core/language/vocabulary/builtins';
import { type Author, authorsOf } from '#core/tracing/decision';

import type { AgentStill } from '../replay/film';

export interface Step {
  readonly index: number;
  readonly text: string;
  readonly author: Author | undefined;
  /** It is carried out on the turn on screen. */
  readonly isCurrent: boolean;
  readonly isOverridden: boolean;
}

function isWait(author: Author | undefined): boolean {
  const node = author?.evaluation.origins.at(-1);
  return author?.forced !== undefined || (node?.kind === 'call' && node.fn === BUILTINS.Wait);
}

/** The steps worth showing. Where a whole plan happens in one turn, a Wait costs nothing and is left out. */
export function stepsOf(
  { decision, plan, step, overridden }: AgentStill,
  instantPlans = false,
): Step[] {
  const authors = decision ? authorsOf(decision) : [];
  const steps = plan.map((text, index) => {
    const isOverridden = overridden?.has(index) ?? false;
    const isCurrent = instantPlans ? !isOverridden : index === step;
    return { index, text, author: authors[index], isCurrent, isOverridden };
  });
  return instantPlans ? steps.filter(({ author }) => !isWait(author)) : steps;
}
