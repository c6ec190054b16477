import { expect, test } from 'vitest';

import { InputError, required } from '#core/errors';
import { errorsOf, type TreeDocument } from '#core/language/checking/document';
import { planDrop } from '#core/language/edits/drops';
import * as edit from '#core/language/edits/gestures';
import { fieldsOf, openAttachments } from '#core/language/edits/inspection';
import { outlineOf, type Site } from '#core/language/edits/outline';
import { applyChange, type Change, difference } from '#core/language/edits/text-edit';
import { verified } from '#core/language/edits/verify';
import { originOf } from '#core/language/xml/origins';
import { attributesEnd, elementsOf, valueIn, type XmlElement } from '#core/language/xml/syntax';
import { Random } from '#core/random';
import { xmlDocument } from '#test/support/xml';

const pick = <Item>(random: Random, items: readonly Item[]): Item =>
  items[Math.floor(random.fraction() * items.length)];

/** A file in some writer's habits, each of whose elements has its own `_uid` to be found again by. */
function randomFile(random: Random): string {
  const [lineBreak, unit, end] = [
    pick(random, ['\n', '\r\n']),
    pick(random, ['  ', '\t', '    ']),
    pick(random, ['/>', ' />']),
  ];
  let count = 0;
  const sometimes = (text: string) => (random.fraction() < 0.25 ? text : '');
  const node = (depth: number): string => {
    const indent = lineBreak + unit.repeat(depth);
    const [tag, least, most] = pick(random, [
      ['Go to="{spot}"', 0, 0],
      [`Action ID='Say' text='a < b && "c"'`, 0, 0],
      [`Script code="n := 1;${lineBreak} m := 2"`, 0, 0],
      ['SubTree ID="Part" n="{n}"', 0, 0],
      ...(depth > 4
        ? []
        : [
            ['Sequence', 1, 4],
            ['Fallback', 2, 3],
            ['Sequence', 2, 2],
            ['IfThenElse', 2, 3],
            ['Repeat num_cycles = "2"', 1, 1],
            ['Inverter', 1, 1],
            ['OwnControl', 2, 3],
          ]),
    ] as [string, number, number][]);
    const start = `<${tag}${pick(random, [' ', `${indent}  `])}_uid="${++count}"${sometimes(' _skipIf="n&gt;1"')}`;
    const lead =
      sometimes(`<!-- note ${count} -->${indent}`) + sometimes(`<!-- ------ -->${indent}`);
    if (most === 0) return lead + start + end + sometimes(` <!-- aside ${count} -->`);
    const isTall = random.fraction() < 0.85;
    const length = least + Math.floor(random.fraction() * (most - least + 1));
    const children = Array.from(
      { length },
      () => (isTall ? sometimes(lineBreak) + indent + unit : '') + node(depth + 1),
    );
    return `${lead}${start}>${children.join('')}${isTall ? indent : ''}</${tag.split(' ')[0]}>`;
  };
  return [
    `${sometimes('\uFEFF')}<?xml version="1.0"?>`,
    '<root BTCPP_format="4" main_tree_to_execute="Main" vendor:flag="1">',
    `${unit}<BehaviorTree ID="Main">`,
    `${unit}${unit}<Sequence _uid="0">${[1, 2].map(() => lineBreak + unit.repeat(3) + node(3)).join('')}`,
    `${unit}${unit}</Sequence>`,
    `${unit}</BehaviorTree>`,
    `${unit}<BehaviorTree ID='Part'><Go _uid="part"/></BehaviorTree>`,
    `${unit}<Unknown  a = '1'>text &nbsp;<![CDATA[<x>]]></Unknown>`,
    `</root>${sometimes(lineBreak)}`,
  ].join(lineBreak);
}

interface Trial {
  readonly document: TreeDocument;
  readonly site: Site;
  readonly other: Site;
  readonly random: Random;
}

const anyChoice = ({ document, random }: Trial) => pick(random, edit.choicesIn(document));
const anyParent = ({ document, random }: Trial) =>
  required(
    pick(
      random,
      edit.choicesIn(document).filter(({ fn }) => fn?.role),
    ).fn,
  );
const dropping = (trial: Trial, item: Parameters<typeof planDrop>[1], copying: boolean) =>
  planDrop(
    trial.document,
    item,
    trial.other,
    pick(trial.random, ['before', 'middle', 'after']),
    copying,
  )?.change ?? [];

