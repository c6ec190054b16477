import { once } from 'node:events';
import { rmSync, symlinkSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import { join } from 'node:path';

import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';
import type { RouterClient } from '@orpc/server';
import { expect, onTestFinished, test } from 'vitest';
import { type ClientOptions, WebSocket } from 'ws';

import type { Router } from '#main/service/service';
import { folderWith } from '#test/support/folders';
import { install, STAND_IN_PAGE } from '#test/support/installation';

async function served(...args: string[]) {
  const outer = folderWith({ 'work/a.bt': 'Wait', 'private.bt': 'Wait' });
  const folder = join(outer, 'work');
  const installation = install();
  const program = installation.start(folder, ['serve', '--port', '0', ...args]);
  const url = new URL(await program.url());

  function socket(query = url.hash.slice(1), options: ClientOptions = { origin: url.origin }) {
    const opened = new WebSocket(`ws://${url.host}/service?${query}`, options);
    onTestFinished(() => opened.on('error', () => {}).terminate());
    return opened;
  }
  async function request(path: string, host = url.host): Promise<IncomingMessage> {
    const sent = get({ host: url.hostname, port: url.port, path, headers: { host } });
    const [response] = await once(sent, 'response');
    return response.resume();
  }
  return { folder, installation, program, url, socket, request };
}

function clientOf(websocket: WebSocket): RouterClient<Router> {
  return createORPCClient(new RPCLink({ websocket }));
}

test('the printed address gives the page and the service, within the folder', async () => {
  const { url, folder, socket } = await served();
  expect(url.hostname).toBe('127.0.0.1');
  const page = await fetch(url);
  expect(await page.text()).toBe(STAND_IN_PAGE);
  expect(page.headers.get('content-security-policy')).toMatch(
    /default-src 'none'; script-src 'self' 'wasm-unsafe-eval';/,
  );

  const { app, documents } = clientOf(socket());
  expect(await app.info()).toMatchObject({ desktop: false, folder, workers: 1 });
  expect(await documents.read({ path: 'a.bt', kind: 'tree' })).toMatchObject({ text: 'Wait' });
  await expect(documents.read({ path: '../private.bt', kind: 'tree' })).rejects.toThrow('outside');
  symlinkSync(join(folder, '..'), join(folder, 'door'), 'junction');
  await expect(documents.read({ path: 'door/private.bt', kind: 'tree' })).rejects.toThrow(
    'outside',
  );
});

test("a socket without this launch's token is closed unanswered", async () => {
  const [{ socket }, other] = await Promise.all([served(), served()]);
  for (const query of ['', 'token=', 'token=guess', other.url.hash.slice(1)]) {
    const refused = socket(query);
    const closed = once(refused, 'close');
    await expect(clientOf(refused).app.info()).rejects.toThrow();
    expect((await closed)[0]).toBe(4401);
  }
});

test('a wrong Origin or Host is refused even with the token', async () => {
  const { url, socket, request } = await served();
  const foreign = `studio.invalid:${url.port}`;
  for (const options of [
    {},
    { origin: 'null' },
    { origin: `http://${foreign}` },
    { origin: 'http://127.0.0.1:1' },
    { origin: `http://${foreign}`, headers: { host: foreign } },
  ]) {
    await expect(once(socket(undefined, options), 'open')).rejects.toThrow('403');
  }
  expect((await request('/', foreign)).statusCode).toBe(403);
  expect((await request('/', `localhost:${url.port}`)).statusCode).toBe(200);
});

test('nothing but the built page is served over HTTP', async () => {
  const { request } = await served();
  for (const path of ['/a.bt', '/../main/cli.js', '/%2e%2e/main/cli.js', '/%', '/%00']) {
    expect((await request(path)).statusCode, path).toBe(404);
  }
});

test('an oversized or senseless message costs only its own connection', async () => {
  const { socket } = await served();
  const greedy = socket();
  await once(greedy, 'open');
  greedy.send('nonsense');
  greedy.send(Buffer.alloc(32_000_001));
  expect((await once(greedy, 'close'))[0]).toBe(1009);
  expect(await clientOf(socket()).app.info()).toMatchObject({ desktop: false });
});

test('a restart goes back to the port of a page that was left open, which holds its drafts', async () => {
  const { installation, folder, program, url, socket } = await served();
  const restart = () => installation.start(folder, ['serve', '--port', '0']);
  await clientOf(socket()).app.info();
  await program.stop('SIGKILL');
  expect(new URL(await restart().url()).port).toBe(url.port);
  expect(new URL(await restart().url()).port).not.toBe(url.port);
});

test('a busy port is reported in a sentence', async () => {
  const { installation, folder, url } = await served();
  const second = installation.start(folder, ['serve', '--port', url.port]);
  expect(await second.exited).toBe(1);
  expect(second.output.stderr).toContain(`Port ${url.port} is already in use.`);
});

test('a missing build is reported in a sentence', async () => {
  const installation = install();
  rmSync(join(installation.root, 'out/renderer'), { recursive: true });
  const program = installation.start(folderWith(), ['serve', '--port', '0']);
  expect(await program.exited).toBe(1);
  expect(program.output.stderr).toContain('Run "npm run build"');
});

test.skipIf(process.platform === 'win32').each([
  ['SIGINT', 130],
  ['SIGTERM', 0],
] as const)('%s ends it with code %i while a page is connected', async (signal, code) => {
  const { program, socket, url } = await served();
  await clientOf(socket()).app.info();
  expect(await program.stop(signal)).toBe(code);
  expect(program.output.stdout).toBe(`${url.href}\n`);
});
