import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

import { SHIPPED_GLIBC } from '../archive/sqlite-binding';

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

const DOWNLOAD_MINUTES = 5;

/** Runs the installer of the `electron` package in `folder`. Gives why it failed, as a clause. */
export function download(folder: string, given: NodeJS.ProcessEnv): Promise<string | undefined> {
  const env = withProxy(given);
  const proxy = env.https_proxy;
  // The installer would ignore such an address and go round the proxy.
  if (proxy && !URL.canParse(proxy)) {
    return Promise.resolve("the address of the proxy for Electron's download is not a URL");
  }
  // Only the host, because the address may hold a password.
  const subject = `Electron's download${proxy ? ` through the proxy ${new URL(proxy).host}` : ''}`;
  const options = { env, timeout: DOWNLOAD_MINUTES * 60_000 };
  return new Promise((resolve) => {
    execFile(process.execPath, [join(folder, 'install.js')], options, (error, _, stderr) => {
      const cause = /^\w*Error: (.+)/m.exec(stderr)?.[1];
      if (!error) resolve(undefined);
      else if (error.killed) resolve(`${subject} did not finish in ${DOWNLOAD_MINUTES} minutes`);
      else resolve(`${subject} failed${cause ? ` (${cause})` : ''}`);
    });
  });
}

/**
 * The installer ignores proxies unless it is told to use them, and then reads only the three usual
 * variables. npm passes its own settings to `npm start` under other names.
 */
function withProxy(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const first = (...names: string[]): string | undefined =>
    names.flatMap((name) => [env[name], env[name.toUpperCase()]]).find(Boolean);
  const plain = first('http_proxy', 'npm_config_proxy', 'all_proxy');
  const secure = first('https_proxy', 'npm_config_https_proxy') ?? plain;
  if (!secure) return env;
  const settings = Object.entries({
    https_proxy: withScheme(secure),
    http_proxy: withScheme(plain ?? secure),
    no_proxy: first('no_proxy', 'npm_config_noproxy') ?? '',
  });
  return {
    ...env,
    // In both cases, since Windows keeps only one of two names that differ in case.
    ...Object.fromEntries(settings.map(([name, value]) => [name.toUpperCase(), value])),
    ...Object.fromEntries(settings),
    ELECTRON_GET_USE_PROXY: 'true',
    // A proxy that inspects TLS signs with an authority of its own.
    NODE_EXTRA_CA_CERTS: first('node_extra_ca_certs', 'npm_config_cafile'),
  };
}

/** A bare `host:port` is common, because curl takes it. */
function withScheme(proxy: string): string {
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}
