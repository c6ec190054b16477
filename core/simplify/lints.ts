import type { TreeDocument } from '../language/checking/document';
import { lintActions } from './linting/actions';
import { lintArguments } from './linting/arguments';
import { type Finding, Findings } from './linting/findings';
import { forecastsOf } from './linting/forecasts';
import { locatedRoots } from './linting/located';
import { lintReactivity } from './linting/reactivity';
import { lintScripts } from './linting/scripts';
import { lintTimes } from './linting/times';
import { lintStarved } from './linting/turns';
import { lintUnreached } from './linting/unreached';
import { lintVariables } from './linting/variables';
import { Reasoner } from './reasoning/context';

/** What is probably a mistake in a sound document, in reading order. */
export function lintsOf(document: TreeDocument): Finding[] {
  const findings = new Findings(document.source);
  const reasoner = new Reasoner(document);
  lintActions(document, reasoner, findings);

  const roots = locatedRoots(document);
  lintVariables(document, roots, findings);
  const tasks = [...roots.trees, ...roots.unused].filter(({ type }) => type === 'task');
  const forecasts = forecastsOf(document, reasoner.shapes);
  lintUnreached(tasks, forecasts.ever, findings);
  lintScripts(tasks, document, findings);
  for (const root of tasks) {
    lintTimes(root, document.vocabulary, findings);
    lintStarved(root, document.vocabulary, forecasts.ever, findings);
    lintReactivity(root, forecasts, findings);
    lintArguments(root, roots.trees.includes(root), forecasts.ever, findings);
  }
  return findings.sorted();
}
