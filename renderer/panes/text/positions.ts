import type { Span } from '#core/language/syntax/diagnostics';

import type { monaco } from './monaco';

/**
 * Converts between offsets in a document and Monaco's lines and columns. Monaco's own offsets will not
 * do: it drops a byte-order mark and makes all line ends alike, and the document keeps both.
 */
export class Positions {
  private readonly lineStarts: number[];

  constructor(text: string) {
    this.lineStarts = [text.startsWith('\uFEFF') ? 1 : 0];
    if (!text.includes('\r')) {
      for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1))
        this.lineStarts.push(at + 1);
      return;
    }
    for (const { 0: lineBreak, index } of text.matchAll(/\r\n?|\n/g)) {
      this.lineStarts.push(index + lineBreak.length);
    }
  }

  offsetAt({ lineNumber, column }: monaco.IPosition): number {
    return (this.lineStarts[lineNumber - 1] ?? 0) + column - 1;
  }

  spanOf({ startLineNumber, startColumn, endLineNumber, endColumn }: monaco.IRange): Span {
    return {
      start: this.offsetAt({ lineNumber: startLineNumber, column: startColumn }),
      end: this.offsetAt({ lineNumber: endLineNumber, column: endColumn }),
    };
  }

  positionAt(offset: number): monaco.IPosition {
    let [low, high] = [0, this.lineStarts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { lineNumber: low + 1, column: Math.max(0, offset - (this.lineStarts[low] ?? 0)) + 1 };
  }

  rangeOf({ start, end }: Span): monaco.IRange {
    const [from, to] = [this.positionAt(start), this.positionAt(end)];
    return {
      startLineNumber: from.lineNumber,
      startColumn: from.column,
      endLineNumber: to.lineNumber,
      endColumn: to.column,
    };
  }
}

let last = { text: '', positions: new Positions('') };

export function positionsIn(text: string): Positions {
  if (last.text !== text) last = { text, positions: new Positions(text) };
  return last.positions;
}
