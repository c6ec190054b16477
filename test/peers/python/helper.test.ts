import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { expect, test, vi } from 'vitest';

import { episodeSeed } from '#core/analysis/episodes';
import { BIN } from '#test/main/cli/support';
import { writeFiles } from '#test/support/folders';
import { isRunning, serveWorld } from '#test/support/own-service';
import { edit, forageFolder } from '#test/support/own-world';
import { startProgram } from '#test/support/program';

import { pythonFolder } from './forage';

const SEED = episodeSeed(1, 17);
const NOW = `self.world.seed == ${SEED} and self.world.turn == 2`;
const THEN = `\\(seed ${SEED}, turn 3\\)`;
const STEP = 'self.stored -= 1';
const ENERGY = 'def Energy(self):\n        return self.stored';

test('Python gives every tree and team the episodes and the drawings that the same module does', async () => {
  const folder = pythonFolder();
  const before = readdirSync(folder);
  const [module, python] = [serveWorld(forageFolder()), serveWorld(folder, 2)];
  for (const tree of [
    'greedy.bt',
    'lazy.bt',
    'walker.bt',
    '(Select Eat Move) (Do Move Move Eat)',
  ]) {
    const choices = { episodes: 100, settings: { cells: 20 }, turns: 28 };
    expect(await python.test(tree, choices), tree).toEqual(await module.test(tree, choices));
    const { shapes, frames, readings, row } = (await module.record(tree, { seed: SEED })).recording;
    expect((await python.record(tree, { seed: SEED })).recording).toMatchObject({
      shapes,
      frames,
      readings,
      row,
    });
  }
  expect(readdirSync(folder)).toEqual(before);
});

test.each([
  ['raises', STEP, `1 / (not (${NOW}))`, `ZeroDivisionError: .*${THEN}`],
  [
    'raises within a library',
    STEP,
    `${NOW} and __import__("json").loads("{")`,
    `JSONDecodeError: .*${THEN}`,
  ],
  ['exits', STEP, `${NOW} and __import__("sys").exit(2)`, `SystemExit: 2 ${THEN}`],
  ['crashes', STEP, `${NOW} and __import__("ctypes").string_at(0)`, `SIGSEGV\\. ${THEN}`],
  ['loops for ever', STEP, `while ${NOW}: pass`, `stopped after 2 s .*${THEN}`],
  ['has an async action', 'def move(', 'async def move(', 'Move is async'],
  ['has a syntax error', STEP, 'def (', 'SyntaxError'],
  [
    'imports what is not there',
    'import espalier',
    'import espalier, no_such',
    "No module named 'no_such'",
  ],
  [
    'gives a wrong type',
    ENERGY,
    `${ENERGY} if not (${NOW}) else "full"`,
    `Energy returned 'full'.*${THEN}`,
  ],
  [
    'gives a NaN fitness',
    'def result(self):',
    'def result(self):\n        self.eaten = float("nan")',
    'result gave NaN as fitness',
  ],
])('a simulator that %s is reported by its line', async (_what, old, faulty, message) => {
  const folder = pythonFolder({ timeout: 2 });
  const line = edit(folder, 'forage.py', old!, faulty!);
  await expect(serveWorld(folder).test('(When (Greater Energy -99) Move)')).rejects.toThrow(
    new RegExp(`forage\\.py:${line}: [^]*${message}`),
  );
});

test('a missing method is named in both spellings, at its class', async () => {
  const folder = pythonFolder();
  edit(folder, 'forage.py', 'def next_bush', 'def other');
  await expect(serveWorld(folder).test('lazy.bt')).rejects.toThrow(
    'forage.py:9: The agent has no method called NextBush or next_bush.',
  );
});

test('prints, before and during an episode, do no harm and show in its replay', async () => {
  const folder = pythonFolder();
  edit(
    folder,
    'forage.py',
    'import espalier',
    'print("loading", flush=True)\nimport espalier, os\nos.write(1, b"native\\n")',
  );
  edit(folder, 'forage.py', STEP, 'print("at", self.at, flush=True)');
  const { recording } = await serveWorld(folder).record('Move', { turns: 2 });
  expect(recording.printed.filter(({ turn }) => turn > 0)).toEqual([
    { turn: 1, text: 'at 1' },
    { turn: 2, text: 'at 2' },
  ]);
});

test('NumPy values are numbers and conditions, and saving an imported file reloads it', async () => {
  const folder = pythonFolder();
  writeFiles(folder, {
    'rules/__init__.py': '',
    'rules/bonus.py': 'import numpy\nBONUS = numpy.float32(3)\nYES = numpy.bool_(True)\n',
  });
  edit(folder, 'forage.py', 'import espalier', 'import espalier\nfrom rules import bonus');
  edit(folder, 'forage.py', 'self.eaten - self.turn / 100', 'bonus.BONUS');
  edit(folder, 'forage.py', 'self.bushes[self.at].food > 0', 'bonus.YES');
  const world = serveWorld(folder);
  expect((await world.test('(When FoodHere Move)')).summary.fitness).toBe(3);
  edit(folder, 'rules/bonus.py', '(3)', '(4)');
  expect((await world.test('(When FoodHere Move)')).summary.fitness).toBe(4);
});

test('a simulator that seeds the global generator is played one episode at a time', async () => {
  const folder = pythonFolder();
  edit(folder, 'forage.py', 'import espalier', 'import espalier, random');
  edit(folder, 'forage.py', 'self.seed, self.length', 'random.seed(seed); self.seed, self.length');
  edit(folder, 'forage.py', 'self.eaten - self.turn / 100', 'random.random()');
  const world = serveWorld(folder);
  expect((await world.open()).version!.survey).toMatchObject({ isSerial: true, warnings: [] });
  const [few, many] = [await world.test('Move', { episodes: 3 }), await world.test('Move')];
  expect(many.episodes.slice(0, 3)).toEqual(few.episodes);
});

test.each(['SIGINT', 'SIGKILL'] as const)(
  'a simulator that is stuck ends when Espalier gets %s',
  async (signal) => {
    const folder = pythonFolder({ timeout: 600 });
    edit(
      folder,
      'forage.py',
      STEP,
      `while ${NOW}: __import__("os").path.exists("pid") or print(__import__("os").getpid(), file=open("pid", "w"), flush=True)`,
    );
    writeFiles(folder, { 'move.bt': '(world "world.json") Move' });
    const program = startProgram(BIN, ['eval', 'move.bt', '--trust'], { cwd: folder });
    const pid = await vi.waitFor(
      () => JSON.parse(readFileSync(join(folder, 'pid'), 'utf8')),
      60_000,
    );
    expect(isRunning(pid)).toBe(true);
    await program.stop(signal);
    await vi.waitFor(() => expect(isRunning(pid)).toBe(false), 10_000);
  },
);
