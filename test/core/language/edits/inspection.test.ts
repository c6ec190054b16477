import { describe, expect, test } from 'vitest';

import { required } from '#core/errors';
import type { TreeDocument } from '#core/language/checking/document';
import { noteLinesOf, setName, setNote } from '#core/language/edits/captions';
import {
  attach,
  detach,
  fieldsOf,
  fieldText,
  isAttachment,
  openAttachments,
  openRemappings,
  setField,
} from '#core/language/edits/inspection';
import { nameOf } from '#core/language/edits/node-names';
import { outlineOf, type Site } from '#core/language/edits/outline';
import { type SourceParam, writeParam } from '#core/language/edits/params';
import type { Change } from '#core/language/edits/text-edit';
import { verified } from '#core/language/edits/verify';
import { printProgram } from '#core/language/program/print';
import { after } from '#test/support/gestures';
import { parse } from '#test/support/language';
import { LEFT4SIM_LEAVES, randomTaskText } from '#test/support/random-tasks';
import { propertyRandom, SCALE } from '#test/support/seeds';

const OTHERS = {
  'r.json': JSON.stringify({
    functions: [
      {
        name: 'Say',
        type: 'task',
        slots: [
          { label: 'words', type: 'text', default: 'hi' },
          { label: 'volume', type: 'number', default: 5 },
        ],
      },
    ],
  }),
};

const setting = (label: string, typed: string) => (document: TreeDocument, site: Site) => {
  const remappings = openRemappings(document, site).map((port) => ({
    port,
    given: undefined,
    isOptional: true,
  }));
  const field = [...fieldsOf(site), ...remappings].find(({ port }) => port.label === label);
  return setField(document, site, required(field), typed);
};

describe('a port', () => {
  test.each([
    ['^(Timeout 5s Wait)', 'after', '2', '(Timeout 2s Wait)'],
    ['^(Timeout 5s Wait)', 'after', '', '(Timeout ? Wait)'],
    ['^(Reach ?)', 'to', 'Cell 1 2', '(Reach (Cell 1 2))'],
    ['^(Reach ?)', 'to', 'cell', '(Reach (Cell ? ?))'],
    [
      '^(Parallel  ; both\n  Wait)',
      'success_count',
      '1',
      '(Parallel :success_count 1  ; both\n  Wait)',
    ],
    ['^(Parallel :success_count 1 Wait)', 'success_count', '', '(Parallel Wait)'],
    ['^(Precondition true Wait)', 'else', 'skipped', '(Precondition true :else "skipped" Wait)'],
    ['^(SkipIf ? Wait)', 'if', 'Not AmIHurt', '(SkipIf (Not AmIHurt) Wait)'],
    ['(var n 0) ^(SkipIf ? Wait)', 'if', '(n + 1) > 2', '(var n 0) (SkipIf "(n + 1) > 2" Wait)'],
    ['^(Script ?)', 'code', "a := 1; b := 'x'", `(Script "a := 1; b := 'x'")`],
    ['(var n 0) ^(SubTree Wait)', 'n', '3', '(var n 0) (SubTree :n 3 Wait)'],
    ['(var n 0) ^(SubTree :n n Wait)', 'n', '', '(var n 0) (SubTree Wait)'],
    ['(world "r.json") ^Say', 'words', 'a "b"', '(world "r.json") (Say :words "a ""b""")'],
    ['(world "r.json") ^(Say :volume 2)', 'volume', '', '(world "r.json") Say'],
    ['(world "r.json") ^(Say "a" 2)', 'words', '', '(world "r.json") (Say :volume 2)'],
    [
      '(define (R (t number)) (Sleep t)) ^(R 1)',
      't',
      '2',
      '(define (R (t number)) (Sleep t)) (R 2)',
    ],
  ])('of %s called %s takes "%s"', (before, label, typed, expected) => {
    expect(after(before, setting(label, typed), OTHERS)).toBe(expected);
  });

  test.each([
    ['^(Sleep 1s)', 'for', 'soon', 'Unknown name "soon"'],
    ['^(Sleep 1s)', 'for', '1) (Sleep 2', 'has no matching'],
    ['^(Sleep 1s)', 'for', '1 ; 2', 'Type one value'],
    ['^(Sleep 1s)', 'for', 'AmIHurt', 'Sleep wants a time here'],
    ['^(SkipIf true Wait)', 'if', 'AmIHrut', 'Did you mean AmIHurt?'],
    ['^(Script "a := 1")', 'code', 'a :=', 'The script ends where a value should be.'],
  ])('of %s called %s refuses "%s"', (before, label, typed, message) => {
    expect(() => after(before, setting(label, typed))).toThrow(message);
  });

  test("a param's numbers are written as they are typed, within its bounds", () => {
    const writing = (typed: string) => (document: TreeDocument) =>
      writeParam(document, document.declarations[0] as SourceParam, 'value', typed);
    expect(after('(param p 2s 0s 5s)', writing('500ms'))).toBe('(param p 500ms 0s 5s)');
    expect(() => after('(param p 2s 0s 5s)', writing('9'))).toThrow('outside its bounds');
  });
});

