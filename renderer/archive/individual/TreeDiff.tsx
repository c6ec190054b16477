import { type ReactNode, useEffect, useMemo, useState } from 'react';

import { countDiff, diffPrograms } from '#core/analysis/diff/programs';
import { expand, type Program } from '#core/language/program/program';
import { parseProgram } from '#core/worlds/registry';

import { DiffBadges, DiffList } from '../../compare/DiffList';
import { outlineOf } from '../../compare/outline';

/** A seed has names that its descendants have written out, so they are alike only without any. */
function writtenOut(text: string): Program {
  const program = parseProgram(text);
  return { ...program, declarations: [], trees: expand(program) };
}

/** The structural diff of two tree files. Where they are the same, it shows the whole tree. */
export function TreeDiff({
  before,
  after,
}: {
  readonly before: string;
  readonly after: string;
}): ReactNode {
  const [selected, setSelected] = useState<number>();
  const { rows, counts } = useMemo(() => {
    const sections = diffPrograms(writtenOut(before), writtenOut(after));
    return { rows: outlineOf(sections, before !== after), counts: countDiff(sections) };
  }, [before, after]);
  // The list scrolls to a selection that moves, and in a bloated tree the change may be far down.
  useEffect(() => {
    const first = rows.findIndex((row) => 'kind' in row && row.kind !== 'same');
    const frame = requestAnimationFrame(() => setSelected(first < 0 ? undefined : first));
    return () => cancelAnimationFrame(frame);
  }, [rows]);
  return (
    <div className="structure column grow">
      {before !== after && (
        <output className="diff-counts row figure" aria-label="Changed nodes">
          <DiffBadges counts={counts} />
        </output>
      )}
      <DiffList rows={rows} selected={selected} onSelect={setSelected} />
    </div>
  );
}
