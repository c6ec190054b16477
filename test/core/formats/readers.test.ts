import { parseXml } from '@rgrove/parse-xml';
import { describe, expect, test } from 'vitest';

import { exportTree } from '#core/formats/exporting';
import { parse } from '#test/support/language';

import { flat, imported } from './support';

describe('XML written by hand or by Groot2', () => {
  const project = (body: string, more = ''): string =>
    `<root BTCPP_format="4">\n<BehaviorTree ID="Main">\n${body}\n</BehaviorTree>${more}</root>`;

  test('both spellings of a node are read, and the main tree is the one that none calls', () => {
    const xml = project(
      '<Fallback><Sequence name="Leave"><Condition ID="HaveIAmmo"/><SubTree ID="Run away"/></Sequence><Action ID="Wait"/></Fallback>',
      '<BehaviorTree ID="Run away"><Sequence><NearestExit value="{exit}"/><GoTo to="{exit}"/></Sequence></BehaviorTree>',
    );
    expect(flat(imported(xml))).toBe(
      '(define Run_away (GoTo NearestExit))\n(Select (When HaveIAmmo Run_away) Wait)',
    );
    expect(imported(xml)).toContain('; Leave');
  });

  test("a running game's numbering, empty scripts and {=} are read, as is a lone port of any name", () => {
    const xml = project(
      '<Sequence _uid="1" _skipIf=""><NearestExit exit="{=}" _fullpath="a"/><GoTo target="{exit}"/></Sequence>',
    );
    expect(flat(imported(xml))).toBe('(GoTo NearestExit)');
  });

  test('AlwaysSuccess after an action does nothing, and its name is kept', () => {
    const text = imported(project('<Sequence><LookLeft/><AlwaysSuccess name="Done"/></Sequence>'));
    expect(flat(text)).toBe('LookLeft');
    expect(text).toContain('; Done');
  });

  test('unknown nodes can be mapped', () => {
    expect(() => imported(project('<Spin/>'), { world: 'left4sim' })).toThrow(
      'theirs:3: Unknown name "Spin"',
    );
    expect(flat(imported(project('<Spin/>'), { names: [['Spin', 'LookLeft']] }))).toBe('LookLeft');
  });

  test.each([
    ['<Parallel><Wait/></Parallel>', 'Parallel belongs to a task tree'],
    ['<ReactiveFallback><Wait/></ReactiveFallback>', 'ReactiveFallback cannot be kept'],
    ['<Control ID="ReactiveSequence"><Wait/></Control>', 'ReactiveSequence cannot be kept'],
    ['<Sequence _onSuccess="a:=1"><Wait/></Sequence>', '_onSuccess belongs to a task tree'],
    ['<Wait _skipIf="a"/>', '_skipIf belongs to a task tree'],
    ['<Sequence><Wait/><HaveIAmmo/></Sequence>', 'after an action has been planned'],
    ['<GoTo to="{exit}"/>', '{exit} is not written by an earlier node'],
    ['<GoTo to="3;4"/>', 'GoTo takes a position, which cannot be written out'],
    ['<Wait speed="2"/>', 'no port "speed"'],
    ['<Greater is="1" below="2"/>', 'no port "below"'],
    ['<ForceSuccess><Wait/></ForceSuccess>', 'Use a Fallback that ends in Wait'],
    ['<Fallback><LookLeft/><AlwaysSuccess/></Fallback>', 'To do nothing, use Wait'],
    ['<HaveIAmmo/>', 'An action belongs here'],
    ['<Wait a=1/>', 'not valid XML'],
  ])('%s is refused as an action tree, with its line', (body, cause) => {
    expect(() => imported(project(body), { kind: 'action' })).toThrow(/^theirs:3:\d+: /);
    expect(() => imported(project(body), { kind: 'action' })).toThrow(cause);
  });

  test('XML of another kind is refused as such', () => {
    expect(() => imported('<svg><text>Wait</text></svg>')).toThrow('it starts with <svg>');
  });

  test('entities are not expanded', () => {
    const entity = `<!DOCTYPE root [<!ENTITY a "b">]>${project('<Wait name="&a;"/>')}`;
    expect(() => imported(entity)).toThrow('declares an entity');
  });

  test('subtrees that double at each level, and deep nesting, meet a limit', () => {
    const levels = Array.from({ length: 40 }, (_, level) => {
      const body = level === 39 ? '<Wait/>' : `<SubTree ID="T${level + 1}"/>`.repeat(2);
      return `<BehaviorTree ID="T${level}"><Fallback>${body}</Fallback></BehaviorTree>`;
    });
    expect(() => imported(project('<SubTree ID="T0"/>', levels.join('')))).toThrow('100,000 nodes');
    expect(() => imported(project('<Fallback>'.repeat(50_000)))).toThrow('limit of 256 levels');
  });
});

