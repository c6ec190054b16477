import type { ReactNode } from 'react';

import type { DiffCounts } from '#core/analysis/diff/programs';
import { required } from '#core/errors';
import { grouped } from '#core/wording';

import type { OutlineRow, Word } from '../../state/jobs/outline';
import { VirtualList } from '../../ui/VirtualList';
import './diff.css';

const SIGNS = { same: '', changed: '~', added: '+', removed: '−' } as const;
const INDENT = 18;
/** Deeper rows share one indent, or their words would be out of sight. */
const DEEPEST_INDENT = 40;

/** How many nodes there are of each kind of difference that occurs. */
export function DiffBadges({ counts }: { readonly counts: DiffCounts }): ReactNode {
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([kind, count]) => (
      <span key={kind} className="badge" data-diff={kind}>
        {grouped(count)} {kind}
      </span>
    ));
}

interface DiffListProps {
  readonly rows: readonly OutlineRow[];
  readonly selected: number | undefined;
  readonly onSelect: (index: number) => void;
}

export function DiffList({ rows, selected, onSelect }: DiffListProps): ReactNode {
  return (
    <VirtualList
      label="Differences"
      count={rows.length}
      rowHeight={22}
      rowClass="outline-row code"
      selected={selected}
      onSelect={onSelect}
      renderRow={(index) => <OutlineLine row={required(rows[index])} />}
    />
  );
}

function OutlineLine({ row }: { readonly row: OutlineRow }): ReactNode {
  if ('title' in row) return <h3 className="outline-title">{row.title}</h3>;
  const { kind, depth, slot, words, was, moved, size } = row;
  return (
    <div className="outline-line" data-diff={kind}>
      <span className="outline-sign" role="img" aria-label={kind}>
        {SIGNS[kind]}
      </span>
      <span
        className="outline-indent"
        style={{ width: Math.min(depth, DEEPEST_INDENT) * INDENT }}
      />
      {slot && <span className="outline-note">{slot}</span>}
      <span className="ellipsis faint">
        {was && (
          <>
            <del>{wordOf(was)}</del> →{' '}
          </>
        )}
        {words.map(wordOf)}
      </span>
      {size !== undefined && <span className="outline-note">{grouped(size)} as written</span>}
      {moved && (
        <span className="badge" data-diff="moved">
          moved
        </span>
      )}
    </div>
  );
}

function wordOf({ text, type }: Word, place?: number): ReactNode {
  if (!type) return text;
  return (
    <span key={place} data-type={type}>
      {text}
    </span>
  );
}
