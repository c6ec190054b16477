import { randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

import envPaths from 'env-paths';
import { z } from 'zod';

import { explained } from '../files/disk';

/** Next to that of `serve`. */
const USUAL_PORT = 47320;

const Address = z.object({
  port: z.int().min(0).max(65_535),
  token: z.string().regex(/^[\w-]{32,}$/),
});

/** What the line in a game holds. It is kept, so that the line outlasts the studio. */
export type Address = z.infer<typeof Address>;

/** With the user's settings, and never in a project or an archive, since those are passed around. */
export function addressFile(): string {
  return join(envPaths('espalier', { suffix: '' }).config, 'live-link.json');
}

export function newAddress(port = USUAL_PORT): Address {
  return { port, token: randomBytes(24).toString('base64url') };
}

/** A file that is missing or damaged only means another line to paste. */
export function keptAddress(file: string): Address | undefined {
  try {
    return Address.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    return undefined;
  }
}

export function keepAddress(file: string, address: Address): void {
  explained('write', file, () => {
    mkdirSync(dirname(file), { recursive: true });
    // Only a new file takes the mode.
    rmSync(file, { force: true });
    writeFileSync(file, `${JSON.stringify(address)}\n`, { mode: 0o600, flag: 'wx' });
  });
}
