import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

import { test } from '@playwright/test';

import { openDatabase } from '#main/archive/sqlite';

import { report } from './figures';
import { archiveOfMillions, thesisArchive } from './large-archive';
import { BIN, serveIn } from './served';

test('how long the service leaves the window waiting, among a million individuals', async () => {
  test.setTimeout(1_800_000);
  const [thesis, million] = [await thesisArchive(), await archiveOfMillions(1)];
  const cwd = mkdtempSync(join(tmpdir(), 'espalier-stalls-'));
  copyFileSync(million, join(cwd, 'a.db'));
  const exporting = ['export', 'run:1', '--format', 'run', '--out', 'run.json'];
  execFileSync(process.execPath, [BIN, ...exporting, '--archive', thesis], { cwd });
  const { program, api } = await serveIn(cwd, 'a.db');
  await api.workspace.load();
  const saveDraft = () => api.workspace.save({ key: 'draft', value: String(performance.now()) });

  /** Times a small call again and again for as long as some work takes. */
  async function during(what: string, call: () => Promise<unknown>, work: () => Promise<unknown>) {
    const started = performance.now();
    const working = work().then(() => 'done');
    const waits: number[] = [];
    do {
      const asked = performance.now();
      await call();
      waits.push(performance.now() - asked);
    } while ((await Promise.race([working, delay(10)])) !== 'done');
    report(`${what} (${((performance.now() - started) / 1000).toFixed(1)} s)`, waits);
  }

  try {
    await during('A list, during the check', () => api.runs.list(), saveDraft);
    console.log(`The run's file has ${(statSync(join(cwd, 'run.json')).size / 1e6).toFixed(0)} MB`);
    let imported = 0;
    await during('A save, during an import', saveDraft, async () => {
      await Array.fromAsync(await api.exchange.read({ path: 'run.json' }));
      for await (const event of await api.exchange.importRun({ path: 'run.json' }))
        if ('run' in event) imported = event.run;
    });
    await during(
      'A list, during a deletion',
      () => api.runs.list(),
      () => api.browsing.delete({ ids: [imported] }),
    );
    const reader = openDatabase(join(cwd, 'a.db'));
    reader.exec('BEGIN; SELECT count(*) FROM runs');
    await during('A save, beside a reader', saveDraft, () => delay(2000));
    reader.close();
  } finally {
    await program.stop();
    rmSync(cwd, { recursive: true, force: true });
  }
});
