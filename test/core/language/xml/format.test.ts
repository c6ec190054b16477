import { expect, test } from 'vitest';

import { formatDocument } from '#core/language/edits/format';
import { parseTreeFile } from '#core/worlds/registry';

const formatted = (text: string): string => formatDocument(parseTreeFile({ file: 'a.xml', text }));

test('each element gets a line, and comments, attributes, texts and unknown parts stay', () => {
  const before = [
    '<?xml version="1.0"?>',
    "<root BTCPP_format='4'>",
    '\t<BehaviorTree ID="A"><Sequence> <!-- beside -->',
    '<!-- above,',
    '  twice -->',
    '<Stir  b="1 < 2"',
    '       a="&#49;" /><?keep me?><Dry></Dry>',
    '',
    '',
    '   <Rinse/></Sequence></BehaviorTree><Notes> some <b>text</b></Notes></root>',
  ];
  const after = [
    '<?xml version="1.0"?>',
    "<root BTCPP_format='4'>",
    '\t<BehaviorTree ID="A">',
    '\t\t<Sequence> <!-- beside -->',
    '\t\t\t<!-- above,',
    '  twice -->',
    '\t\t\t<Stir  b="1 < 2"',
    '\t\t\t       a="&#49;" /><?keep me?><Dry></Dry>',
    '',
    '\t\t\t<Rinse/>',
    '\t\t</Sequence>',
    '\t</BehaviorTree>',
    '\t<Notes> some <b>text</b></Notes>',
    '</root>',
    '',
  ].join('\r\n');
  expect(formatted(before.join('\r\n'))).toBe(after);
  expect(formatted(after)).toBe(after);
});

test('broken XML is refused at its place', () => {
  expect(() => formatted('<root>\n<A></root>')).toThrow('a.xml:2:4');
});
