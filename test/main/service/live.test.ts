import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { createServer, type IncomingMessage, request, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

import { expect, onTestFinished, test, vi } from 'vitest';

import { LINK_LIMITS, type LiveTree, type Orders, passText } from '#core/live/protocol';
import { Games } from '#main/service/live/games';
import { type LinkNews, LiveLink } from '#main/service/live/link';
import { exported, loaded } from '#test/runtime/support';
import { folderWith } from '#test/support/folders';
import { project } from '#test/support/installation';

import { link } from '../../../runtime/link/link';

const TOKEN = 't'.repeat(32);
const REPORT = { id: 'a', file: 'a.bt', fingerprint: '0', agents: [], count: 0 };
const PATIENCE = { timeout: 20_000 };

/** Port 0 has it find a free one. */
const settings = (port = 0): string =>
  join(folderWith({ 'link.json': JSON.stringify({ port, token: TOKEN }) }), 'link.json');

/** A studio whose window has switched the link on. */
async function switchedOn(file = settings()) {
  const studio = new LiveLink(file);
  const window = new AbortController();
  const news: LinkNews[] = [];
  const following = (async () => {
    for await (const each of studio.follow(window.signal)) news.push(each);
  })().catch(() => undefined);
  const switchOff = () => (window.abort(), following);
  onTestFinished(switchOff);
  const greeting = () => news.findLast((each) => 'address' in each)!;
  await vi.waitUntil(greeting, PATIENCE);
  const linkedTree = (): Promise<LiveTree> =>
    vi.waitUntil(() => studio.games.trees.find(({ count }) => count > 0), PATIENCE);
  return { studio, news, greeting, switchOff, linkedTree, address: greeting().address };
}

function game(address: string) {
  const tree = loaded('A');
  const linked = link(tree, address);
  const brain = tree.start({ A: () => 'RUNNING', B: () => 'SUCCESS' });
  const timer = setInterval(() => brain.tick(), 10);
  onTestFinished(() => (clearInterval(timer), linked.close()));
  return brain;
}

async function post(address: string, pass: string, body = '', headers = {}) {
  const url = new URL(`?nonce=${'0'.repeat(32)}&token=${pass}`, address);
  const sent = request(url, { method: 'POST', headers, agent: false }).end(body);
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  return { status: response.statusCode, reply: await text(response) };
}

async function passFor(address: string, token = TOKEN): Promise<string> {
  const { challenge } = JSON.parse((await post(address, '')).reply.split('\n')[1]!) as Orders;
  return createHmac('sha256', token).update(passText(challenge!)).digest('hex');
}

async function otherProgram(answer?: RequestListener): Promise<number> {
  const server = createServer(answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}

test('a game is listed, watched and edited, and finds the studio again after a restart', async () => {
  const file = settings();
  const first = await switchedOn(file);
  const brain = game(first.address);
  const { id } = await first.linkedTree();
  first.studio.games.watched = { tree: id, agent: 1 };
  await vi.waitUntil(() => first.news.some((each) => 'batch' in each), PATIENCE);
  expect(await first.studio.games.send(id, exported('Step'))).toContain('lacks the method Step');
  await first.switchOff();
  await expect(post(first.address, '')).rejects.toThrow('ECONNREFUSED');
  expect(brain.tick()).toBe('RUNNING');

  const second = await switchedOn(file);
  expect(second.address).toBe(first.address);
  expect((await second.linkedTree()).agents).toEqual([{ id: 1, name: 'Agent 1' }]);
  expect(await second.studio.games.send(id, exported('B'))).toBeUndefined();
  expect(brain.tick()).toBe('SUCCESS');
});

test('nothing is written until it is switched on, and then only the user can read the token', async () => {
  const unused = join(folderWith(), 'link.json');
  await new LiveLink(unused).close();
  expect(existsSync(unused)).toBe(false);
  const file = settings();
  await switchedOn(file);
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600);
});

test('it refuses a wrong pass, another host, a large report and a malformed one', async () => {
  const { address, studio } = await switchedOn();
  const [pass, report] = [await passFor(address), JSON.stringify(REPORT)];
  const wrongPass = await passFor(address, 'another');
  const frames = [1, 3].map((turn) => ({ turn, ticks: [], vars: [] }));
  const gappy = { ...REPORT, batch: { agent: 1, fingerprint: '0', member: 0, frames } };
  const replies = await Promise.all([
    post(address, wrongPass, report),
    post(address, TOKEN, report),
    post(address, pass, report, { Host: 'example.test' }),
    post(address, pass, '', { 'Content-Length': LINK_LIMITS.reportBytes + 1 }),
    post(address, pass, '{'),
    post(address, pass, JSON.stringify({ ...REPORT, agents: [{ id: 1, name: 'n'.repeat(81) }] })),
    post(address, pass, JSON.stringify(gappy)),
  ]);
  expect(replies.map(({ status }) => status)).toEqual([403, 403, 403, 413, 400, 400, 400]);
  expect(studio.games.trees).toEqual([]);
  expect((await post(address, pass, report)).status).toBe(200);
});

test('a new token shuts out the old line, and is kept', async () => {
  const file = settings();
  const { address, studio, greeting } = await switchedOn(file);
  await studio.renew();
  await vi.waitUntil(() => greeting().address !== address, PATIENCE);
  const [url, token] = greeting().address.split('#');
  expect([url, readFileSync(file, 'utf8').includes(token!)]).toEqual([address.split('#')[0], true]);
  expect((await post(address, await passFor(address), JSON.stringify(REPORT))).status).toBe(403);
});

test('if its port is taken, it gives another line for now, and says so', async () => {
  const file = settings(await otherProgram());
  const kept = readFileSync(file, 'utf8');
  const { address, greeting } = await switchedOn(file);
  expect(greeting().warning).toContain('is taken');
  expect([address.includes(TOKEN), readFileSync(file, 'utf8')]).toEqual([false, kept]);
});

test('a game tells nothing to, and takes nothing from, a program that lacks the token', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => undefined);
  onTestFinished(() => warn.mockRestore());
  const heard: string[] = [];
  const orders = { version: 1, challenge: 'c', edit: { id: 1, text: exported('B') } };
  const port = await otherProgram((incoming, response) => {
    heard.push(`${incoming.url} ${incoming.headers['content-length']}`);
    response.end(`unsigned\n${JSON.stringify(orders)}`);
  });
  const brain = game(`http://127.0.0.1:${port}/#${TOKEN}`);
  await vi.waitUntil(() => warn.mock.calls.length > 0, PATIENCE);
  expect(warn.mock.calls).toEqual([[expect.stringContaining('has another token')]]);
  expect(heard).toEqual([expect.stringMatching(/^\/\?nonce=\w+&token= 0$/)]);
  expect(brain.tick()).toBe('RUNNING');
});

test('link refuses what is not a tree, or not an address with a token', () => {
  expect(() => link(loaded('A'), TOKEN)).toThrow('takes the address');
  expect(() => link({} as never, '')).toThrow('takes a tree from loadTree');
});

test('a game that falls silent is dropped, its edit is answered for, and it can come back', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const games = new Games(() => undefined);
  games.answer(REPORT);
  const sent = games.send(REPORT.id, '');
  vi.advanceTimersByTime(5000);
  expect([await sent, games.trees]).toEqual(['The game stopped answering.', []]);
  expect(games.answer({ ...REPORT, agents: undefined })?.wantsAgents).toBe(true);
});

test('the built link does not keep Node running while the studio is absent', async () => {
  const { address, switchOff } = await switchedOn();
  await switchOff();
  const script = `import { loadTree } from 'espalier/runtime';
    const tree = loadTree(${exported('A')});
    await import('espalier/runtime/link').then(({ link }) => link(tree, '${address}'));
    console.log(tree.start({ A: () => 'SUCCESS' }).tick());`;
  expect(project({ 'game.mjs': script })('game.mjs')).toBe('SUCCESS\n');
});
