import { expect, test } from 'vitest';

import {
  addCase,
  casesWith,
  elseOf,
  isListedCase,
  moveCase,
  removeCase,
} from '#core/language/edits/cases';
import { planDrop, type Zone } from '#core/language/edits/drops';
import { notesOf } from '#core/language/edits/notes';
import { outlineOf, type Site } from '#core/language/edits/outline';
import { applyChange, focusOf } from '#core/language/edits/text-edit';
import { printNode } from '#core/language/program/print';
import { withRandomComments } from '#test/support/comments';
import { randomCasesText } from '#test/support/drawing';
import { after } from '#test/support/gestures';
import { parse } from '#test/support/language';
import { propertyRandom } from '#test/support/seeds';

test('a case moves with its note, and keeps to the indent of its new place', () => {
  const text = `~(IfElse AmIHurt
  LookLeft
  ; Leave.
  ^(IfElse ExitKnown
    (GoTo NearestExit)
    Wait))`;
  expect(after(text, moveCase)).toBe(`; Leave.
(IfElse ExitKnown
  (GoTo NearestExit)
  (IfElse AmIHurt
    LookLeft
    Wait))`);
});

test.each([
  [
    '(IfElse AmIHurt\n  LookLeft\n  ; Leave.\n  ^(IfElse ExitKnown ; Soon.\n    LookRight ; Turn.\n    ; Rest.\n    Wait))',
    '(IfElse AmIHurt\n  LookLeft\n  ; Rest.\n  Wait)',
  ],
  [
    '; The guard.\n^(IfElse AmIHurt\n  LookLeft\n  (IfElse ExitKnown LookRight Wait))',
    '; The guard.\n(IfElse ExitKnown LookRight Wait)',
  ],
  [
    '(IfElse AmIHurt\n  LookLeft\n  ; Leave.\n  ^(lock (IfElse ExitKnown\n    LookRight\n    ; Rest.\n    Wait)))',
    '(IfElse AmIHurt\n  LookLeft\n  ; Rest.\n  (lock Wait))',
  ],
])('a case that is taken out takes only its own notes along', (text, expected) => {
  expect(after(text, removeCase)).toBe(expected);
});

test('a new case takes over the else of the one before it', () => {
  expect(after('^(IfElse AmIHurt LookLeft (IfElse ExitKnown LookRight Wait))', addCase)).toBe(
    '(IfElse AmIHurt LookLeft (IfElse ? ? (IfElse ExitKnown LookRight Wait)))',
  );
});

test.each([
  ['before', '(IfElse 2 (IfElse 1 (IfElse 3 Wait)))'],
  ['middle', '(IfElse 2 (IfElse 3 (IfElse 1 Wait)))'],
  ['after', '(IfElse 2 (IfElse 3 (IfElse 1 Wait)))'],
] as [Zone, string][])('the first case, dropped %s the last, moves alone', (zone, expected) => {
  const whole = (text: string) => text.replaceAll(/\d/g, '(Greater $& 0) LookLeft');
  const dropped = after(
    whole('^(IfElse 1 (IfElse 2 ~(IfElse 3 Wait)))'),
    (document, site, over) => planDrop(document, { site }, over, zone)!.change!,
  );
  expect(dropped).toBe(whole(expected));
});

const rowOf = ({ children }: Site) => children.slice(0, 2).map(({ outer }) => printNode(outer));

test('moving or adding a case changes only its list, selects it, and loses no comment', () => {
  const random = propertyRandom(8);
  for (let round = 0; round < 300; round++) {
    const text = withRandomComments(
      `(IfElse AmIHurt Wait (IfElse true Wait ${randomCasesText(random, 8)}))`,
      random,
    );
    const document = parse(text);
    const site = random.pick(outlineOf(document).sites.filter(isListedCase));
    const cases = casesWith(site);
    const to = random.pick(cases);
    const isMove = to !== site;
    const change = isMove ? moveCase(document, site, to) : addCase(document, site);
    const changed = parse(applyChange(text, change));
    expect(changed.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);

    const selected = outlineOf(changed).startingAt(focusOf(change))!;
    const now = casesWith(isMove ? selected : selected.parent!);
    const place = cases.indexOf(to) + Number(!isMove);
    const others = cases.filter((each) => !isMove || each !== site).map(rowOf);
    expect(now.map(rowOf)).toEqual(others.toSpliced(place, 0, isMove ? rowOf(site) : ['?', '?']));
    expect(now.indexOf(isMove ? selected : selected.parent!)).toBe(place);
    const [last, lastBefore] = [now, cases].map((list) => printNode(elseOf(list.at(-1)!).outer));
    expect(last).toBe(lastBefore);
    const [kept, all] = [changed, document].map(({ syntax }) =>
      syntax.comments.map((each) => each.text).toSorted(),
    );
    expect(kept).toEqual(all);
  }
});

test('taking a case out leaves the others, each with its note', () => {
  const random = propertyRandom(9);
  for (let round = 0; round < 200; round++) {
    const plain = `(IfElse AmIHurt Wait (IfElse true Wait ${randomCasesText(random, 8)}))`;
    const text = withRandomComments(plain, random);
    const document = parse(text);
    const cases = casesWith(outlineOf(document).trees[0]);
    const site = random.pick(cases.slice(1));
    const changed = parse(applyChange(text, removeCase(document, site)));
    const left = casesWith(outlineOf(changed).trees[0]);
    expect(left.map(rowOf)).toEqual(cases.filter((each) => each !== site).map(rowOf));
    const notesOn = ({ outer }: Site) =>
      document.syntax.comments.filter((comment) => {
        const owner = notesOf(document).ownerOf(comment)?.outer;
        return owner && outer.start <= owner.start && owner.end <= outer.end;
      });
    const kept = changed.syntax.comments.map((comment) => comment.text);
    expect(kept).toEqual(expect.arrayContaining(notesOn(elseOf(site)).map((each) => each.text)));
  }
});
