import { expect, test } from 'vitest';

import { fixesFor } from '#core/language/assist/fixes';
import { errorsOf, type TreeDocument } from '#core/language/checking/document';
import { formatDocument } from '#core/language/edits/format';
import { outlineOf, type Site } from '#core/language/edits/outline';
import { applyChange } from '#core/language/edits/text-edit';
import { walk } from '#core/language/program/node';
import { printProgram } from '#core/language/program/print';
import { writtenRoots } from '#core/language/program/program';
import type { Random } from '#core/random';
import { simplifyProgram } from '#core/simplify/exact';
import { applyCuts, type Cut, nodeAt, without } from '#core/simplify/measured/cuts';
import { isCondition, isWritten } from '#core/simplify/nodes';
import { rewriteAsSelect } from '#core/simplify/priorities';
import { proposalOf, simplifyDocument } from '#core/simplify/proposal';
import type { Rewriting } from '#core/simplify/rewriting';
import { commentsOutside, withRandomComments } from '#test/support/comments';
import { parse } from '#test/support/language';
import { LEFT4SIM_LEAVES } from '#test/support/random-tasks';
import { propertyRandom, SCALE } from '#test/support/seeds';

import { redundantTaskText } from './redundant-tasks';
import { redundantProgram } from './support';

const TRIALS = 250 * SCALE;

const lines = (...all: string[]): string => all.join('\n');
const commentsOf = ({ syntax }: TreeDocument): string[] => syntax.comments.map(({ text }) => text);

function commentedText(random: Random): string {
  const flat = random.chance(0.6)
    ? printProgram(redundantProgram(random, { functions: 'all' }))
    : redundantTaskText(random, LEFT4SIM_LEAVES);
  return withRandomComments(random.chance(0.7) ? formatDocument(parse(flat)) : flat, random);
}

function randomCuts(document: TreeDocument, random: Random): Rewriting {
  const cuts: Cut[] = [];
  for (let tries = 0; tries < 6; tries++) {
    const path: number[] = [];
    let node = nodeAt(applyCuts(document, cuts).program, 0, []);
    while (node.kind === 'call' && node.children.length > 0) {
      const index = random.below(node.children.length);
      const smaller = random.chance(0.4) && without(node, index);
      if (smaller && (path.length > 0 || !isCondition(smaller))) {
        cuts.push({ root: 0, path, dropped: index, rule: 'no-loss' });
        break;
      }
      path.push(index);
      node = node.children[index];
    }
  }
  return applyCuts(document, cuts);
}

/** The branches of which no node is left. */
function goneFrom(document: TreeDocument, { program }: Rewriting): Site[] {
  const left = new Set<number>();
  for (const root of writtenRoots(program))
    walk(root, (node) => isWritten(node) && left.add(node.start));
  const stays = ({ outer, children }: Site): boolean =>
    left.has(outer.start) || children.some(stays);
  return outlineOf(document).sites.filter((site) => !stays(site));
}

test.each([
  ['simplifying', (document: TreeDocument) => simplifyProgram(document)],
  ['making priority lists', (document: TreeDocument) => rewriteAsSelect(document)],
  ['pruning', randomCuts],
])('%s loses a comment only with the whole of its branch', (_, rewrite) => {
  const random = propertyRandom(3);
  let changed = 0;
  for (let trial = 0; trial < TRIALS; trial++) {
    const document = parse(commentedText(random));
    const rewriting = rewrite(document, random);
    const after = parse(proposalOf(document, rewriting).text);
    const context = `${document.source.text}\n--- became ---\n${after.source.text}`;
    const owed = commentsOutside(document, goneFrom(document, rewriting));
    const left = commentsOf(after);
    expect(
      owed.filter(({ text }) => !left.includes(text)),
      context,
    ).toEqual([]);
    expect(printProgram(after), context).toBe(printProgram(rewriting.program));
    changed += Number(rewriting.rewrites.length > 0);
  }
  expect(changed).toBeGreaterThan(TRIALS / 10);
});

test('formatting and quick fixes lose no comment at all', () => {
  const random = propertyRandom(4);
  const slips = ['', '(', ')', '()', 'Sequence', 'Wiat', 'Me', 'Flee', '1,5', '#', '/* a */'];
  let fixed = 0;
  for (let trial = 0; trial < TRIALS; trial++) {
    const sound = parse(commentedText(random));
    expect(commentsOf(parse(formatDocument(sound)))).toEqual(commentsOf(sound));

    const { start, end } = random.pick(outlineOf(sound).sites).node.head;
    const text = applyChange(sound.source.text, [{ start, end, text: random.pick(slips) }]);
    const broken = parse(text);
    for (const { change } of errorsOf(broken).flatMap((error) => fixesFor(broken, error))) {
      const mended = applyChange(text, change);
      expect(
        commentsOf(broken).filter((comment) => !mended.includes(comment)),
        text,
      ).toEqual([]);
      fixed++;
    }
  }
  expect(fixed).toBeGreaterThan(TRIALS / 2);
});

test('a list that joins its parent hands its comment to its first option', () => {
  const text = lines(
    '(Select',
    '  (When AmIHurt',
    '    (GoTo NearestMediKit)) ; heal first',
    '  ; Ways out. Keep these two in this order.',
    '  (Select',
    '    (GoTo NearestExit)',
    '    (GoTo NearestFreeBoundary)))',
  );
  expect(simplifyDocument(parse(text)).text).toBe(
    lines(
      '(Select',
      '  (When AmIHurt',
      '    (GoTo NearestMediKit))  ; heal first',
      '  ; Ways out. Keep these two in this order.',
      '  (GoTo NearestExit)',
      '  (GoTo NearestFreeBoundary))',
    ),
  );
});

test('two like branches that become one keep the comments of both', () => {
  const text = lines('(IfElse AmIHurt', '  ; Hurt.', '  LookLeft', '  ; Well.', '  LookLeft)');
  expect(simplifyDocument(parse(text)).text).toBe(lines('; Hurt.', '; Well.', 'LookLeft'));
});
