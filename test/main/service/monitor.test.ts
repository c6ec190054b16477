import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { expect, onTestFinished, test, vi } from 'vitest';

import { messageOf } from '#core/errors';
import { parseAddress } from '#core/monitor/address';
import { record, UNARMED } from '#core/monitor/news';
import { TreeRecorder } from '#core/monitor/recording';
import { runningTreeOf } from '#core/monitor/running-tree';
import { stateAt } from '#core/tracing/lane';
import { varText } from '#core/tracing/trace';
import { COOK, SMOKE_AT_SECOND_LOOK, WINDOW_OPEN } from '#test/support/btcpp-log';
import { folderWith } from '#test/support/folders';
import { StandInPublisher } from '#test/support/publisher';
import { openService } from '#test/support/service';

const soon = <Value>(get: () => Value) => expect.poll(get, { interval: 10, timeout: 10_000 });

async function startPublisher(xml = COOK, port?: number) {
  const publisher = await StandInPublisher.start(xml, port);
  onTestFinished(() => publisher.stop());
  return publisher;
}

/** Follows a program as a window does. */
async function watch({ address }: { address: string }, { api, service } = openService()) {
  const session = { id: crypto.randomUUID() };
  const leaving = new AbortController();
  const seen = { control: UNARMED, waiting: '', warning: '', failure: '', connections: 0 };
  const page = { isFrozen: false };
  let recorder: TreeRecorder | undefined;
  const follow = async () => {
    for await (const news of await api.monitor.follow({ ...session, address }, leaving)) {
      if ('observations' in news) {
        for (const each of news.observations) record(recorder!, each);
        if (!page.isFrozen) api.monitor.acknowledge(session).catch(() => undefined);
      } else if (!('connected' in news)) Object.assign(seen, news);
      else {
        if (news.connected !== 'again')
          recorder = new TreeRecorder(runningTreeOf(news.connected.xml));
        seen.connections++;
      }
    }
  };
  follow().catch((error: unknown) => (seen.failure = messageOf(error)));
  const recording = () => recorder!.recording();
  await soon(() => seen.waiting || recorder?.recording().lastTurn).toBeTruthy();
  return {
    api,
    service,
    session,
    seen,
    page,
    recording,
    leave: () => leaving.abort(),
    gaps: () => recording().gaps.map(({ cause }) => cause),
    running: () => {
      const { tree, lanes, lastTurn } = recording();
      const isRunning = (index: number) =>
        stateAt({ changes: lanes[index]! }, lastTurn) === 'running';
      return tree.nodes.filter(({ index }) => isRunning(index)).map(({ uid }) => uid);
    },
    vars: () =>
      Object.fromEntries(
        recording().vars.map(({ name, values }) => [name, varText(values.at(-1)!)]),
      ),
  };
}

/** The program waits at a breakpoint on node 10, and node 4 has a substitute. */
async function paused() {
  const publisher = await startPublisher();
  const watcher = await watch(publisher);
  const { api, session, seen } = watcher;
  await api.monitor.arm(session);
  await api.monitor.setHooks({ ...session, uids: [10], kind: 'breakpoint' });
  await api.monitor.setHooks({ ...session, uids: [4], kind: 'failure' });
  const released = publisher.reach(10);
  await soon(() => seen.control.pausedAt).toBe(10);
  return { ...watcher, publisher, released };
}

test('watching shows statuses and blackboards, sets no hook, and stops its recording as it leaves', async () => {
  const publisher = await startPublisher();
  publisher.play(SMOKE_AT_SECOND_LOOK);
  publisher.blackboards = {
    Cook: { dish: 'soup', count: 2n ** 60n, pose: { x: 1.5 }, odd: null, far: Infinity },
    'Air::7': { width: 0.5 },
  };
  publisher.blackboards.ROOT = publisher.blackboards.Cook;
  const { running, vars, recording, gaps, leave, api, session } = await watch(publisher);
  expect(running()).toEqual([1, 7, 8, 10]);
  expect(vars()).toEqual({
    dish: '"soup"',
    count: '1152921504606846976',
    pose: '{"x":1.5}',
    odd: 'no value',
    far: 'Infinity',
    'width in Air::7': '0.5',
  });

  publisher.play(WINDOW_OPEN);
  publisher.blackboards = { Cook: { dish: 'stew' }, ROOT: { shift: 2 } };
  await soon(vars).toMatchObject({ dish: '"stew"', pose: 'missing', '@shift': '2' });
  expect({ running: running(), gaps: gaps() }).toEqual({ running: [], gaps: [] });
  expect(recording().totals.filter(({ successes }) => successes > 0)).toHaveLength(4);

  await expect(api.monitor.setHooks({ ...session, uids: [4], kind: 'success' })).rejects.toThrow(
    'Arm the monitor first',
  );
  leave();
  await soon(() => publisher.isRecording).toBe(false);
  expect(publisher.requests).toMatch(/^DTr[StB]+r$/);
});

