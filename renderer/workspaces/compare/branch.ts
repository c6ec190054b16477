import { required } from '#core/errors';
import type { TreeDocument } from '#core/language/checking/document';
import { type Evaluation, stepOriginsOf } from '#core/tracing/decision';
import { headingOf, nameAmong } from '#core/tracing/labels';

import { type DebuggedAgent, stepsOf } from '../../panes/debugger/steps';

function pathTo(from: Evaluation, place: number): Evaluation[] | undefined {
  if (from.place === place) return [from];
  for (const child of from.children) {
    const path = pathTo(child, place);
    if (path) return [from, ...path];
  }
  return undefined;
}

/** The nodes that took a turn's steps, after the names and `define`s that they are in: `Chase › GoTo it`. */
export function branchText(document: TreeDocument, agent: DebuggedAgent): string {
  const { decision } = agent;
  if (!decision || agent.isOut) return '';
  const { root, ticks = [] } = decision;
  const authors = stepsOf(agent, document.vocabulary.instantPlans).flatMap(
    ({ author, isCurrent }) => (author && isCurrent ? [author.evaluation] : []),
  );
  // In the arena a turn with no step has none to list, but a task still says why.
  if (authors.length === 0 && ticks.length > 0)
    authors.push(required(stepOriginsOf(decision)[0]).evaluation);
  const [first = root] = authors;
  const above = ticks.map((tick) => pathTo(tick, root.place)).findLast(Boolean) ?? [];
  const names = [...above.slice(0, -1), ...(pathTo(root, first.place) ?? [])].flatMap(
    ({ origins }) => {
      const use = origins.find((origin) => origin.kind === 'reference' && origin.to === 'define');
      return nameAmong(document, origins) ?? (use ? headingOf(use) : []);
    },
  );
  const nodes = authors.flatMap(({ origins }) => origins.slice(-1).map((node) => headingOf(node)));
  return [...names, nodes.join(', ') || 'nothing'].join(' › ');
}
