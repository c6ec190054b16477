import { expect, test } from 'vitest';

import { exportTree } from '#core/formats/exporting';
import { formatOf } from '#core/formats/importing';
import { parseTreeFile } from '#core/worlds/registry';

import { AWKWARD_TREE, parseGame } from './csharp-trees';
import { read, readBeside } from './support';

/* What needs no compiler. `test/peers/csharp/` compiles the export, and plays it beside our engine. */

const exported = (text: string): string =>
  exportTree(parseGame(`(world "game.json")\n${text}`), 'cs');
const flat = (code: string): string => code.replaceAll(/\s+/g, ' ').replaceAll('( ', '(');

test('the tree reads as it was written, with its names and its defines', () => {
  const code = flat(exportTree(parseTreeFile(read('examples/guard.bt'), readBeside), 'cs'));
  expect(code).toContain('// A guard that patrols, chases, and searches');
  expect(code).toContain(
    '// Shoot Cooldown(2, Attack(AgentLocation(NearestEnemyInAttackRange()))),',
  );
  expect(code).toContain('private Node Visit(Expr post) => Sequence(Reach(post), LookAround());');
  expect(code).toContain('public sealed class GuardTree<TPosition, TAgent>');
});

test('the interface has what the tree calls, with ports in the order of the vocabulary', () => {
  const code = exported('(Sequence (Bake :dish Mood) (Hit Rival) (off Jump))');
  const [, members = ''] = /interface IAAgent<TPlace, TFoe>\n(.*?)\n {4}\}/s.exec(code) ?? [];
  expect(members.match(/(?<=^ {8})\w.*/gm)).toEqual([
    'Status Bake(bool isStarting, double? minutes, string dish, Maybe<TPlace> oven, Maybe<TPlace> tray, Output<double?> heatPort, Output<Maybe<TPlace>> trayPort);',
    'void HaltBake() { }',
    'void Hit(TFoe whom);',
    'bool CanHit(TFoe whom) => true;',
    'string Mood();',
    'Maybe<TFoe> Rival();',
  ]);
});

test('only the parts that a tree uses go in, whatever its texts and comments mention', () => {
  const parts = ['class Node', 'Node Parallel(', 'Value Store(', 'class Output', 'Numerics'];
  const partsIn = (text: string) => parts.filter((part) => exported(text).includes(part));
  expect(partsIn('; Parallel Store\n(Say "Parallel")')).toEqual([]);
  expect(partsIn('(Parallel A (Script "x := 1"))')).toEqual(parts.slice(0, 3));
});

test('a define has a method for each blackboard that it reads', () => {
  const code = exported('(var x 0) (define Tell (Say x)) (Sequence Tell Tell (SubTree Tell))');
  expect(flat(code)).toContain('Sequence(Tell(), Tell(), SubTree(Tell_2()))');
  expect(flat(code)).toContain('Tell_2() => Say(x_2);');
});

test('a SubTree that is an argument has its own vars in each place where it runs', () => {
  const twice = '(define (Twice (what task)) (Sequence what what))';
  const code = exported(
    `(var x 0) ${twice} (define Tell (SubTree (Say x))) (Twice (Inverter Tell))`,
  );
  expect(code.match(/Say\(x\w*\)/g)?.toSorted()).toEqual(['Say(x_2)', 'Say(x_3)']);
});

test.each([
  ['out/night-watch.cs', 'NightWatch'],
  ['GuardTree.cs', 'Guard'],
  ['SubTree.cs', 'Sub_'],
  ['Tree.cs', 'Tree'],
  ['3 "}.cs', 'N3'],
  ['страж.cs', 'Страж'],
  ['?.cs', 'Unnamed'],
])('saved as %s, its types are named after %s', (file, name) => {
  const code = exportTree(parseGame('Wait'), 'cs', file);
  expect(code).toContain(`namespace Espalier.${name}\n`);
  expect(code).toContain(`public ${name}Tree(I${name}Agent agent`);
});

test('texts and comments cannot leave their quotes or their lines', () => {
  const code = exportTree(parseGame(AWKWARD_TREE), 'cs');
  expect(code.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/u);
  expect(code.match(/^\s*#.*/gm)?.map((line) => line.trim())).toEqual(['#nullable disable']);
  expect(code).toContain(String.raw`"*/ </summary> & \\ {x} \u0085#error a\u2028#error b`);
  expect(code).toContain('/// */ &lt;/summary&gt; &amp;');
  expect(code).toContain('void Class(double @for, double args_2, double for_2, double unnamed);');
});

test('an import of it says that it is only an export', () => {
  expect(() => formatOf({ file: 'A.cs', text: exported('A') })).toThrow('A.cs is C#, which');
});

test.each([
  ['a hole', '(Sequence A\n?)', /^a\.bt:3:1: /],
  ['no tree', '(var x 0)', /^a\.bt holds no tree/],
  ['too many nodes', `(Sequence\n${'P\n'.repeat(20_000)})`, /^a\.bt:20002:1: .* too large for C#/],
  [
    'scripts that are too long',
    `(var x 0) (Sequence\n${`(Script "${'x;'.repeat(4500)}")\n`.repeat(5)})`,
    /^a\.bt:7:9: .* too large for C#/,
  ],
  [
    'too long a chain of defines',
    `(define d0 A)\n${Array.from({ length: 5000 }, (_, at) => `(define d${at + 1} d${at})\n`).join('')}d5000`,
    /^a\.bt:4403:\d+: This nests too deeply for C#/,
  ],
])('a file with %s is refused', (_, text, message) => {
  expect(() => exported(text)).toThrow(message);
});
