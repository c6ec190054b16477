import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

export const LOOPBACK = '127.0.0.1';

/** Any port will do, because an SSH tunnel may show the server under another. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/** A site that points its own name at this machine still sends that name. */
export function hasLoopbackHost({ headers }: IncomingMessage): boolean {
  return LOOPBACK_HOST.test(headers.host ?? '');
}

/** Other users of this machine can reach loopback too, but have not seen the token. */
export function hasToken({ url = '' }: IncomingMessage, token: string): boolean {
  const given = Buffer.from(new URLSearchParams(url.split('?')[1]).get('token') ?? '');
  const wanted = Buffer.from(token);
  return given.length === wanted.length && timingSafeEqual(given, wanted);
}