test.each<[string, (publisher: StandInPublisher) => void]>([
  ['overflow', (publisher) => publisher.play(`${'11F 11I '.repeat(600)}11R`)],
  ['go to another client', (publisher) => [publisher.play('11R'), publisher.drain()]],
])('when transitions %s, it says so and finds the statuses again', async (_, lose) => {
  const publisher = await startPublisher();
  publisher.play(SMOKE_AT_SECOND_LOOK);
  const { running, gaps, recording } = await watch(publisher);
  publisher.play('10F 9I 10I 8F 8I 7F');
  lose(publisher);
  await soon(running).toEqual([1, 11]);
  expect({ gaps: gaps(), halts: recording().halts }).toEqual({ gaps: ['lost'], halts: [] });
});

test('a page that falls behind is sent a bounded backlog, and is told of the rest', async () => {
  const publisher = await startPublisher();
  const { page, api, session, gaps, recording } = await watch(publisher);
  const failures = () => recording().totals.at(-1)!.failures;
  page.isFrozen = true;
  for (let round = 0; round < 20; round++) {
    publisher.play('11F 11I '.repeat(450).trim());
    const { length } = publisher.requests;
    await soon(() => publisher.requests.slice(length)).toMatch(/S.*S/);
  }
  page.isFrozen = false;
  await api.monitor.acknowledge(session);
  await soon(gaps).toEqual(['lost']);
  expect(failures()).toBeGreaterThan(5000);
  expect(failures()).toBeLessThan(20 * 450);
});

test('it waits for a program, keeps its recording through a restart, and starts another for a new tree', async () => {
  const { port } = await startPublisher().then((first) => (first.stop(), first));
  const { seen, running, gaps, recording } = await watch({ address: `127.0.0.1:${port}` });
  expect(seen.waiting).toBe('No Groot2Publisher answers there.');

  let publisher = await startPublisher(COOK, port);
  publisher.play(SMOKE_AT_SECOND_LOOK);
  await soon(() => seen.connections && running()).toEqual([1, 7, 8, 10]);
  publisher.stop();
  publisher = await startPublisher(COOK, port);
  await soon(gaps).toEqual(['restart']);
  expect(running()).toEqual([]);

  publisher.stop();
  await startPublisher(COOK.replaceAll('Stir', 'Whisk'), port);
  await soon(() => recording().tree.nodes.at(-1)!.name).toBe('Whisk');
  expect(gaps()).toEqual([]);
});

test.each([
  ['T', Buffer.from('<root>'), 'waiting', 'Its tree cannot be read'],
  ['S', Buffer.from([99, 0, 1]), 'waiting', 'the uid 99, which is not in its tree'],
  ['t', Buffer.alloc(5), 'waiting', 'It sent 5 bytes'],
  ['B', Buffer.from([0xc1]), 'warning', 'The blackboards cannot be shown'],
  ['r', 'error', 'warning', 'its statuses are only sampled'],
] as const)('a bad reply to %s is explained', async (letter, reply, where, message) => {
  const publisher = await startPublisher();
  publisher.faults.set(letter, reply);
  const { seen } = await watch(publisher);
  expect(seen[where]).toContain(message);
});