/** With whether it may take nodes away. */
const GESTURES: Record<string, [gesture: (trial: Trial) => Change, mayRemove: boolean]> = {
  name: [({ document, site }) => edit.setName(document, site, `it's "<&>"`), false],
  note: [({ document, site }) => edit.setNote(document, site, 'two\nlines'), false],
  field: [
    ({ document, site, random }) => {
      const field = pick(random, fieldsOf(site));
      return field
        ? edit.setField(document, site, field, pick(random, ['', '3', '{k}', 'a && b']))
        : [];
    },
    false,
  ],
  attach: [
    ({ document, site, random }) => {
      const name = pick(random, openAttachments(document, site));
      return name ? edit.attach(document, site, name, 'n < 2') : [];
    },
    false,
  ],
  wrap: [(trial) => edit.wrap(trial.document, trial.site, anyParent(trial)), false],
  duplicate: [({ document, site }) => edit.duplicate(document, site), false],
  move: [(trial) => dropping(trial, { site: trial.site }, false), false],
  swap: [({ document, site, other }) => edit.swap(document, site, other), false],
  extract: [
    ({ document, site }) => edit.extract(document, site, `T${document.source.text.length}`),
    false,
  ],
  copy: [(trial) => dropping(trial, { site: trial.site }, true), true],
  add: [(trial) => dropping(trial, { choice: anyChoice(trial) }, false), true],
  clear: [({ document, site }) => edit.clear(document, site), true],
  unwrap: [({ document, site }) => edit.unwrap(document, site), true],
  hoist: [({ document, site }) => (site.parent ? edit.hoist(document, site) : []), true],
  kind: [(trial) => edit.changeKind(trial.document, trial.site, anyParent(trial)), true],
  paste: [
    ({ document, site, other }) =>
      edit.paste(document, { kind: 'site', site: other }, edit.clip(document, site)),
    true,
  ],
};

const elementsIn = ({ xml }: TreeDocument) => elementsOf(required(xml).own.root);
const uidOf = (element: XmlElement) => valueIn(element, '_uid');
/** A start tag's bytes, but for the indentation of attributes that start lines. */
const tagOf = ({ source: { text } }: TreeDocument, element: XmlElement) =>
  text.slice(element.start, attributesEnd(element)).replaceAll(/\n[ \t]*(?=\w+=)/g, '\n');
const commentsIn = (text: string) => text.match(/<!--.*?-->/g) ?? [];

test.each(Object.entries(GESTURES))(
  '%s changes only its own bytes, and undoing it restores the file',
  (name, [gesture, mayRemove]) => {
    const random = new Random(name.length * 1000 + name.charCodeAt(0));
    let made = 0;
    for (let round = 0; round < 120; round++) {
      const document = xmlDocument(randomFile(random));
      const { text } = document.source;
      expect(errorsOf(document), text).toEqual([]);
      const { sites } = outlineOf(document);
      const [site, other] = [pick(random, sites), pick(random, sites)];
      let change: Change;
      let after: TreeDocument;
      try {
        change = gesture({ document, site, other, random });
        after = verified(document, change, xmlDocument);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        expect(error.message, text).not.toMatch(/^The file is not valid XML/);
        continue;
      }
      const result = after.source.text;
      if (result === text) continue;
      made++;
      const story = `${text}\n\n${result}`;
      expect(applyChange(result, [difference(result, text)])).toBe(text);

      // No byte changes outside the nodes that it was done to, and the parents that they leave or join.
      const touched = [site, other].map(({ node }) => required(originOf(node)).element);
      const scopes = touched.map((element) =>
        element.parent?.parent?.parent ? element.parent.parent : required(element.parent),
      );
      const edits = change.filter((each) => each.text !== '' || each.end > each.start);
      const strays = edits.filter(
        ({ start, end }) => !scopes.some((scope) => scope.start <= start && end <= scope.end),
      );
      if (name !== 'extract' && strays.length > 0) expect(name, story).toBe('move');
      expect(result.slice(result.indexOf('<Unknown')), story).toBe(
        text.slice(text.indexOf('<Unknown')),
      );
      if (text.includes('\r\n')) expect(result, story).not.toMatch(/[^\r]\n/);
      else expect(result, story).not.toContain('\r');

      // Every other node has its tag as it was, wherever it now is.
      const tags = new Set(elementsIn(after).map((element) => tagOf(after, element)));
      const uids = new Set(elementsIn(after).map(uidOf));
      const bystanders = elementsIn(document).filter(
        (each) => uidOf(each) && !touched.includes(each),
      );
      const altered = bystanders.filter(
        (each) => (uids.has(uidOf(each)) || !mayRemove) && !tags.has(tagOf(document, each)),
      );
      expect(altered.map(uidOf), story).toEqual([]);
      if (!mayRemove)
        expect(commentsIn(result), story).toEqual(expect.arrayContaining(commentsIn(text)));
      if (!mayRemove)
        expect(
          touched.map(uidOf).filter((uid) => !uids.has(uid)),
          story,
        ).toEqual([]);
    }
    expect(made).toBeGreaterThan(15);
  },
);
