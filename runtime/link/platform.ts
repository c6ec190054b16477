/* The runtime is compiled with no host's types. These are what browsers and Node 20 have in common. */

interface Platform {
  fetch(
    url: string,
    request: { method: string; body: string; signal: unknown; redirect: 'error' },
  ): Promise<{ readonly ok: boolean; text(): Promise<string> }>;
  /** Node gives an object, and a browser a number. */
  setTimeout(run: () => void, milliseconds: number): number | { unref?(): void };
  readonly AbortSignal: { timeout(milliseconds: number): unknown };
  readonly TextEncoder: new () => { encode(text: string): Uint8Array };
  readonly console: { warn(message: string): void };
  readonly crypto: {
    getRandomValues(bytes: Uint8Array): Uint8Array;
    /** A page has it only if it comes from this machine or by HTTPS. */
    readonly subtle?: {
      importKey(...given: ['raw', Uint8Array, object, false, ['sign']]): Promise<unknown>;
      sign(algorithm: 'HMAC', key: unknown, data: Uint8Array): Promise<ArrayBuffer>;
    };
  };
}

export const platform = globalThis as unknown as Platform;

const hexOf = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

export function randomId(): string {
  return hexOf(platform.crypto.getRandomValues(new Uint8Array(16)));
}

export async function signature(token: string, text: string): Promise<string> {
  const { subtle } = platform.crypto;
  if (!subtle) throw new Error('This page has no Web Crypto.');
  const encoder = new platform.TextEncoder();
  const algorithm = { name: 'HMAC', hash: 'SHA-256' };
  const key = await subtle.importKey('raw', encoder.encode(token), algorithm, false, ['sign']);
  return hexOf(new Uint8Array(await subtle.sign('HMAC', key, encoder.encode(text))));
}

/** The wait does not keep Node running once the game has ended. */
export function later(milliseconds: number, run: () => void): void {
  const timer = platform.setTimeout(run, milliseconds);
  if (typeof timer === 'object') timer.unref?.();
}
