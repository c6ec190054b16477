import { diffArrays } from 'diff';

export interface DiffRow {
  readonly kind: 'same' | 'removed' | 'added';
  readonly text: string;
  /** Its line before the change, and after it, from 1. */
  readonly before?: number;
  readonly after?: number;
}

/** Past this many milliseconds, the whole text shows as replaced. */
const PATIENCE = 500;

function linesOf(text: string): string[] {
  return text.trimEnd().split(/\r\n?|\n/);
}

/** A branch that moves up a level changes its indentation and its closing brackets, but not itself. */
function essenceOf(line: string): string {
  const text = line.trim();
  let end = text.length;
  while (text[end - 1] === ')') end--;
  return text.slice(0, end);
}

export function diffRows(beforeText: string, afterText: string): DiffRow[] {
  const [old, fresh] = [linesOf(beforeText), linesOf(afterText)];
  const runs = diffArrays(old.map(essenceOf), fresh.map(essenceOf), { timeout: PATIENCE }) ?? [
    { count: old.length, removed: true, added: false },
    { count: fresh.length, removed: false, added: true },
  ];
  let [before, after] = [0, 0];
  return runs.flatMap(({ count, removed, added }) =>
    Array.from({ length: count }, (): DiffRow => {
      if (removed) return { kind: 'removed', text: old[before] ?? '', before: ++before };
      const text = fresh[after++] ?? '';
      return added
        ? { kind: 'added', text, after }
        : { kind: 'same', text, before: ++before, after };
    }),
  );
}
