import { resolve } from 'node:path';

import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';
import type { RouterClient } from '@orpc/server';
import { WebSocket } from 'ws';

import type { Router } from '#main/service/service';
import { type RunningProgram, startProgram } from '#test/support/program';

export const BIN = resolve('bin/espalier.js');

/** Starts `serve` in a folder, and calls it as a window would. */
export async function serveIn(
  cwd: string,
  archive: string,
): Promise<{ program: RunningProgram; api: RouterClient<Router> }> {
  const program = startProgram(BIN, ['serve', '--port', '0', '--archive', archive], { cwd });
  const { host, hash, origin } = new URL(await program.url());
  const websocket = new WebSocket(`ws://${host}/service?${hash.slice(1)}`, { origin });
  websocket.on('error', () => {});
  return { program, api: createORPCClient(new RPCLink({ websocket })) };
}
