import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useEffect, useRef, useState } from 'react';

import type { TreeDocument } from '#core/language/checking/document';
import { decimalValue } from '#core/language/syntax/syntax';
import type { Vocabulary } from '#core/language/vocabulary/vocabulary';
import { isXmlText } from '#core/language/xml/syntax';
import type { Note, Step } from '#core/simplify/proposal';
import { grouped, shortened } from '#core/wording';

import type { Previewed } from '../../../state/jobs/jobs';
import type { DiffRow } from '../../../state/jobs/line-diff';
import { fromTheDifference } from './excerpts';

/** Nobody reads more, and the command line lists them all. */
const MOST_LISTED = 300;

interface PreviewProps {
  readonly document: TreeDocument;
  readonly proposal: Previewed;
}

/** The steps with their reasons, beside the changed text. Choosing a step shows its line. */
export function Preview({ document, proposal }: PreviewProps): ReactNode {
  const [chosen, setChosen] = useState<Step | Note>();
  const entries: (Step | Note)[] = [...proposal.steps, ...proposal.notes];
  return (
    <div className="simplifier-preview">
      <ol className="simplifier-steps" aria-label="Steps">
        {entries.slice(0, MOST_LISTED).map((entry, index) => (
          <li key={index}>
            <button type="button" aria-current={entry === chosen} onClick={() => setChosen(entry)}>
              <span className="row">
                {'rule' in entry ? (
                  <span className="badge">{entry.rule}</span>
                ) : (
                  <span className="badge warn">left alone</span>
                )}
                <span className="faint figure">line {entry.line}</span>
              </span>
              {entry.reason}
              {'rule' in entry && <Excerpts before={entry.before} after={entry.after} />}
            </button>
          </li>
        ))}
        {entries.length > MOST_LISTED && (
          <li className="soft more">And {grouped(entries.length - MOST_LISTED)} more.</li>
        )}
      </ol>
      <DiffView
        rows={proposal.rows}
        isXml={isXmlText(document.source.text)}
        vocabulary={document.vocabulary}
        line={chosen?.line}
      />
    </div>
  );
}

function Excerpts({ before, after }: Pick<Step, 'before' | 'after'>): ReactNode {
  const [removed, added] = fromTheDifference(before, after);
  return (
    <>
      <del className="code ellipsis" title={before}>
        {removed}
      </del>
      <ins className="code ellipsis" title={after}>
        {added}
      </ins>
    </>
  );
}

const ROW_HEIGHT = 19;
const LONGEST_LINE = 2000;
const SIGNS = { same: '', removed: '−', added: '+' } as const;

interface DiffViewProps {
  readonly rows: readonly DiffRow[];
  readonly isXml: boolean;
  readonly vocabulary: Vocabulary;
  /** A line of the text before, to show and mark. */
  readonly line: number | undefined;
}

function DiffView({ rows, isXml, vocabulary, line }: DiffViewProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- the rows are never memoised
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 20,
  });
  useEffect(() => {
    const index = rows.findIndex((row) => (line ? row.before === line : row.kind !== 'same'));
    if (index >= 0) list.scrollToIndex(index, { align: 'center' });
  }, [list, rows, line]);

  return (
    <div ref={scroller} className="diff code" role="region" aria-label="Changes" tabIndex={0}>
      <div style={{ height: list.getTotalSize(), paddingTop: list.getVirtualItems()[0]?.start }}>
        {list.getVirtualItems().map(({ index }) => {
          const row = rows[index];
          if (!row) return null;
          const isChosen = line !== undefined && row.before === line;
          return (
            <div
              key={index}
              className={`diff-row ${row.kind}`}
              style={{ height: ROW_HEIGHT }}
              aria-current={isChosen}
            >
              <span className="diff-number">{row.before}</span>
              <span className="diff-number">{row.after}</span>
              <span className="diff-sign">{SIGNS[row.kind]}</span>
              <span>{coloured(shortened(row.text, LONGEST_LINE), vocabulary, isXml)}</span>
            </div>
          );
        })}
      </div>
    </div>
  );
}

function coloured(text: string, vocabulary: Vocabulary, isXml: boolean): ReactNode {
  const typeOf = (word: string): string | undefined => {
    if (word.startsWith(isXml ? '<!--' : ';')) return 'comment';
    if (word === 'true' || word === 'false') return 'condition';
    return decimalValue(word) === undefined ? vocabulary.find(word)?.type : 'number';
  };
  return text
    .split(isXml ? /(<!--.*|"[^"]*"|<\/?|[\s/>]+)/ : /(;.*|[\s()]+)/)
    .map((word, index) => (
      <span key={index} data-type={typeOf(word)}>
        {word}
      </span>
    ));
}
