import { expect, test } from 'vitest';

import { episodeSeed } from '#core/analysis/episodes';
import { expectSameLedgers, ledgerFolder, TABLED_TREES } from '#test/support/ledger-world';
import { serveWorld } from '#test/support/own-service';
import { edit, logRequests, TAKING_TABLES } from '#test/support/own-world';

const [PATROL] = TABLED_TREES as [string];

/** The same change to the ledger's world, as a program and as a module. */
function changed(from: string, to: string) {
  const [program, module] = [ledgerFolder(TAKING_TABLES), ledgerFolder()].map((folder) => {
    edit(folder, 'forage.mjs', from, to);
    return serveWorld(folder);
  });
  return { program: program!, module: module! };
}

test('a program that plays tables gets just the calls that a module does, in their order', async () => {
  await expectSameLedgers(
    serveWorld(ledgerFolder(TAKING_TABLES)),
    serveWorld(ledgerFolder()),
    24,
    30,
  );
});

test('trees with timers, thresholds and teams are played with no message for a turn', async () => {
  const folder = ledgerFolder(TAKING_TABLES);
  const requests = logRequests(folder);
  const world = serveWorld(folder);
  await world.open();
  for (const tree of TABLED_TREES) {
    const before = requests().length;
    await world.test(tree, { episodes: 20 });
    const keys = requests().slice(before).join(' ');
    expect(keys, tree).toContain('play');
    expect(keys, tree).not.toMatch(/act|calls/);
  }
});

test('readings that change the world are called as in a module, with the table or without', async () => {
  // The vocabulary does not allow for a missing level, so the first one ends the use of the table.
  const level = 'Level: () => (change(13), state % 50 ? state % 4 : null)';
  const { program, module } = changed('Level: () => state % 4', level);
  const episodes = 60;
  expect(await program.test(PATROL, { episodes })).toEqual(await module.test(PATROL, { episodes }));
});

test('an answer of the wrong type is reported as it would be without a table', async () => {
  const { program } = changed('Level: () => state % 4', "Level: () => (turn === 2 ? 'high' : 2)");
  await expect(program.test(PATROL)).rejects.toThrow(
    /Level returned 'high', but must return a number.*turn 3/,
  );
});

test('a crash in a table is traced to its seed and turn', async () => {
  const seed = episodeSeed(1, 0);
  const { program } = changed(
    'endTurn: () => (',
    `endTurn: () => (seed === ${seed} && turn === 3 && process.exit(3), `,
  );
  await expect(program.test(PATROL, { episodes: 1 })).rejects.toThrow(`seed ${seed}, turn 4)`);
});
