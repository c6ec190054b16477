import { resolve } from 'node:path';

import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';
import type { RouterClient } from '@orpc/server';
import type { Page } from '@playwright/test';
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
  return { program, api: clientOf(await program.url()) };
}

/** Calls the service that a page shows, on a connection of its own. */
export async function clientFor(page: Page): Promise<RouterClient<Router>> {
  const token = await page.evaluate(() => localStorage.getItem('espalier.token'));
  return clientOf(`${new URL(page.url()).origin}/#token=${token}`);
}

function clientOf(address: string): RouterClient<Router> {
  const { host, hash, origin } = new URL(address);
  const websocket = new WebSocket(`ws://${host}/service?${hash.slice(1)}`, { origin });
  websocket.on('error', () => {});
  return createORPCClient(new RPCLink({ websocket }));
}
