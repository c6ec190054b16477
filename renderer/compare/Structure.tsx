import { ArrowLeftRight, CircleAlert } from 'lucide-react';
import { Fragment, type ReactNode, useMemo, useState } from 'react';

import { countDiff, diffPrograms } from '#core/analysis/diff/programs';
import { contenderLetter } from '#core/analysis/paired';
import { required } from '#core/errors';
import type { TreeDocument } from '#core/language/document';
import { type Node, sizeOf } from '#core/language/node';
import { labelOf } from '#core/language/print';
import { expand, type Program, withoutUnusedDeclarations } from '#core/language/program';
import { counted, grouped } from '#core/wording';

import { hasErrors } from '../documents/document';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { Field } from '../ui/Field';
import { VirtualList } from '../ui/VirtualList';
import { outlineOf, type OutlineRow } from './outline';
import type { Standing } from './standings';
import { useView } from './view';

const SIGNS = { same: '', changed: '~', added: '+', removed: '−' } as const;
const INDENT = 18;
/** Deeper rows share one indent, or their words would be out of sight. */
const DEEPEST_INDENT = 40;
const MOST_WORDS = 12;

function programOf(parsed: TreeDocument, expanded: boolean): Program {
  const program = withoutUnusedDeclarations(parsed);
  if (!expanded) return program;
  const declarations = program.declarations.filter(({ kind }) => kind === 'var');
  return { ...program, declarations, trees: expand(program) };
}

function useDiff(
  before: TreeDocument,
  after: TreeDocument,
  expanded: boolean,
  folded: boolean,
): { rows: OutlineRow[]; counts: ReturnType<typeof countDiff> } {
  const sections = useMemo(
    () =>
      hasErrors(before) || hasErrors(after)
        ? []
        : diffPrograms(programOf(before, expanded), programOf(after, expanded)),
    [before, after, expanded],
  );
  const rows = useMemo(() => outlineOf(sections, folded), [sections, folded]);
  const counts = useMemo(() => countDiff(sections), [sections]);
  return { rows, counts };
}

export function Structure({ standings }: { readonly standings: readonly Standing[] }): ReactNode {
  const chosen = useView();
  const withId = (id?: string): Standing | undefined =>
    standings.find(({ contender }) => contender.id === id);
  const from = withId(chosen.from) ?? required(standings[0]);
  const to = withId(chosen.to) ?? required(standings.find((standing) => standing !== from));
  const [before, after] = [from.contender.parsed, to.contender.parsed];
  const broken = [from, to].find(({ contender }) => hasErrors(contender.parsed));
  const [expandChoice, setExpanded] = useState<boolean>();
  // An evolved tree has its names written out, so it resembles its seed only when that is too.
  const expanded = expandChoice ?? before.declarations.length > 0 !== after.declarations.length > 0;
  const [folded, setFolded] = useState(true);
  const [selected, setSelected] = useState<number>();

  const { rows, counts } = useDiff(before, after, expanded, folded);

  const choice = (label: string, side: 'from' | 'to', { contender }: Standing): ReactNode => (
    <Field label={label} inline>
      <select
        className="input"
        value={contender.id}
        onChange={({ target }) =>
          useView.setState({ from: from.contender.id, to: to.contender.id, [side]: target.value })
        }
      >
        {standings.map(({ contender: { id, draft }, place }) => (
          <option key={id} value={id}>
            {contenderLetter(place)}: {draft.name}
          </option>
        ))}
      </select>
    </Field>
  );
  return (
    <section className="pane structure" aria-label="Structural diff">
      <header className="pane-header">
        {choice('From', 'from', from)}
        <Button
          look="icon"
          icon={ArrowLeftRight}
          label="Swap"
          onClick={() => useView.setState({ from: to.contender.id, to: from.contender.id })}
        />
        {choice('To', 'to', to)}
        <output className="row grow figure" aria-label="Nodes">
          {Object.entries(counts).map(
            ([kind, count]) =>
              count > 0 && (
                <span key={kind} className="badge" data-diff={kind}>
                  {grouped(count)} {kind}
                </span>
              ),
          )}
        </output>
        <label className="row check">
          <input type="checkbox" checked={expanded} onChange={() => setExpanded(!expanded)} />
          Write names out
        </label>
        <label className="row check">
          <input type="checkbox" checked={folded} onChange={() => setFolded(!folded)} />
          Fold what is the same
        </label>
      </header>
      {broken ? (
        <Empty
          icon={CircleAlert}
          title={`${broken.contender.draft.name} has errors`}
          advice="Open it in Design and mend them."
        />
      ) : (
        <VirtualList
          label="Differences"
          count={rows.length}
          rowHeight={22}
          rowClass="outline-row code"
          selected={selected}
          onSelect={setSelected}
          renderRow={(index) => <OutlineLine row={required(rows[index])} />}
        />
      )}
    </section>
  );
}

export function OutlineLine({ row }: { readonly row: OutlineRow }): ReactNode {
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
      {size > MOST_WORDS && <span className="outline-note">{counted(size, 'node')}</span>}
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
