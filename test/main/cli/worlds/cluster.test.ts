import { join } from 'node:path';

import { expect, onTestFinished, test } from 'vitest';

import { HAS_REDIS, TestCluster, untilSaid } from '#test/support/cluster';
import { writeFiles } from '#test/support/folders';
import { edit, forageFiles, forageFolder } from '#test/support/own-world';
import { startProgram } from '#test/support/program';

import { BIN, folder, json } from '../support';

test.skipIf(!HAS_REDIS)(
  "a run in a user's world plays on the workers whose own copy is the same, as it does on threads",
  async () => {
    const cluster = await TestCluster.start();
    onTestFinished(() => cluster.close());
    writeFiles(folder(), forageFiles());
    const serving = (copy: string) => ({ more: ['--world', join(copy, 'world.json'), '--trust'] });
    const altered = forageFolder();
    edit(altered, 'forage.mjs', 'fitness: eaten', 'fitness: 100 + eaten');
    await cluster.startWorker({ name: 'altered', ...serving(altered) });

    const line =
      'evolve --world world.json --population 24 --generations 3 --episodes 20 --search finalEpisodes=8 --trust';
    const run = startProgram(
      BIN,
      `${line} --archive cluster.db --json --redis ${cluster.url}`.split(' '),
      { cwd: folder() },
    );
    onTestFinished(async () => {
      await run.stop();
    });
    await untilSaid(run, /Worker altered is refused .* its files differ/);
    await cluster.startWorker(serving(forageFolder()));
    expect(await run.exited).toBe(0);
    expect(JSON.parse(run.output.stdout)).toEqual(json(line));
  },
);
