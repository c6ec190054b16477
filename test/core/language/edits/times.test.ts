import { expect, test } from 'vitest';

import { formatDocument, formatPrinted } from '#core/language/edits/format';
import { printProgram } from '#core/language/program/print';
import { parse } from '#test/support/language';

test.each([
  '(Timeout (Add 1s (lock 0.5s)) (Repeat 3 Wait))',
  '(param patience 4s 1s 10s) (Timeout patience Wait)',
  '(define Long 120s) (Sleep Long)',
  '(define (Rest (time number) (far number)) (Timeout time (Follow NearestExit far))) (Rest 2s 3)',
  '(var rest 1s) (Sequence (Set rest (Add rest 2s)) (Greater 9s rest) (SubTree :rest 3s (Sleep rest)))',
  // These are not only times, or count milliseconds.
  '(param n 2 1 3) (Repeat n (Sleep n))',
  '(var rest value) (Sequence (Set rest 500) (Sleep rest))',
  '(When (Greater Turn 3) (Face (Cell 1 2)))',
])('a printed program has the units of %s', (text) => {
  const document = parse(text);
  expect(document.diagnostics).toEqual([]);
  expect(formatPrinted(parse(printProgram(document)))).toBe(formatDocument(document));
});
