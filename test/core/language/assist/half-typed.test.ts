import fc from 'fast-check';
import { expect, test } from 'vitest';

import { completionsAt } from '#core/language/assist/completion';
import { fixesFor } from '#core/language/assist/fixes';
import { helpAt, signatureAt } from '#core/language/assist/help';
import { foldsOf, indentAfterBreak } from '#core/language/assist/layout';
import { applyChange } from '#core/language/edits/text-edit';
import { parse } from '#test/support/language';
import { propertySeed } from '#test/support/seeds';

const WORDS =
  'When Do GoTo Me Set Chance define param var use off lock Parallel Script :a :success_count a 1,5 ? // /* */'.split(
    ' ',
  );
const piece = fc.constantFrom(...WORDS, '(', '(', '(', ')', ')', '"', ';', '\n', '\r\n', '😀');
const scraps = fc
  .array(fc.tuple(piece, fc.constantFrom('', ' ')), { maxLength: 20, size: 'max' })
  .map((pieces) => pieces.flat().join(''));

test('in any scrap of text, help keeps to the cursor and every fix can be applied', () => {
  const holds = fc.property(scraps, (text) => {
    const document = parse(text);
    for (let offset = 0; offset <= text.length; offset++) {
      const { span } = completionsAt(document, offset, []);
      expect(span.start <= offset && offset <= span.end).toBe(true);
      expect(text.slice(span.start, span.end)).not.toMatch(/[\r\n]/);
      expect(helpAt(document, offset)?.span.start ?? 0).toBeLessThanOrEqual(offset);
      expect(signatureAt(document, offset)?.start ?? -1).toBeLessThan(offset);
      expect(indentAfterBreak(document, offset)).toMatch(/^ *$/);
    }
    for (const { start, end } of foldsOf(document)) expect(text.slice(start, end)).toContain('\n');
    for (const { change } of document.diagnostics.flatMap((each) => fixesFor(document, each))) {
      expect(applyChange(text, change)).not.toBe(text);
    }
  });
  fc.assert(holds, { seed: propertySeed(), numRuns: 200 });
});
