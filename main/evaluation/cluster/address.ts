import { InputError } from '#core/errors';

/** For a URL that has no password. Others on a machine can read a command line, but not this. */
export const PASSWORD_VARIABLE = 'ESPALIER_REDIS_PASSWORD';

const USUAL_PORT = 6379;

export interface RedisAddress {
  /** The URL without its user and password. Nothing else of an address is ever shown. */
  readonly shown: string;
  readonly host: string;
  readonly port: number;
  readonly db: number;
  readonly isEncrypted: boolean;
  readonly username?: string;
  readonly password?: string;
}

/** A refusal never quotes the text, since there is no telling where a password is in a bad URL. */
export function parseRedisUrl(text: string, password?: string): RedisAddress {
  if (text.trim() === '') throw new InputError('A cluster needs a Redis URL: redis://HOST:PORT.');
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : undefined;
  const isSound =
    url &&
    /^rediss?:$/.test(url.protocol) &&
    url.hostname !== '' &&
    url.port !== '0' &&
    /^(\/\d{0,9})?$/.test(url.pathname + url.search + url.hash);
  if (!isSound) throw badUrl();
  return {
    shown: `${url.protocol}//${url.host}${url.pathname.replace(/\/$/, '')}`,
    host: url.hostname.replace(/^\[(.*)\]$/, '$1'),
    port: Number(url.port || USUAL_PORT),
    db: Number(url.pathname.slice(1)),
    isEncrypted: url.protocol === 'rediss:',
    username: decoded(url.username) || undefined,
    password: decoded(url.password) || password || process.env[PASSWORD_VARIABLE] || undefined,
  };
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw badUrl();
  }
}

function badUrl(): InputError {
  return new InputError(
    'That is not a Redis URL. Write redis://HOST:PORT, or in full ' +
      'redis://USER:PASSWORD@HOST:PORT/DATABASE with any punctuation in the password ' +
      'percent-encoded. For TLS, begin with rediss://.',
  );
}
