import { ChevronDown, ChevronRight } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useMemo, useRef, useState } from 'react';

import { required } from '#core/errors';
import {
  type OverviewRow,
  overviewOf,
  rowMatches,
  visibleRows,
} from '#core/language/assist/overview';
import type { TreeDocument } from '#core/language/checking/document';
import { hasMark } from '#core/language/edits/outline';
import { isTaskState } from '#core/tracing/decision';

import { SiteIcon } from '../../../panes/graph/NodeIcon';
import { Reading, StateIcon } from '../../../panes/graph/Reading';
import { SEVERITY_ICONS } from '../../../panes/text/TextPane';
import { annotationsOn, useOverlays } from '../../../state/annotations';
import type { OpenDocument } from '../../../state/documents/document';
import { goToSite, selectedSite, toggleCollapsed } from '../../../state/documents/store';
import { focusGraph } from '../../../state/focus';
import { Empty } from '../../../ui/notices';
import { VirtualList } from '../../../ui/VirtualList';
import { problemsByRow, usePlacedProblems } from './problems';
import { SearchBox } from './SearchBox';

/** Deeper rows are not indented further, so that their words stay in view. */
const DEEPEST_INDENT = 10;

/** A file's branches, a line each. It shares its selection, and what is collapsed by choice, with the graph. */
export function Outline({ document }: { readonly document: OpenDocument }): ReactNode {
  const problems = usePlacedProblems(document);
  const { shown, collapsed } = document;
  const [filter, setFilter] = useState('');
  const pane = useRef<HTMLElement>(null);
  const isFiltered = filter.trim() !== '';
  const overview = overviewOf(shown);
  const rows = useMemo(
    () => visibleRows(overview, { has: (key) => collapsed.get(key) === 'chosen' }, filter),
    [overview, collapsed, filter],
  );
  const places = useMemo(() => new Map(rows.map((row, index) => [row, index])), [rows]);

  /** A row that is collapsed stands for all that is in it. */
  const shownAs = (row: OverviewRow | undefined): OverviewRow | undefined =>
    !row || places.has(row) ? row : isFiltered ? undefined : shownAs(row.parent);
  const selected = shownAs(overview.rowOf(selectedSite(document)));
  const troubles = problemsByRow(shown, problems, shownAs);
  const isOpen = (row: OverviewRow): boolean =>
    isFiltered || collapsed.get(row.task.key) !== 'chosen';
  const toggle = (row: OverviewRow): void =>
    toggleCollapsed(document, row.task, { looksOpen: isOpen(row) });
  const goTo = (row: OverviewRow | undefined): void => row && goToSite(document, row.task);

  const onTreeKey = (event: KeyboardEvent): void => {
    const { key } = event;
    if (!selected || !['ArrowLeft', 'ArrowRight', ' '].includes(key)) return;
    event.preventDefault();
    const turns = key === ' ' || isOpen(selected) === (key === 'ArrowLeft');
    if (turns && selected.hasBranches && !isFiltered) toggle(selected);
    else if (key === 'ArrowLeft') goTo(selected.parent);
    else if (key === 'ArrowRight') goTo(rows.find(({ parent }) => parent === selected));
  };
  const onFilterKey = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    goTo(rows.find((row) => rowMatches(row, filter)));
    pane.current?.querySelector<HTMLElement>('[role=tree]')?.focus();
  };

  const renderRow = (index: number): ReactNode => {
    const row = required(rows[index]);
    const Chevron = isOpen(row) ? ChevronDown : ChevronRight;
    const [trouble] = troubles.get(row) ?? [];
    return (
      <>
        <span
          className="overview-chevron"
          style={{ marginLeft: 10 * Math.min(row.depth, DEEPEST_INDENT) }}
          onClick={(event) => {
            if (!row.hasBranches || isFiltered) return;
            event.stopPropagation();
            toggle(row);
          }}
          onDoubleClick={(event) => event.stopPropagation()}
        >
          {row.hasBranches && <Chevron />}
        </span>
        <RowWords row={row} isFaint={isFiltered && !rowMatches(row, filter)} />
        {trouble && (
          <span className="side-problem" data-severity={trouble.severity} title={trouble.message}>
            {SEVERITY_ICONS[trouble.severity]}
          </span>
        )}
        <RowAnnotation shown={shown} row={row} />
      </>
    );
  };

  return (
    <section ref={pane} className="pane" aria-label="Outline">
      <SearchBox
        label="Filter the outline"
        value={filter}
        onChange={setFilter}
        onKeyDown={onFilterKey}
      />
      {rows.length > 0 ? (
        <VirtualList
          label="Outline"
          count={rows.length}
          rowHeight={24}
          rowClass="overview-row"
          selected={selected && places.get(selected)}
          onSelect={(index) => goTo(rows[index])}
          onOpen={focusGraph}
          renderRow={renderRow}
          tree={{
            onKeyDown: onTreeKey,
            placeOf(index) {
              const row = required(rows[index]);
              return {
                level: row.depth + 1,
                isExpanded: row.hasBranches ? isOpen(row) : undefined,
              };
            },
          }}
        />
      ) : isFiltered ? (
        <Empty title="Nothing matches" advice="Try a node's name, its function or an argument." />
      ) : (
        <Empty
          title="There is no tree yet"
          advice="Add one in the graph, or write one in the text."
        />
      )}
    </section>
  );
}

function RowWords({ row, isFaint }: { row: OverviewRow; isFaint: boolean }): ReactNode {
  const { stack, name, summaries } = row;
  const decorators = summaries.slice(0, -1);
  return (
    <span
      className="grow row overview-words"
      title={[name ?? [], summaries].flat().join('\n')}
      data-faint={isFaint}
      data-off={stack.some((part) => hasMark(part, 'off'))}
    >
      {stack.slice(-4).map((part) => (
        <SiteIcon key={part.key} site={part} />
      ))}
      <span className="ellipsis">
        {name && <strong>{name} </strong>}
        <span className={name && 'soft'}>{summaries.at(-1)}</span>
        {decorators.length > 0 && <span className="faint"> · {decorators.join(' · ')}</span>}
      </span>
    </span>
  );
}

/** What the debugger says of the task that the row names, or else of the decorator that kept it from running. */
function RowAnnotation({ shown, row }: { shown: TreeDocument; row: OverviewRow }): ReactNode {
  const annotation = useOverlays((overlays) =>
    row.stack
      .map(({ outer }) => annotationsOn(shown, overlays)?.get(outer))
      .findLast((each) => each?.text),
  );
  if (!annotation?.text) return null;
  const { tone, text, detail } = annotation;
  // A state's sign leaves the row's words more room than its name would.
  return isTaskState(tone) ? (
    <span className="overview-state" role="img" aria-label={text} title={detail ?? text}>
      <StateIcon state={tone} />
    </span>
  ) : (
    <span className="overview-state" data-tone={tone}>
      <Reading annotation={annotation} />
    </span>
  );
}
