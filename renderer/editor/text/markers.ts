import type { Problem } from '../problems';
import { monaco } from './monaco';
import { positionsIn } from './positions';

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  hint: monaco.MarkerSeverity.Hint,
};

/** Underlines the problems. A hole stands out by itself, and is not a fault while drawing. */
export function showMarkers(model: monaco.editor.ITextModel, problems: readonly Problem[]): void {
  const markers = problems
    .filter(({ holes }) => holes === undefined)
    .map((problem) => ({
      ...positionsIn(problem.source.text).rangeOf(problem),
      message: problem.message,
      severity: SEVERITIES[problem.severity],
    }));
  monaco.editor.setModelMarkers(model, 'espalier', markers);
}

export function deadBranches(problems: readonly Problem[]): monaco.editor.IModelDeltaDecoration[] {
  const options = { inlineClassName: 'dead-branch' };
  return problems.flatMap(({ source, dead }) =>
    dead ? [{ range: positionsIn(source.text).rangeOf(dead), options }] : [],
  );
}
