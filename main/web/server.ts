import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';

import { RPCHandler } from '@orpc/server/ws';
import sirv from 'sirv';
import { type WebSocket, WebSocketServer } from 'ws';

import { InputError, messageOf } from '#core/errors';

import { codeOf } from '../../core/errors';
import type { RefusalCode } from '../service/host';
import { hasLoopbackHost, hasToken, LOOPBACK } from '../service/loopback';
import type { Router } from '../service/service';
import { PAGE_HEADERS } from './page';

/** Room for several tree files of the largest size, escaped as JSON. */
const LARGEST_MESSAGE_BYTES = 32_000_000;
const REFUSED: RefusalCode = 4401;
/** The closing code of a socket that was cut, whose page is therefore still open. */
const CUT = 1006;

export interface WebServer {
  /** With the token in its fragment, which a browser never sends or logs. */
  readonly url: string;
  close(): Promise<void>;
}

export interface Listening {
  /** The first that is free is taken. */
  readonly ports: readonly number[];
  /** Told when the first page arrives, and when the last is closed. */
  readonly onPages: (port: number, areOpen: boolean) => void;
}

/** Serves the page in `folder` to anyone on this machine, and `router` to those with the token. */
export async function startServer(
  router: Router,
  folder: string,
  { ports, onPages }: Listening,
): Promise<WebServer> {
  const token = randomBytes(24).toString('base64url');
  const server = createServer(pageHandler(folder));
  const sockets = new WebSocketServer({ noServer: true, maxPayload: LARGEST_MESSAGE_BYTES });
  const rpc = new RPCHandler(router);
  const port = (): number => (server.address() as AddressInfo).port;
  let pages = 0;

  function welcome(socket: WebSocket): void {
    if (++pages === 1) onPages(port(), true);
    socket.on('close', (code) => {
      if (--pages === 0 && code !== CUT && server.listening) onPages(port(), false);
    });
    void rpc.upgrade(socket);
  }

  server.on('upgrade', (request, stream, head) => {
    if (!hasLoopbackHost(request) || !hasOwnOrigin(request)) {
      stream.on('error', () => stream.destroy());
      stream.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n', () => stream.destroy());
      return;
    }
    sockets.handleUpgrade(request, stream, head, (socket) => {
      // After a broken or oversized message ws closes the socket itself. Unheard, it would throw.
      socket.on('error', (error) => console.error(`A connection was closed: ${error.message}.`));
      // A page cannot read why a handshake failed, but it can read a closing code.
      if (hasToken(request, token)) welcome(socket);
      else socket.close(REFUSED, 'The token is missing or wrong.');
    });
  });

  await listen(server, ports);

  return {
    url: `http://${LOOPBACK}:${port()}/#token=${token}`,
    async close() {
      server.close();
      server.closeAllConnections();
      for (const socket of sockets.clients) socket.terminate();
      await once(server, 'close');
    },
  };
}

function pageHandler(folder: string): RequestListener {
  // `dev` looks at the disk on each request, so rebuilding does not break a running server.
  const sendFile = sirv(folder, { dev: true, etag: true });
  return (request, response) => {
    response.setHeaders(new Map(Object.entries(PAGE_HEADERS)));
    if (!hasLoopbackHost(request)) {
      response.writeHead(403, { 'Content-Type': 'text/plain' });
      response.end(`Espalier answers only as ${LOOPBACK} or localhost.\n`);
    } else if (request.method !== 'GET' && request.method !== 'HEAD') {
      response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    } else sendFile(request, response);
  };
}

async function listen(server: Server, [port, ...others]: readonly number[]): Promise<void> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    if (others.length > 0) return listen(server, others);
    const advice = 'Choose another with --port, or let --port 0 find a free one.';
    const cause =
      codeOf(error) === 'EADDRINUSE' ? 'is already in use' : `cannot be used (${messageOf(error)})`;
    throw new InputError(`Port ${port} ${cause}. ${advice}`, { cause: error });
  }
}

/** Browsers let any site open a WebSocket to any address, but always say which site it was. */
export function hasOwnOrigin({ headers }: IncomingMessage): boolean {
  return headers.origin === `http://${headers.host}`;
}
