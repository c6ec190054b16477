import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

import { SHIPPED_GLIBC } from '../archive/sqlite-binding';
import { download } from './download';

/** Electron's installer needs this version of Node. Electron itself brings its own. */
const INSTALLER_NODE = '22.12';

/** All that decides whether Electron can run. */
export interface Machine {
  readonly platform: NodeJS.Platform;
  readonly nodeVersion: string;
  /** None where the C library is another. */
  readonly glibcVersion?: string;
  readonly env: NodeJS.ProcessEnv;
  /** The folder of the `electron` package, if it is installed. */
  readonly electronFolder: string | undefined;
}

/** Why there can be no desktop window, as a clause. */
export interface Obstacle {
  readonly obstacle: string;
}

export function thisMachine(): Machine {
  const { platform, env, versions } = process;
  return {
    platform,
    env,
    nodeVersion: versions.node,
    glibcVersion: platform === 'linux' ? glibcVersion() : undefined,
    electronFolder: electronFolder(),
  };
}

function glibcVersion(): string | undefined {
  const { header } = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
  return header.glibcVersionRuntime;
}

function isOlder(version: string, than: string): boolean {
  return version.localeCompare(than, 'en', { numeric: true }) < 0;
}

/** The package is never loaded, because loading it starts a download that blocks without limit. */
function electronFolder(): string | undefined {
  try {
    return dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  } catch {
    return undefined;
  }
}

/** The path of Electron's binary if it is already here. This never downloads. */
export function presentBinary(folder: string): string | undefined {
  const pointer = join(folder, 'path.txt');
  if (!existsSync(pointer)) return undefined;
  const binary = join(folder, 'dist', readFileSync(pointer, 'utf8').trim());
  return existsSync(binary) ? binary : undefined;
}

export function hasDisplay({ platform, env }: Machine): boolean {
  return (
    platform === 'darwin' || platform === 'win32' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY)
  );
}

/** Finds Electron's binary, downloading it if that is both needed and possible. */
export async function obtainBinary(machine: Machine): Promise<string | Obstacle> {
  const { electronFolder: folder, nodeVersion, glibcVersion: glibc, env } = machine;
  if (!hasDisplay(machine)) return { obstacle: 'there is no display' };
  if (folder === undefined) return { obstacle: 'the electron package is not installed' };
  // The window would have no archive, whereas Node can compile SQLite for a browser's.
  if (glibc && isOlder(glibc, SHIPPED_GLIBC)) {
    return { obstacle: `the desktop app needs glibc ${SHIPPED_GLIBC}, and this is ${glibc}` };
  }
  const present = presentBinary(folder);
  if (present) return present;

  if (isOlder(nodeVersion, INSTALLER_NODE)) {
    return {
      obstacle: `installing Electron needs Node ${INSTALLER_NODE}, and this is ${nodeVersion}`,
    };
  }
  if (env.ELECTRON_SKIP_BINARY_DOWNLOAD) {
    return { obstacle: 'ELECTRON_SKIP_BINARY_DOWNLOAD forbids downloading Electron' };
  }
  console.error('Downloading Electron. This happens once.');
  const failure = await download(folder, env);
  return presentBinary(folder) ?? { obstacle: failure ?? "Electron's download left no binary" };
}
