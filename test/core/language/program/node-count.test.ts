import { expect, test } from 'vitest';

import { writtenCount } from '#core/language/checking/document';
import { sizeOf } from '#core/language/program/node';
import { expand, nodeCount } from '#core/language/program/program';
import { simplifyDocument, writtenText } from '#core/simplify/proposal';
import { EXAMPLES, randomDocuments } from '#test/core/formats/support';
import { parse } from '#test/support/language';

test('a tree has as many nodes with its defines as with them written out', () => {
  for (const document of [...EXAMPLES, ...randomDocuments(2, 40)]) {
    const whole = expand(document).reduce((total, tree) => total + sizeOf(tree), 0);
    expect(nodeCount(document)).toBe(whole);
  }
});

test('the simplifier counts so too, and gives what is written under another name', () => {
  const used = { 'b.bt': '(define Leave (GoTo NearestExit))' };
  const document = parse('(use "b.bt") (Do (Select Leave) (lock Leave))', used);
  const proposal = simplifyDocument(document);
  expect([nodeCount(document), writtenCount(document)]).toEqual([6, 4]);
  expect(proposal.nodes).toEqual({ before: 6, after: 5 });
  expect(writtenText(proposal)).toBe('4 → 3 as written');
  expect(writtenText(simplifyDocument(parse('(Select Wait)')))).toBeUndefined();
});
