import { join } from 'node:path';

import { expect, test } from 'vitest';

import { exportTree } from '#core/formats/exporting';
import { parseTreeFile } from '#core/worlds/registry';
import { parseGame } from '#test/core/formats/csharp-trees';
import { read, readBeside } from '#test/core/formats/support';
import { folderWith } from '#test/support/folders';

import { compileLibrary, compileProgram, dotnet } from '../dotnet';

const KITCHEN = `(world "game.json")
(param minutes 20 0 60)
(var heat number)
(var tray place)
(var dish "pie")
(var count 0)
(Parallel
  A
  (Repeat -1 Jump)
  (KeepRunningUntilFailure
    (Sequence
      (Bake :dish dish :minutes minutes :oven Home :heat heat :tray tray)
      (Script "count += 1; odd := (count & 1) == 1 && dish != 'tart'")
      (LoopInt "1;2" (RandomChoice (RandomSleep 0s 1s) (Set tray Home)))
      (Switch2 dish "tart" AlwaysFailure "pie" (Equal tray Home) (Timeout 1s AlwaysSuccess)))))`;

test("a game can run the manual's snippets, and a tick allocates nothing", () => {
  const manual = read('docs/csharp.md').text;
  const files: Record<string, string> = {
    'Kitchen.cs': exportTree(parseGame(KITCHEN), 'cs', 'Kitchen.cs'),
  };
  for (const [, tree = '', out = ''] of manual.matchAll(/export (\S+) --format cs --out (\S+)/g))
    files[out] = exportTree(parseTreeFile(read(tree), readBeside), 'cs', out);
  for (const { index, 1: code } of manual.matchAll(/```csharp\n(.*?)```/gs))
    files[`Snippet${index}.cs`] = `#nullable disable\n#pragma warning disable CS1591\n${code}`;
  const folder = folderWith(files);
  const sources = Object.keys(files).map((name) => join(folder, name));
  const library = compileLibrary(folder, [...sources, 'test/peers/csharp/Engines.cs']);
  const printed = dotnet([compileProgram(library, ['test/peers/csharp/Game.cs'])]);
  expect(printed.trim().split(/\r?\n/)).toEqual([
    'guard: 0 bytes, alarm True, heading for 9',
    'sentry: 0 bytes, has fired True',
    'cook: 0 bytes, heat 21, tray 4',
    'changed: heat 31, dish cake',
    'halts from within: 1',
    'an earlier time: ArgumentOutOfRangeException',
    'a tick from within: InvalidOperationException',
  ]);
});

test("trees that are named after C#'s types, or ours, compile together", () => {
  const tree = parseGame('(world "game.json") (SubTree (Repeat 2 (Walk Home)))');
  const names = ['System', 'Math', 'Status', 'Sub', 'Espalier', 'class', 'Node'];
  const folder = folderWith(
    Object.fromEntries(names.map((name) => [`${name}.cs`, exportTree(tree, 'cs', name)])),
  );
  const sources = names.map((name) => join(folder, `${name}.cs`));
  expect(() => compileLibrary(folder, sources)).not.toThrow();
});
