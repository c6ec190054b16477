import type { TreeDocument } from '../language/checking/document';
import type { Models } from '../language/xml/models';
import { Blackboard } from '../tasks/blackboard';
import { accessesIn } from './linting/accesses';
import { lintActions } from './linting/actions';
import { lintArguments } from './linting/arguments';
import { type Finding, Findings } from './linting/findings';
import { forecastsOf } from './linting/forecasts';
import { type Located, type LocatedRoots, locatedRoots } from './linting/located';
import { lintReactivity } from './linting/reactivity';
import { lintScripts } from './linting/scripts';
import { lintTimes } from './linting/times';
import { lintStarved } from './linting/turns';
import { lintUnreached } from './linting/unreached';
import { lintVariables } from './linting/variables';
import { lintKeys } from './linting/xml/keys';
import { withoutPlaceholders } from './linting/xml/placeholders';
import { lintKeyTypes, lintOutputs } from './linting/xml/ports';
import { Reasoner } from './reasoning/context';

/** What is probably a mistake in a sound document, in reading order. */
export function lintsOf(document: TreeDocument): Finding[] {
  const findings = new Findings(document.source);
  const reasoner = new Reasoner(document);
  lintActions(document, reasoner, findings);

  const { xml } = document;
  const roots = xml ? xmlRootsOf(document) : locatedRoots(document);
  if (xml) for (const tree of roots.trees) lintXml(tree, xml.models, findings);
  else lintVariables(document, roots, findings);
  const tasks = [...roots.trees, ...roots.unused].filter(({ type }) => type === 'task');
  const forecasts = forecastsOf(document, reasoner.shapes);
  lintUnreached(tasks, forecasts.ever, findings);
  lintScripts(tasks, document, findings);
  for (const root of tasks) {
    lintTimes(root, document.vocabulary, findings);
    if (!xml) lintStarved(root, document.vocabulary, forecasts.ever, findings);
    lintReactivity(root, forecasts, findings);
    lintArguments(root, roots.trees.includes(root), forecasts.ever, findings);
  }
  return findings.sorted();
}

function xmlRootsOf(document: TreeDocument): LocatedRoots {
  const { trees, unused } = locatedRoots(document);
  return { trees: trees.map(withoutPlaceholders), unused };
}

function lintXml(tree: Located, models: Models, findings: Findings): void {
  const accesses = accessesIn([tree], Blackboard.of({ declarations: [] }));
  lintKeys(accesses, models, findings);
  lintKeyTypes(accesses.uses, models, findings);
  lintOutputs(tree, findings);
}
