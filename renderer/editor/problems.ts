import { type Diagnostic, describe } from '#core/language/diagnostics';
import type { TreeDocument } from '#core/language/document';
import { keywordOf } from '#core/language/syntax';

/** A document's problems, errors first. Errors in a file that it uses stand at its first `use`. */
export function problemsOf({ source, syntax, diagnostics }: TreeDocument): Diagnostic[] {
  const { start = 0, end = 0 } = syntax.forms.find((form) => keywordOf(form) === 'use') ?? {};
  return diagnostics
    .flatMap((problem): Diagnostic[] => {
      if (problem.source === source) return [problem];
      return problem.severity === 'error'
        ? [{ source, start, end, severity: 'error', message: describe(problem) }]
        : [];
    })
    .toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
}
