import type { TreeDocument } from '#core/language/document';

import { problemsOf } from '../problems';
import { monaco } from './monaco';
import { positionsIn } from './positions';

export function showMarkers(model: monaco.editor.ITextModel, parsed: TreeDocument): void {
  const positions = positionsIn(parsed.source.text);
  const markers = problemsOf(parsed).map((problem) => ({
    ...positions.rangeOf(problem),
    message: problem.message,
    severity:
      problem.severity === 'error' ? monaco.MarkerSeverity.Error : monaco.MarkerSeverity.Warning,
  }));
  monaco.editor.setModelMarkers(model, 'espalier', markers);
}
