import { groupBy } from '#core/collections';
import { type OverviewRow, overviewOf } from '#core/language/assist/overview';
import type { TreeDocument } from '#core/language/checking/document';
import { outlineOf, type Site } from '#core/language/edits/outline';
import { stackTop } from '#core/language/edits/stacks';
import { isBehaviourType } from '#core/language/vocabulary/vocabulary';

import { type Problem, useProblems } from '../../../panes/text/problems';
import type { OpenDocument } from '../../../state/documents/document';

/** A problem's place is in the text, which the graph does not show while that has errors. */
export function usePlacedProblems(document: OpenDocument): readonly Problem[] {
  const problems = useProblems(document);
  return document.shown === document.parsed ? problems : [];
}

/** The problems of each row of the outline, the gravest first. A hole shows as itself. */
export function problemsByRow(
  document: TreeDocument,
  problems: readonly Problem[],
  shownAs: (row: OverviewRow | undefined) => OverviewRow | undefined,
): Map<OverviewRow | undefined, Problem[]> {
  return groupBy(
    problems.filter(({ holes }) => holes === undefined),
    ({ start }) => shownAs(overviewOf(document).rowOf(outlineOf(document).around(start))),
  );
}

/** The top of the row that shows a node. */
function rowTop(site: Site): Site {
  return site.parent && !isBehaviourType(site.slot.type) ? rowTop(site.parent) : stackTop(site);
}

/** Those of one node's row, which takes no outline of the whole tree. */
export function problemsBeside(
  document: TreeDocument,
  problems: readonly Problem[],
  site: Site,
): Problem[] {
  const top = rowTop(site);
  return problems.filter(({ holes, start }) => {
    const isNear = holes === undefined && top.outer.start <= start && start <= top.outer.end;
    const at = isNear && outlineOf(document).around(start);
    return at && rowTop(at) === top;
  });
}
