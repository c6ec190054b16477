import { groupBy } from '#core/collections';
import { type OverviewRow, overviewOf } from '#core/language/assist/overview';
import type { TreeDocument } from '#core/language/checking/document';
import { outlineOf } from '#core/language/edits/outline';

import type { Problem } from '../../../panes/text/problems';

/** The problems of each row of the outline, the gravest first. A hole shows as itself. */
export function problemsByRow(
  document: TreeDocument,
  problems: readonly Problem[],
  shownAs: (row: OverviewRow | undefined) => OverviewRow | undefined = (row) => row,
): Map<OverviewRow | undefined, Problem[]> {
  return groupBy(
    problems.filter(({ holes }) => holes === undefined),
    ({ start }) => shownAs(overviewOf(document).rowOf(outlineOf(document).around(start))),
  );
}
