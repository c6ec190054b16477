// Serves the game on this machine: node examples/pond/serve.mjs [PORT]
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';

import { exportTree, load } from 'espalier';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const script = (path) => ['text/javascript', () => read(path)];
const TREE = fileURLToPath(new URL('fish.bt', import.meta.url));

const FILES = new Map([
  ['/', ['text/html', () => read('index.html')]],
  ['/pond.css', ['text/css', () => read('pond.css')]],
  ['/game.js', script('game.js')],
  ['/fish.js', script('fish.js')],
  ['/draw.js', script('draw.js')],
  ['/runtime.js', script(import.meta.resolve('espalier/runtime'))],
  ['/link.js', script(import.meta.resolve('espalier/runtime/link'))],
  // A game that ships has this as a file. Exporting it each time lets a reload keep your edits.
  ['/fish.runtime.json', ['application/json', () => exportTree(load(TREE), 'runtime')]],
]);

// A browser hashes the page's import map with plain line ends.
const [, importMap] = /<script type="importmap">(.*?)<\/script>/s.exec(read('index.html'));
const hash = createHash('sha256').update(importMap.replaceAll('\r\n', '\n')).digest('base64');
const POLICY = [
  "default-src 'none'",
  `script-src 'self' 'sha256-${hash}'`,
  "style-src 'self'",
  'img-src data:',
  // The second is all that the live link needs.
  "connect-src 'self' http://127.0.0.1:*",
].join('; ');

const server = createServer(({ url, headers }, response) => {
  const [type, contents] = FILES.get(url) ?? [];
  // game.js will hold your token, which a site that points its name at this machine must not read.
  const isLocal = /^(127\.0\.0\.1|localhost):\d+$/.test(headers.host);
  if (!contents || !isLocal) return response.writeHead(404).end();
  try {
    const body = contents();
    response.writeHead(200, { 'Content-Type': type, 'Content-Security-Policy': POLICY }).end(body);
  } catch (error) {
    console.error(error.message);
    response.writeHead(500).end();
  }
});
server.on('error', ({ message }) => {
  console.error(`${message}. Give another port after the script's name.`);
  process.exitCode = 1;
});
server.listen(Number(process.argv[2] ?? 47330), '127.0.0.1', () => {
  console.log(`http://127.0.0.1:${server.address().port}/`);
});
