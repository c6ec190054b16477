import { Fragment, type ReactNode } from 'react';

import type { DiffCounts, SectionDiff } from '#core/analysis/diff/programs';
import type { DiffKind, NodeDiff } from '#core/analysis/diff/trees';
import { required } from '#core/errors';
import { type Node, sizeOf, slotIn, walk } from '#core/language/program/node';
import { labelIn } from '#core/language/program/print';
import { portWord } from '#core/language/vocabulary/variants';
import { isBehaviourType, type Slot } from '#core/language/vocabulary/vocabulary';
import { grouped } from '#core/wording';

import { VirtualList } from '../../ui/VirtualList';
import './diff.css';

/** A line of the structural diff: a heading, one node, or a whole subtree. */
export type OutlineRow =
  | { readonly title: string }
  | {
      readonly kind: DiffKind;
      readonly depth: number;
      /** The slot that it fills, where that says more than its order does. */
      readonly slot?: Slot;
      readonly node: Node;
      /** What a changed node was. */
      readonly was?: Node;
      readonly moved: boolean;
      /** Its descendants are on this line too. */
      readonly whole: boolean;
    };

/** A subtree of up to this many nodes, with no branch in it, reads better on one line. */
const MOST_ON_A_LINE = 8;

function fitsALine(node: Node): boolean {
  if (sizeOf(node) > MOST_ON_A_LINE) return false;
  let actions = 0;
  walk(node, ({ type }) => (actions += Number(isBehaviourType(type))));
  return actions <= 2;
}

export function outlineOf(sections: readonly SectionDiff[], foldSame: boolean): OutlineRow[] {
  const rows: OutlineRow[] = [];
  const add = (entry: NodeDiff, depth: number, slot?: Slot): void => {
    const { kind, before, after, moved, uniform, children } = entry;
    const node = required(after ?? before);
    const whole =
      uniform && (kind === 'same' && foldSame ? true : kind !== 'changed' && fitsALine(node));
    rows.push({
      kind,
      depth,
      slot,
      node,
      was: kind === 'changed' ? before : undefined,
      moved,
      whole,
    });
    if (whole) return;
    const places = { before: 0, after: 0 };
    for (const child of children) {
      const [old, fresh] = (['before', 'after'] as const).map((side) =>
        holds(child, side) ? slotOf(entry[side], places[side]++) : undefined,
      );
      add(child, depth + 1, child.after ? (fresh ?? old) : (old ?? fresh));
    }
  };
  for (const { title, roots } of sections) {
    if (sections.length > 1) rows.push({ title });
    for (const root of roots) add(root, 0);
  }
  return rows;
}

/** Whether one side has a node here, or lower down where the other side wraps it. */
function holds(entry: NodeDiff, side: 'before' | 'after'): boolean {
  return entry[side] !== undefined || !entry.uniform;
}

/** The slots of a list say nothing that their order does not. */
function slotOf(parent: Node | undefined, place: number): Slot | undefined {
  const slot = parent && slotIn(parent, place);
  if (!parent || slot?.named || slot?.unit) return slot;
  const isList = parent.kind === 'call' && parent.fn.repeats !== undefined;
  return isList || parent.children.length < 2 ? undefined : slot;
}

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
      {slot && <span className="outline-note">{slot.named ? portWord(slot) : slot.label}</span>}
      <span className="ellipsis faint">
        {was && (
          <>
            <del>{word(was, slot)}</del> →{' '}
          </>
        )}
        {whole ? words(node, slot, { left: MOST_WORDS }) : word(node, slot)}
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

function word(node: Node, slot?: Slot): ReactNode {
  return <span data-type={node.type}>{labelIn(node, slot)}</span>;
}

/** A subtree as text, cut short when `budget` runs out. */
function words(node: Node, own: Slot | undefined, budget: { left: number }): ReactNode {
  budget.left--;
  if (node.children.length === 0) return word(node, own);
  const parts: ReactNode[] = [];
  for (const [place, child] of node.children.entries()) {
    const isCut = budget.left <= 0;
    const slot = slotIn(node, place);
    const port = slot?.named && !isCut ? `${portWord(slot)} ` : '';
    parts.push(
      <Fragment key={place}>
        {' '}
        {port}
        {isCut ? '…' : words(child, slot, budget)}
      </Fragment>,
    );
    if (isCut) break;
  }
  return (
    <>
      ({word(node)}
      {parts})
    </>
  );
}
