import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { InputError } from '#core/errors';

/** The folder of the built Node side. Its chunks are flat, so this holds for any of them. */
export const BUILT_MAIN = fileURLToPath(new URL('.', import.meta.url));

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  // Left4Sim's kernel is WebAssembly. This allows compiling that, and still no `eval`.
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "connect-src 'self'",
  "font-src 'self'",
  // Monaco writes style elements, and draws its squiggles from data: URLs.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Both graphical hosts send these with every part of the page. */
export const PAGE_HEADERS: Readonly<Record<string, string>> = {
  'Content-Security-Policy': CONTENT_SECURITY_POLICY,
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

/** The folder of the built renderer. */
export function pageFolder(): string {
  const folder = join(BUILT_MAIN, '..', 'renderer');
  if (!existsSync(join(folder, 'index.html'))) {
    throw new InputError('The studio has not been built yet. Run "npm run build" in its folder.');
  }
  return folder;
}
