import { isIP } from 'node:net';

import { Redis, type RedisOptions } from 'ioredis';

import { codeOf, InputError, messageOf } from '#core/errors';

import type { RedisAddress } from './address';

const CONNECT_MS = 5000;
const RECONNECT_MS = 500;
/** How long leaving Redis may hold up the end of a run or of a process. */
const PARTING_MS = 1000;

const SILENCE = 'it does not answer';

const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/WRONGPASS|invalid password/, 'it refused the user or the password'],
  [/NOAUTH/, 'it wants a password'],
  [/ECONNREFUSED/, 'nothing is listening there'],
  [/ENOTFOUND|EAI_AGAIN/, 'there is no such host'],
  [/ETIMEDOUT|EHOSTUNREACH|ENETUNREACH/, SILENCE],
  [/ECONNRESET|EPIPE|Connection is closed/, 'it closed the connection'],
  [/Protocol error/, 'what answers there is not Redis'],
];

/** A clause on why Redis failed. Its own words can quote a command, and so a password. */
export function causeOf(error: unknown, { password }: RedisAddress): string {
  // A host with several addresses fails with a code and no message.
  const said = messageOf(error) || (codeOf(error) ?? '');
  const known = CAUSES.find(([sign]) => sign.test(said))?.[1];
  if (known) return known;
  const [unquoted = ''] = said.split(', with args');
  return (password ? unquoted.replaceAll(password, '…') : unquoted).replace(/\.?\s*$/, '');
}

export function unusable(address: RedisAddress, error: unknown): InputError {
  return new InputError(`Cannot use Redis at ${address.shown}: ${causeOf(error, address)}.`);
}

/** BullMQ stops listening to its copy before that stops reconnecting, and ioredis would print each try. */
class QuietlyCopied extends Redis {
  override duplicate(override?: Partial<RedisOptions>): Redis {
    return super.duplicate(override).on('error', () => undefined);
  }
}

/**
 * A first failure is probably a mistake in the address, so it is thrown. After that the connection
 * mends itself for as long as it takes, and commands wait for it.
 */
export async function connect(address: RedisAddress, signal?: AbortSignal): Promise<Redis> {
  const { host, port, db, username, password, isEncrypted } = address;
  signal?.throwIfAborted();
  const redis = new QuietlyCopied({
    host,
    port,
    db,
    username,
    password,
    tls: isEncrypted ? { servername: isIP(host) ? undefined : host } : undefined,
    protocol: 2,
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MS,
    disconnectTimeout: 100,
  });
  let giveUp = (): void => undefined;
  const timer = setTimeout(() => giveUp(), CONNECT_MS);
  try {
    await new Promise<void>((resolve, reject) => {
      giveUp = () => reject(new Error(SILENCE));
      signal?.addEventListener('abort', giveUp);
      // This names the cause, as `connect` does not. It stays, or ioredis would print later errors.
      redis.on('error', reject);
      redis.connect().then(resolve, reject);
    });
    return redis;
  } catch (error) {
    redis.disconnect();
    throw unusable(address, error);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', giveUp);
  }
}

/** Waits for tidying up, but not for long, since whatever it leaves behind expires. */
export async function briefly(tidying: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const patience = new Promise((resolve) => (timer = setTimeout(resolve, PARTING_MS)));
  await Promise.race([tidying.catch(() => undefined), patience]);
  clearTimeout(timer);
}