test('a paused program goes on with its node, or with a result in its place', async () => {
  const { api, session, seen, publisher, released } = await paused();
  await api.monitor.resume({ ...session, result: 'success' });
  expect(await released).toBe('SUCCESS');
  await expect(api.monitor.resume(session)).rejects.toThrow('not paused');
  await soon(() => seen.control.pausedAt).toBeUndefined();
  expect(await publisher.reach(4)).toBe('FAILURE');

  const again = publisher.reach(10);
  await soon(() => seen.control.pausedAt).toBe(10);
  await api.monitor.resume(session);
  expect(await again).toBe('SKIPPED');
  await expect(api.monitor.setHooks({ ...session, uids: [4], kind: 'breakpoint' })).rejects.toThrow(
    'Remove the substituted',
  );
});

type Paused = Awaited<ReturnType<typeof paused>>;

test.each<[string, (watcher: Paused) => unknown]>([
  ['it is disarmed', ({ api, session }) => api.monitor.disarm(session)],
  ['its window leaves', ({ leave }) => leave()],
  ['the service stops', ({ service }) => service.close()],
  ['another window takes over', (watcher) => watch(watcher.publisher, { ...watcher, folder: '' })],
  ['breakpoints can no longer be heard', ({ publisher }) => publisher.stopAnnouncing()],
  [
    'its window stops answering',
    ({ page }) => {
      page.isFrozen = true;
      const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 6000);
      onTestFinished(() => clock.mockRestore());
    },
  ],
  [
    'a broken connection is back',
    async ({ publisher, seen }) => {
      publisher.stop();
      await soon(() => seen.warning).toContain('The connection broke while hooks were set');
      await publisher.listen();
    },
  ],
])('its hooks are removed and the program is released when %s', async (_, leave) => {
  const watcher = await paused();
  const theirs = { uid: 6, mode: 1, desired_status: 'SUCCESS', enabled: true };
  watcher.publisher.hooks.set(6, theirs);
  await leave(watcher);
  expect(await watcher.released).toBe('SKIPPED');
  expect([...watcher.publisher.hooks.values()]).toEqual([theirs]);
  await soon(() => watcher.seen.control).toEqual(UNARMED);
});

test("another client's hook is reported, and is removed only when armed and asked", async () => {
  const publisher = await startPublisher();
  publisher.hooks.set(6, { uid: 6, mode: 0, desired_status: 'SKIPPED', enabled: true });
  const { api, session, seen } = await watch(publisher);
  const released = publisher.reach(6);
  await soon(() => seen.control.foreign).toEqual([6]);
  await expect(api.monitor.removeAllHooks(session)).rejects.toThrow('Arm the monitor first');
  await api.monitor.arm(session);
  await api.monitor.removeAllHooks(session);
  expect(await released).toBe('SKIPPED');
});

test('it cannot be armed where it would not hear of a pause', async () => {
  const publisher = await startPublisher();
  publisher.stopAnnouncing();
  const { api, session } = await watch(publisher);
  await expect(api.monitor.arm(session)).rejects.toThrow(`Port ${publisher.port + 1}`);
});

test('an address is a host and a port, and nothing else that ZeroMQ would take', () => {
  expect([' Robot.test ', 'tcp://127.0.0.1:5555', '[::1]:7'].map(parseAddress)).toEqual([
    { host: 'robot.test', port: 1667 },
    { host: '127.0.0.1', port: 5555 },
    { host: '[::1]', port: 7 },
  ]);
  for (const text of ['', '1667', ':1667', '*:1667', 'ipc://a', 'a:1;b:2', 'a:0', 'a:65535', 'a b'])
    expect(() => parseAddress(text), text).toThrow(/address|port/);
});

test('a log is read only from within the folder', async () => {
  const { api, folder } = openService();
  const outside = join(folderWith(), 'b.btlog');
  for (const path of [join(folder, 'a.btlog'), outside]) writeFileSync(path, Uint8Array.of(0, 255));
  const { size, piece } = await api.monitor.readLog({ path: 'a.btlog', start: 1 });
  expect([size, piece.size]).toEqual([2, 1]);
  await expect(api.monitor.readLog({ path: outside })).rejects.toThrow('it is outside');
});

test('watching does not wake the hooks that a lost client left', async () => {
  const publisher = await startPublisher();
  publisher.hooks.set(4, { uid: 4, mode: 1, desired_status: 'FAILURE', enabled: true });
  publisher.fallSilent();
  const { seen } = await watch(publisher);
  await soon(() => seen.warning).toContain('they stay disabled');
  expect(await publisher.reach(4)).toBe('SKIPPED');
});
