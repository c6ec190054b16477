import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

import { expect, onTestFinished, test } from 'vitest';

import { download } from '#main/desktop/binary';
import { folderWith } from '#test/support/folders';

const DOWNLOADER = pathToFileURL(resolve('node_modules/@electron/get/dist/index.js'));

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

/** A mirror, a proxy that leads only to it, and an installer that uses Electron's own downloader. */
async function network(status = 200) {
  const mirror = await listen(createServer((_, response) => response.writeHead(status).end('zip')));
  const tunnels: (string | undefined)[] = [];
  const proxy = createServer().on('connect', ({ headers }, socket) => {
    tunnels.push(headers['proxy-authorization']);
    const onward = connect(mirror, '127.0.0.1').on('error', () => socket.destroy());
    socket.on('error', () => onward.destroy()).write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(onward).pipe(socket);
  });
  const folder = folderWith({
    'package.json': '{ "type": "module" }',
    'install.js': `
      import { copyFileSync } from 'node:fs';
      import { downloadArtifact } from '${DOWNLOADER.href}';
      downloadArtifact({
        version: '1.0.0',
        artifactName: 'stand-in',
        isGeneric: true,
        unsafelyDisableChecksums: true,
        cacheRoot: import.meta.dirname,
        mirrorOptions: { mirror: 'http://127.0.0.1:${mirror}/' },
      }).then(
        (file) => copyFileSync(file, import.meta.dirname + '/fetched'),
        (error) => { console.error(error.stack); process.exit(1); },
      );`,
  });
  const fetched = () => readFileSync(join(folder, 'fetched'), 'utf8');
  return { folder, tunnels, fetched, proxy: `127.0.0.1:${await listen(proxy)}` };
}

test.each([
  ['HTTPS_PROXY', 'http://'],
  ['http_proxy', ''],
  ['npm_config_https_proxy', 'http://'],
])('the download goes through the proxy that %s names', async (name, scheme) => {
  const { folder, proxy, tunnels, fetched } = await network();
  expect(await download(folder, { [name]: scheme + proxy })).toBeUndefined();
  expect(fetched()).toBe('zip');
  expect(tunnels).toHaveLength(1);
});

test('a host that is exempt from the proxy is reached directly', async () => {
  const { folder, proxy, tunnels, fetched } = await network();
  await download(folder, { HTTPS_PROXY: proxy, npm_config_noproxy: '127.0.0.1' });
  expect(fetched()).toBe('zip');
  expect(tunnels).toEqual([]);
});

test("a failure names its cause and the proxy, but not the proxy's password", async () => {
  const { folder, proxy, tunnels } = await network(404);
  const failure = await download(folder, { HTTPS_PROXY: `http://ana:secret@${proxy}` });
  expect(tunnels).toEqual([`Basic ${btoa('ana:secret')}`]);
  expect(failure).toContain(`through the proxy ${proxy} failed (Response code 404`);
  expect(failure).not.toContain('secret');
});

test('a proxy whose address is mistyped is not passed by', async () => {
  const { folder, fetched } = await network();
  expect(await download(folder, { HTTPS_PROXY: '127.0.0.1:port' })).toContain('not a URL');
  expect(fetched).toThrow('ENOENT');
});