describe('a condition or a script', () => {
  test.each([
    ['; Rest (node name)\n^Wait', 'While', 'AmIHurt', '; Rest (node name)\n(While AmIHurt Wait)'],
    [
      '(Post "a := 1" (While true ^Wait))',
      'SkipIf',
      'a > 1',
      '(Post "a := 1" (SkipIf "a > 1" (While true Wait)))',
    ],
    ['^(SkipIf true Wait)', 'OnHalted', 'a := 1', '(SkipIf true (OnHalted "a := 1" Wait))'],
    [
      '(RandomChoice ^(Weight 2 Wait))',
      'SkipIf',
      'true',
      '(RandomChoice (Weight 2 (SkipIf true Wait)))',
    ],
  ] as const)('goes in its place on %s', (before, name, typed, expected) => {
    expect(after(before, (document, site) => attach(document, site, name, typed))).toBe(expected);
  });

  test('comes off, and leaves every comment', () => {
    expect(after('^(SkipIf true ; why\n  ; Rest (node name)\n  Wait)', detach)).toBe(
      '; why\n; Rest (node name)\nWait',
    );
  });

  test('is not offered within an action, nor twice', () => {
    const document = parse('(While true (Do Wait Wait))');
    const [, , task, step] = outlineOf(document).sites;
    expect(openAttachments(document, required(task))).toHaveLength(7);
    expect(openAttachments(document, required(step))).toEqual([]);
  });
});

describe('a name and a note', () => {
  test.each([
    [';; Why\n^Wait', setName, 'Rest', ';; Why\n; Rest (node name)\nWait'],
    ['; Why\r\n; A (node name)\r\n^Wait', setName, '', '; Why\r\nWait'],
    ['(Sequence ^Wait) ; all', setName, 'A', '(Sequence  ; all\n  ; A (node name)\n  Wait)'],
    ['; A (node name)\n^Wait', setNote, 'x\n\ny', '; x\n;\n; y\n; A (node name)\nWait'],
    [';; x\n;; y\n; A (node name)\n^Wait', setNote, 'z', ';; z\n; A (node name)\nWait'],
    ['^Wait ; x', setNote, 'w\ny', '; w\nWait ; y'],
    ['^Wait ; x', setNote, '', 'Wait'],
  ])('%j', (before, edit, typed, expected) => {
    expect(after(before, (document, site) => edit(document, site, typed))).toBe(expected);
  });
});

test('on random trees, each edit reads back, keeps every comment, and can be taken back', () => {
  const random = propertyRandom();
  for (let trial = 0; trial < 25 * SCALE; trial++) {
    let document = parse(randomTaskText(random, { ...LEFT4SIM_LEAVES, depth: 3 }));
    const meaning = printProgram(document);
    for (let step = 0; step < 12; step++) {
      const place = random.below(outlineOf(document).sites.length);
      const site = (at = place) => required(outlineOf(document).sites[at]);
      const apply = (change: Change) => (document = verified(document, change, parse));

      apply(setName(document, site(), `n${step}`));
      apply(setNote(document, site(), `one ${step}\ntwo`));
      expect([nameOf(document, site()), noteLinesOf(document, site())]).toEqual([
        `n${step}`,
        [`one ${step}`, 'two'],
      ]);
      const comments = document.syntax.comments.map(({ text }) => text).toSorted();

      const [name] = openAttachments(document, site());
      if (name && !isAttachment(site()) && site().marks.length === 0) {
        apply(attach(document, site(), name, 'zz := 1'));
        const added = outlineOf(document).sites.filter(isAttachment);
        const own = added.find(
          (each) => fieldText(document, required(fieldsOf(each)[0])) === 'zz := 1',
        );
        apply(detach(document, required(own)));
      }
      for (const [index, field] of fieldsOf(site()).entries()) {
        const same = required(fieldsOf(site())[index]);
        if (field.given) apply(setField(document, site(), same, fieldText(document, same)));
      }
      expect(printProgram(document)).toBe(meaning);
      expect(document.syntax.comments.map(({ text }) => text).toSorted()).toEqual(comments);
    }
  }
});
