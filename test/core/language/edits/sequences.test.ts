import { expect, test } from 'vitest';

import { InputError } from '#core/errors';
import { errorsOf } from '#core/language/checking/document';
import { setNote } from '#core/language/edits/captions';
import { toArgument } from '#core/language/edits/arguments';
import { choiceFits, choicesIn, snippetFor } from '#core/language/edits/choices';
import { clip, paste } from '#core/language/edits/clipboard';
import { extract, inline, rename } from '#core/language/edits/declarations';
import { toParam } from '#core/language/edits/params';
import { planDrop } from '#core/language/edits/drops';
import { formatDocument } from '#core/language/edits/format';
import { duplicate, move, swap } from '#core/language/edits/moves';
import { notesOf } from '#core/language/edits/notes';
import { hasRoom, isList, outlineOf } from '#core/language/edits/outline';
import {
  canWrap,
  changeKind,
  heirsOf,
  hoist,
  reseat,
  toggleMark,
  unwrap,
  wrap,
} from '#core/language/edits/reshape';
import { addTree, clear, fill, remove, slotOf } from '#core/language/edits/slots';
import { decoratedBy, giveDecorator, swapDecorators } from '#core/language/edits/stacks';
import { applyChange, focusOf } from '#core/language/edits/text-edit';
import { labelOf, printNode, printProgram } from '#core/language/program/print';
import { expand } from '#core/language/program/program';
import type { Random } from '#core/random';
import { LEFT4SIM_VOCABULARY } from '#core/worlds/left4sim/vocabulary';
import { commentsOutside } from '#test/support/comments';
import { parse } from '#test/support/language';
import { randomProgram } from '#test/support/random-program';
import { LEFT4SIM_LEAVES, randomTaskText } from '#test/support/random-tasks';
import { propertyRandom, SCALE } from '#test/support/seeds';

import { NO_HISTORY, recorded, travelled } from '../../../../renderer/state/documents/history';

const actionText = (random: Random) =>
  printProgram(randomProgram(LEFT4SIM_VOCABULARY, random, { team: 1 + random.below(2), depth: 4 }));
const taskText = (random: Random) => randomTaskText(random, LEFT4SIM_LEAVES);

const ZONES = ['before', 'middle', 'after'] as const;

function messyFile(tidy: string, random: Random) {
  let text = tidy;
  if (random.chance(0.6)) text = formatDocument(parse(text));
  if (random.chance(0.2)) text = text.replaceAll(/("[^"]*")| *([()]) */g, '$1$2');
  let count = 0;
  text = text.replaceAll(/"[^"]*"|\n *| /g, (space) => {
    if (space.startsWith('"')) return space;
    if (!random.chance(space === ' ' ? 0.03 : 0.3)) return space;
    return `${random.pick([' ', '\n', '\n  '])}; c${count++}${space === ' ' ? '\n' : space}`;
  });
  if (random.chance(0.3)) text = `\uFEFF${text.replaceAll('\n', '\r\n').replaceAll('  ', '\t')}`;
  return text;
}

function gesturesOn(document, random: Random, name: string) {
  const { sites } = outlineOf(document);
  const site = random.pick(sites);
  const other = random.pick(
    sites.filter(({ slot }) => slot.type === site.slot.type || random.chance(0.05)),
  );
  const target =
    hasRoom(other) && random.chance(0.7)
      ? {
          kind: 'gap' as const,
          list: other,
          index: isList(other) ? random.below(other.children.length + 1) : other.children.length,
        }
      : { kind: 'site' as const, site: other };
  const { functions } = document.vocabulary;
  const wrappers = functions.filter((fn) => canWrap(site, fn));
  const choices = choicesIn(document, other.within).filter((choice) =>
    choiceFits(choice, slotOf(target)),
  );
  const declared = document.declarations.map((each) => each.name);
  const kind = random.pick(
    functions.filter(({ type }) => type === site.slot.type || type === 'action'),
  );
  const decorator = sites.find((each) => each.key >= site.key && decoratedBy(each));
  const stacked = sites.find((each) => decoratedBy(decoratedBy(each) ?? each));
  const inDefines = sites.filter(({ within }) => within);
  const replaced = target.kind === 'site' ? [other] : [];
  /** The branches that each gesture means to delete. */
  const deleted = {
    fill: replaced,
    paste: replaced,
    clear: [site],
    remove: [site],
    unwrap: site.children.filter((child) => !heirsOf(site).includes(child)),
    hoist: site.parent?.children.filter((child) => child !== site),
    changeKind: reseat(site, kind).dropped,
  };
  const gestures = {
    fill: () =>
      choices[0] && fill(document, target, { snippet: snippetFor(document, random.pick(choices)) }),
    clear: () => clear(document, site),
    remove: () => remove(document, site),
    addTree: () => addTree(document),
    move: () => move(document, site, target),
    swap: () => swap(document, site, other),
    duplicate: () => duplicate(document, site),
    wrap: () => wrappers[0] && wrap(document, site, random.pick(wrappers)),
    unwrap: () => unwrap(document, site),
    hoist: () => site.parent && hoist(document, site),
    changeKind: () => changeKind(document, site, kind),
    off: () => toggleMark(document, site, 'off'),
    lock: () => toggleMark(document, site, 'lock'),
    setNote: () => setNote(document, site, random.pick(['', name])),
    extract: () => extract(document, site, name),
    inline: () => inline(document, sites.findLast(({ node }) => node.kind === 'reference') ?? site),
    rename: () => declared[0] && rename(document, random.pick(declared), name),
    toParam: () =>
      toParam(document, sites.find(({ node }) => node.kind === 'literal') ?? site, name, {
        least: '-1e9',
        greatest: '1e9',
      }),
    giveDecorator: () => decorator && giveDecorator(document, decorator, other),
    swapDecorators: () => stacked && swapDecorators(document, stacked, decoratedBy(stacked)!),
    drag: () => planDrop(document, { site }, other, random.pick(ZONES))?.change,
    toArgument: () => toArgument(document, inDefines[site.key % inDefines.length] ?? site, name),
    paste: () => paste(document, target, clip(document, site)),
  };
  return { gestures, deleted, site };
}

