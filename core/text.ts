import { getBOMEncoding, TextDecoder, TextEncoder } from '@exodus/bytes/encoding-lite.js';

/**
 * A file's text: UTF-8, or the UTF-16 that its byte-order mark names. The mark stays in the text, so
 * that a save keeps it. Anything else throws, since a guess would be saved over the user's own letters.
 */
export function decodeText(bytes: Uint8Array): string {
  const encoding = getBOMEncoding(bytes) ?? 'utf-8';
  return new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
}

/** For text that is only shown, and never saved over its source. */
export function decodeLeniently(bytes: Uint8Array): string {
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
}

export function utf8Length(text: string): number {
  return new TextEncoder().encode(text).length;
}
