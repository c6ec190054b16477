import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { expect, test, vi } from 'vitest';

import { episodeSeed } from '#core/analysis/episodes';
import { isRunning, serveWorld } from '#test/support/own-service';
import { edit, forageFolder } from '#test/support/own-world';

const SEED = episodeSeed(1, 17);
const NOW = `seed === ${SEED} && turn === 2`;
const THEN = `\\(seed ${SEED}, turn 3\\)`;
const QUICK = { simulator: { timeout: 1 } };

test.each([
  [
    'throws',
    'Move() {',
    `Move() { if (${NOW}) throw new RangeError('off the edge');`,
    `RangeError: off the edge ${THEN}`,
  ],
  [
    'reads a property of nothing',
    'Energy() {',
    `Energy() { if (${NOW}) this.no.such;`,
    `TypeError: Cannot read .*${THEN}`,
  ],
  [
    'gives a wrong type',
    'Energy() {',
    `Energy() { if (${NOW}) return 'full';`,
    `Energy returned 'full', but must return a number.*${THEN}`,
  ],
  [
    'gives a NaN fitness',
    'fitness: eaten',
    `fitness: seed === ${SEED} ? NaN : eaten`,
    `result gave NaN as fitness, .*seed ${SEED}`,
  ],
  [
    'ends a turn with a promise',
    'endTurn() {',
    `endTurn() { if (${NOW}) return Promise.resolve();`,
    `endTurn returned a promise.*${THEN}`,
  ],
  ['loops for ever', 'Move() {', `Move() { while (${NOW});`, `stopped after 1 s .*${THEN}`],
  ['has an async action', 'Move() {', 'async Move() {', 'Move is async'],
  ['has a syntax error', 'Move() {', 'Move() { let (', 'SyntaxError: '],
  [
    'throws as it loads',
    'export default',
    'nothing(); export default',
    'ReferenceError: nothing is not defined$',
  ],
  [
    'imports what is not there',
    'export default',
    "import './gone.mjs'; export default",
    "Cannot find module './gone.mjs'",
  ],
])(
  'a module that %s is reported by its line, and plays once it is mended',
  async (_what, old, faulty, message) => {
    const folder = forageFolder('module', QUICK);
    const world = serveWorld(folder, 2);
    const line = edit(folder, 'forage.mjs', old, faulty);
    const tree = '(When (Greater Energy -99) Move)';
    await expect(world.test(tree)).rejects.toThrow(
      new RegExp(`forage\\.mjs:${line}: .*${message}`),
    );
    edit(folder, 'forage.mjs', faulty, old);
    expect((await world.test(tree)).summary.episodes).toBe(40);
  },
);

test.each([
  [
    'module',
    'Move() {',
    'Stroll() {',
    /forage\.mjs: The agent lacks the method Move, .*\(seed \d+, before the first turn\)/,
  ],
  [
    'module',
    'export default',
    'export',
    /forage\.mjs: The module must export a function as its default/,
  ],
  [
    'module',
    'Move() {',
    `Move() { if (${NOW}) process.exit(3);`,
    new RegExp(`forage\\.mjs: .*with code 3\\. ${THEN}`),
  ],
  [
    'program',
    'Move() {',
    `Move() { if (${NOW}) process.kill(process.pid, 'SIGKILL');`,
    new RegExp(`program\\.mjs: .*SIGKILL\\. ${THEN}`),
  ],
  [
    'program',
    'Move() {',
    `Move() { if (${NOW}) throw new Error('off the edge');`,
    new RegExp(`with code 1\\. ${THEN}[^]*off the edge`),
  ],
  [
    'program',
    'Move() {',
    `Move() { if (${NOW}) console.log('here');`,
    new RegExp(`wrote "here", which is not a JSON object.*${THEN}`),
  ],
  ['program', 'Move() {', `Move() { while (${NOW});`, new RegExp(`stopped after 1 s .*${THEN}`)],
] as const)('a %s with %s changed to %s says so', async (kind, old, faulty, message) => {
  const folder = forageFolder(kind, QUICK);
  edit(folder, 'forage.mjs', old, faulty);
  await expect(serveWorld(folder).test('Move')).rejects.toThrow(message);
});

test('a missing interpreter or module is named', async () => {
  const gone = (kind, simulator) => serveWorld(forageFolder(kind, { simulator })).open();
  await expect(gone('program', { command: ['no-such-python', 'a.py'] })).rejects.toThrow(
    'world.json: Cannot start no-such-python: there is no such program',
  );
  await expect(gone('module', { module: 'gone.mjs' })).rejects.toThrow(
    'world.json: The simulator gone.mjs does not exist.',
  );
});

test('a replay shows the turns before an error, and what was printed', async () => {
  const folder = forageFolder();
  const line = edit(
    folder,
    'forage.mjs',
    'Move() {',
    `Move() { console.log('at', at); if (${NOW}) throw new Error('no');`,
  );
  const { recording } = await serveWorld(folder).record('Move', { seed: SEED });
  expect(recording).toMatchObject({
    lastTurn: 2,
    row: null,
    failure: expect.stringContaining(`forage.mjs:${line}: Error: no`),
  });
  expect(recording.printed).toEqual([0, 1, 2].map((at) => ({ turn: at + 1, text: `at ${at}` })));
});

test.each(['module', 'program'] as const)(
  'closing leaves no process of a %s that is stuck, nor any that it started',
  async (kind) => {
    const folder = forageFolder(kind);
    const pids = join(folder, 'pids');
    edit(
      folder,
      'forage.mjs',
      'export default',
      "import { spawn } from 'node:child_process'; import { writeFileSync } from 'node:fs';\nexport default",
    );
    const spawning = `spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { stdio: 'ignore' }).pid`;
    edit(
      folder,
      'forage.mjs',
      'Move() {',
      `Move() { if (${NOW}) { writeFileSync(${JSON.stringify(pids)}, [${spawning}, process.pid].join()); for (;;); }`,
    );
    const world = serveWorld(folder);
    const testing = world.test('Move').catch((error) => error);
    const started = await vi.waitFor(
      () => JSON.parse(`[${readFileSync(pids, 'utf8') || '?'}]`) as number[],
      30_000,
    );
    await world.service.close();
    expect(await testing).toMatchObject({ message: 'Espalier is closing.' });
    await vi.waitFor(
      () => expect(started.filter((pid) => pid !== process.pid && isRunning(pid))).toEqual([]),
      10_000,
    );
  },
);