/** What only the checker can foresee. Any other error is a gesture writing broken text. */
const FAIR_REFUSAL =
  / wants |must be a task or an action|depends on itself|past the limit| takes (?:a var|true or false|"SUCCESS")|can use only vars/;
const KEEP_COMMENTS = new Set([
  'move',
  'swap',
  'wrap',
  'off',
  'lock',
  'extract',
  'rename',
  'toParam',
  'addTree',
  'giveDecorator',
  'swapDecorators',
]);
const KEEP_WORDS = new Set(['move', 'drag', 'swap', 'giveDecorator', 'swapDecorators']);
const KEEP_MEANING = new Set(['extract', 'inline', 'toParam', 'toArgument', 'setNote', 'lock']);

const comments = (document) => document.syntax.comments.map(({ text }) => text.trim()).toSorted();
const meaning = (document) => expand(document).map(printNode);
const words = (document) =>
  outlineOf(document)
    .sites.filter(({ node, slot }) => node.kind !== 'hole' && slot.written !== 'salt')
    .map(({ node }) => labelOf(node))
    .toSorted();

test.each([
  { trees: 'action', textOf: actionText, rounds: 150 },
  { trees: 'task', textOf: taskText, rounds: 200 },
])(
  'any sequence of graph edits on $trees trees leaves a well-typed tree, with the comments of all that stays, which undo restores byte for byte',
  ({ textOf, rounds }) => {
    const random = propertyRandom(7);
    const applied = new Map<string, number>();
    for (let round = 0; round < rounds * SCALE; round++) {
      let document = parse(messyFile(textOf(random), random));
      let history = NO_HISTORY;
      const texts = [document.source.text];
      for (let step = 0; step < 30; step++) {
        const { text } = document.source;
        const { gestures, deleted, site } = gesturesOn(document, random, `name${step}`);
        const [kind, gesture] = random.pick(Object.entries(gestures));
        const change = refusedOr(gesture, `${kind} on\n${text}`);
        if (!change) continue;
        const next = parse(
          refusedOr(
            () => applyChange(text, change),
            `${kind} on\n${text}\n${JSON.stringify(change)}`,
          ),
        );
        const context = `${kind}:\n${text}\n--- became ---\n${next.source.text}`;
        const errors = errorsOf(next).map(({ message }) => message);
        expect(
          errors.filter((message) => !FAIR_REFUSAL.test(message)),
          context,
        ).toEqual([]);
        if (errors.length > 0 || next.source.text === text) continue;

        const focus = focusOf(change);
        const kept = (read, applies) =>
          expect(applies && read(next), context).toEqual(applies && read(document));
        kept(comments, KEEP_COMMENTS.has(kind));
        const { above, beside } = notesOf(document).of(site);
        const replacedNotes = kind === 'setNote' ? [...above, beside] : [];
        const owed = commentsOutside(document, deleted[kind] ?? [])
          .filter((comment) => !replacedNotes.includes(comment))
          .map((comment) => comment.text.trim());
        expect(comments(next), context).toEqual(expect.arrayContaining(owed));
        kept(meaning, KEEP_MEANING.has(kind));
        kept(words, KEEP_WORDS.has(kind));
        kept(({ source }) => /[^\r]\n/.test(source.text), text.includes('\r\n'));
        expect(focus === undefined || outlineOf(next).around(focus) !== undefined, context).toBe(
          true,
        );

        history = recorded(history, { text, selection: undefined }, next.source.text);
        texts.push(next.source.text);
        applied.set(kind, (applied.get(kind) ?? 0) + 1);
        document = next;
      }
      let now = { text: document.source.text, selection: undefined as number | undefined, history };
      const visited = (way) =>
        texts.slice(1).map(() => (now = travelled(now.history, way, now)!).text);
      expect(visited('undo')).toEqual(texts.slice(0, -1).toReversed());
      expect(visited('redo')).toEqual(texts.slice(1));
    }
    const tried = [...applied.values()].filter((times) => times > 10);
    expect(tried.length).toBeGreaterThanOrEqual(textOf === taskText ? 23 : 20);
  },
);

function refusedOr(gesture, context: string) {
  try {
    return gesture();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw new Error(context, { cause: error });
  }
}
