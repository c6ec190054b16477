import { Fragment, type ReactNode } from 'react';

import type { DiffCounts } from '#core/analysis/diff/programs';
import { required } from '#core/errors';
import { type Node, sizeOf } from '#core/language/program/node';
import { labelOf } from '#core/language/syntax/print';
import { grouped } from '#core/wording';

import { VirtualList } from '../ui/VirtualList';
import type { OutlineRow } from './outline';

const SIGNS = { same: '', changed: '~', added: '+', removed: '−' } as const;
const INDENT = 18;
/** Deeper rows share one indent, or their words would be out of sight. */
const DEEPEST_INDENT = 40;
const MOST_WORDS = 12;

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
  const { kind, depth, slot, node, was, moved, whole } = row;
  const size = whole ? sizeOf(node) : 1;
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
            <del>{word(was)}</del> →{' '}
          </>
        )}
        {whole ? words(node, { left: MOST_WORDS }) : word(node)}
      </span>
      {size > MOST_WORDS && <span className="outline-note">{grouped(size)} as written</span>}
      {moved && (
        <span className="badge" data-diff="moved">
          moved
        </span>
      )}
    </div>
  );
}

function word(node: Node): ReactNode {
  return <span data-type={node.type}>{labelOf(node)}</span>;
}

/** A subtree as text, cut short when `budget` runs out. */
function words(node: Node, budget: { left: number }): ReactNode {
  budget.left--;
  if (node.children.length === 0) return word(node);
  const parts: ReactNode[] = [];
  for (const [place, child] of node.children.entries()) {
    const isCut = budget.left <= 0;
    parts.push(<Fragment key={place}> {isCut ? '…' : words(child, budget)}</Fragment>);
    if (isCut) break;
  }
  return (
    <>
      ({word(node)}
      {parts})
    </>
  );
}
