import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { onTestFinished } from 'vitest';

import type { OwnRecording } from '#core/worlds/own/recording';
import { inFormat } from '#core/worlds/recording';
import { parseProgram, worldFrom } from '#core/worlds/registry';
import { trustForNow } from '#main/worlds/trust';

import { openService } from './service';

/** A service in a trusted folder, with the requests that a window would make of its `world.json`. */
export function serveWorld(folder: string, workers = 1) {
  const { api, service } = openService({ folder, workers });
  onTestFinished(trustForNow(folder));
  const open = async () => worldFrom(await api.worlds.open({ file: 'world.json' }));
  const request = async (
    tree: string,
    {
      episodes = 40,
      seed = 1,
      settings = {},
      ranges = {},
      turns = undefined as number | undefined,
    } = {},
  ) => {
    const world = await open();
    const scenario = world.parseScenario({
      file: 'test',
      text: JSON.stringify({ settings, ranges, turns }),
    });
    const text = tree.endsWith('.bt')
      ? readFileSync(join(folder, tree), 'utf8')
      : `(world "world.json") ${tree}`;
    return { program: text, scenario: scenario.json, episodes, seed };
  };
  return {
    api,
    service,
    open,
    request,
    test: async (...given: Parameters<typeof request>) =>
      api.evaluation.test(await request(...given)),
    async record(...given: Parameters<typeof request>) {
      const asked = await request(...given);
      return {
        recording: inFormat<OwnRecording>('own', await api.evaluation.record(asked)),
        program: parseProgram(asked.program, await open()),
      };
    },
  };
}

/** One that has ended, and only waits to be collected, is not. */
export function isRunning(pid: number): boolean {
  try {
    return (
      process.kill(pid, 0) &&
      !(process.platform === 'linux' && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8')))
    );
  } catch {
    return false;
  }
}
