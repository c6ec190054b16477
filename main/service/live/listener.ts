import { createHmac, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

import {
  LINK_LIMITS,
  LINK_VERSION,
  type Orders,
  passText,
  replyText,
  type Report,
} from '#core/live/protocol';

import { hasLoopbackHost, hasToken, LOOPBACK } from '../loopback';
import type { Address } from './address';
import { reportIn } from './report';

const NONCE = /^[\da-f]{32}$/;
const REQUEST_TIMEOUT_MS = 10_000;

/** A game's page may come from anywhere. It is the token that lets it in, and no cookie. */
const HEADERS = {
  'Access-Control-Allow-Origin': '*',
  'Access-Control-Allow-Private-Network': 'true',
  'Content-Type': 'text/plain; charset=utf-8',
  'X-Content-Type-Options': 'nosniff',
};

export interface Listener {
  readonly address: Address;
  close(): Promise<void>;
}

/** Listens for games on this machine. `answer` gives nothing to one that there is no room for. */
export async function listen(
  { port, token }: Address,
  answer: (report: Report) => Omit<Orders, 'version'> | undefined,
): Promise<Listener> {
  const signature = (signed: string): string =>
    createHmac('sha256', token).update(signed).digest('hex');
  const challenge = randomBytes(16).toString('hex');
  const pass = signature(passText(challenge));

  /** The orders, or the status that refuses the request. No body is read without a pass. */
  async function ordersFor(
    request: IncomingMessage,
    query: URLSearchParams,
  ): Promise<Omit<Orders, 'version'> | number> {
    if (!hasLoopbackHost(request)) return 403;
    if (request.method !== 'POST') return request.method === 'OPTIONS' ? 204 : 405;
    if (!NONCE.test(query.get('nonce') ?? '')) return 400;
    if (!query.get('token')) return { challenge };
    if (!hasToken(request, pass)) return 403;
    // Node reads no more than the stated length.
    if (!(Number(request.headers['content-length']) <= LINK_LIMITS.reportBytes)) return 413;
    const report = reportIn(await text(request));
    return report ? (answer(report) ?? 503) : 400;
  }

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const query = new URLSearchParams(request.url?.split('?')[1]);
    const orders = await ordersFor(request, query);
    if (typeof orders === 'number')
      return void response.writeHead(orders, { ...HEADERS, Connection: 'close' }).end();
    const json = JSON.stringify({ version: LINK_VERSION, ...orders });
    const signed = signature(replyText(query.get('nonce') ?? '', json));
    response.writeHead(200, HEADERS).end(`${signed}\n${json}`);
  }

  const server = createServer({ requestTimeout: REQUEST_TIMEOUT_MS }, (request, response) => {
    // A game may be closed in the middle of a report.
    respond(request, response).catch(() => response.destroy());
  });
  await once(server.listen(port, LOOPBACK), 'listening');
  return {
    address: { port: (server.address() as AddressInfo).port, token },
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}