describe('JSON written by hand', () => {
  const file = (tree: string): string =>
    `{ "format": "espalier-tree", "version": 1, "world": "left4sim", "trees": [\n${tree}] }`;

  test('a note stays a comment, without its control characters', () => {
    const text = imported(file(String.raw`{ "call": "Wait", "note": "a\u001B[2J\nLookLeft" }`));
    expect(text).toBe('; a [2J\n; LookLeft\nWait\n');
  });

  test('a mapping of names is refused, and not ignored', () => {
    const names = [['Wait', 'LookLeft']] as const;
    expect(() => imported(file('{ "call": "Wait" }'), { names })).toThrow('cannot be mapped');
  });

  test.each([
    ['{ "call": "Wiat" }', 'Did you mean Wait?'],
    ['{ "call": "Do", "chidren": [] }', 'Did you mean "children"?'],
    ['{ "call": "GoTo", "children": [{ "value": 3 }] }', 'position'],
    ['{ "ref": "Flee" }', 'Flee is not declared'],
    ['{ "call": "Wait) (Wait" }', 'cannot be a name'],
    ['{ "call": "Wait", "hole": true }', 'exactly one of'],
    ['['.repeat(50_000), 'nest past the limit'],
  ])('fault %# is refused with its line', (tree, cause) => {
    expect(() => imported(file(tree))).toThrow(/^theirs:2:\d+: /);
    expect(() => imported(file(tree))).toThrow(cause);
  });
});

describe('pictures', () => {
  const document = parse(`(define Flee (GoTo NearestExit))
(Select
  ; Say "<b>" & \\N.
  (off Flee)
  ?)`);

  test('dot has an edge to each child, and keeps a comment as text', () => {
    const dot = exportTree(document, 'dot');
    const labels = new Map(
      [...dot.matchAll(/^ +(n\d+) \[label="(.*?)"/gm)].map((m) => [m[1], m[2]]),
    );
    const edges = [...dot.matchAll(/(n\d+) -> (n\d+)/g)].map(
      ([, from, to]) => `${labels.get(from)} > ${labels.get(to)}`,
    );
    expect(edges).toEqual(['Select > Flee [off]', 'Select > ?', 'GoTo > NearestExit']);
    expect(dot).toContain(String.raw`"Say \"<b>\" &amp; \\N.\l"`);
  });

  test.each([
    '(world arena) (When (Greater (Ammo Sniper) 0) Wait)',
    '(world "doors.json") (Open Door)',
  ])('svg draws a mark for each type of %s', (text) => {
    const open = { name: 'Open', type: 'action', slots: [{ label: 'it', type: 'door' }] };
    const doors = { types: ['door'], functions: [open, { name: 'Door', type: 'door' }] };
    const svg = exportTree(parse(text, { 'doors.json': JSON.stringify(doors) }), 'svg');
    expect(svg).not.toMatch(/ d="M[\d. -]+"/);
  });

  test('svg is sound XML that shows every node, and keeps a comment as text', () => {
    const { root } = parseXml(exportTree(document, 'svg'));
    expect(root?.name).toBe('svg');
    for (const word of ['Select', 'Flee', 'GoTo', 'NearestExit', 'Say "<b>" &'])
      expect(root?.text).toContain(word);
  });
});
