import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';

import { decimalValue } from '#core/language/syntax/syntax';
import type { Vocabulary } from '#core/language/vocabulary/vocabulary';
import { shortened } from '#core/wording';

import { diffRows } from './diff-rows';

const ROW_HEIGHT = 19;
const LONGEST_LINE = 2000;
const SIGNS = { same: '', removed: '−', added: '+' } as const;

interface DiffViewProps {
  readonly before: string;
  readonly after: string;
  readonly vocabulary: Vocabulary;
  /** A line of the text before, to show and mark. */
  readonly line: number | undefined;
}

export function DiffView({ before, after, vocabulary, line }: DiffViewProps): ReactNode {
  const rows = useMemo(() => diffRows(before, after), [before, after]);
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
              <span>{coloured(shortened(row.text, LONGEST_LINE), vocabulary)}</span>
            </div>
          );
        })}
      </div>
    </div>
  );
}

function coloured(text: string, vocabulary: Vocabulary): ReactNode {
  const typeOf = (word: string): string | undefined => {
    if (word.startsWith(';')) return 'comment';
    if (word === 'true' || word === 'false') return 'condition';
    return decimalValue(word) === undefined ? vocabulary.find(word)?.type : 'number';
  };
  return text.split(/(;.*|[\s()]+)/).map((word, index) => (
    <span key={index} data-type={typeOf(word)}>
      {word}
    </span>
  ));
}
