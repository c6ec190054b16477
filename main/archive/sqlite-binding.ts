import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

import envPaths from 'env-paths';

import { InputError } from '#core/errors';

const SOURCES = ['package.json', 'binding.gyp', 'deps', 'lib', 'src'];

/** The binaries that better-sqlite3 ships need Node-API 10, and crash on any older. */
export const HAS_SHIPPED_NODE_API = Number(process.versions.napi) >= 10;

/** Those for Linux also need this glibc. */
export const SHIPPED_GLIBC = '2.34';

/** The two builds differ in their Node-API, so each has its own place. */
const BUILD = HAS_SHIPPED_NODE_API ? 'this-system' : 'node-20';

const PURPOSE = HAS_SHIPPED_NODE_API ? 'this system' : `Node ${process.version}`;

/** Node 20 already has the calls of Node-API 10, under this number for "experimental". */
const EXPERIMENTAL_NODE_API = 2147483647;

const BUILD_TOOLS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'the command line tools (xcode-select --install)',
  win32: 'Python 3 and the Visual Studio Build Tools for C++',
};
const UNIX_BUILD_TOOLS = 'Python 3, make and a C++20 compiler (apt install python3 make g++)';

/** Kept so that every later use of the archive fails at once, rather than compiling again. */
let failure: InputError | undefined;

/** The path of a better-sqlite3 binding that this Node can load, compiled on first use. */
export function compiledBinding(): string {
  const manifest = createRequire(import.meta.url).resolve('better-sqlite3/package.json');
  // Not build/Release: better-sqlite3 would then prefer it to its own binary, even in Electron.
  const beside = join(dirname(manifest), 'build', BUILD, 'better_sqlite3.node');
  if (fs.existsSync(beside)) return beside;

  const target = isWritable(dirname(manifest)) ? beside : cachedPath(manifest);
  if (!fs.existsSync(target)) compile(manifest, target);
  return target;
}

function isWritable(folder: string): boolean {
  try {
    fs.accessSync(folder, fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** For an installation that belongs to another user, such as a global one. */
function cachedPath(manifest: string): string {
  const { version } = JSON.parse(fs.readFileSync(manifest, 'utf8')) as { version: string };
  const name = `better_sqlite3-${version}-${BUILD}-${process.platform}-${process.arch}.node`;
  return join(envPaths('espalier', { suffix: '' }).cache, name);
}

/**
 * Builds in a private copy and renames the result into place. Two processes may therefore compile
 * at once, and one that is killed leaves neither a lock nor half a binary.
 */
function compile(manifest: string, target: string): void {
  if (failure) throw failure;
  console.error(`Compiling SQLite for ${PURPOSE}, once. It may take a minute.`);
  const buildFolder = fs.mkdtempSync(join(tmpdir(), 'espalier-sqlite-'));
  try {
    copySources(manifest, buildFolder);
    runBuild(buildFolder);
    const partial = `${target}.${process.pid}`;
    fs.mkdirSync(dirname(target), { recursive: true });
    fs.copyFileSync(join(buildFolder, 'build', 'Release', 'better_sqlite3.node'), partial);
    // Windows cannot replace a binary that the faster process has already loaded.
    if (fs.existsSync(target)) fs.rmSync(partial);
    else fs.renameSync(partial, target);
  } finally {
    fs.rmSync(buildFolder, { recursive: true, force: true });
  }
}

function copySources(manifest: string, buildFolder: string): void {
  for (const name of SOURCES) {
    fs.cpSync(join(dirname(manifest), name), join(buildFolder, name), { recursive: true });
  }
  const addonApi = dirname(createRequire(manifest).resolve('node-addon-api/package.json'));
  fs.cpSync(addonApi, join(buildFolder, 'node_modules', 'node-addon-api'), { recursive: true });

  // Set in the recipe because Microsoft's compiler would ignore CXXFLAGS.
  if (!HAS_SHIPPED_NODE_API) {
    amend(
      join(buildFolder, 'binding.gyp'),
      /NAPI_VERSION=\d+/,
      `NAPI_VERSION=${EXPERIMENTAL_NODE_API}`,
    );
  }
  // A newcomer is waiting for this, and full optimisation takes several times as long.
  amend(join(buildFolder, 'deps', 'common.gypi'), /-O3/, '-O1');
}

function amend(recipe: string, old: RegExp, replacement: string): void {
  fs.writeFileSync(recipe, fs.readFileSync(recipe, 'utf8').replace(old, replacement));
}

function runBuild(buildFolder: string): void {
  const env: NodeJS.ProcessEnv = { ...process.env, JOBS: 'max' };
  // node-gyp downloads Node's headers unless it is shown the ones installed with Node.
  const prefix = dirname(dirname(process.execPath));
  if (fs.existsSync(join(prefix, 'include', 'node', 'node_api.h'))) env.npm_config_nodedir = prefix;

  const { status, signal, stderr } = spawnSync('npm run build-release', {
    cwd: buildFolder,
    env,
    shell: true,
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
    maxBuffer: Infinity,
  });
  if (status === 0) return;
  if (signal) throw new InputError('The compilation of SQLite was interrupted.');
  const tools = BUILD_TOOLS[process.platform] ?? UNIX_BUILD_TOOLS;
  const cause = /^.*(?:error:|not found|No such file).*$/im.exec(stderr)?.[0];
  const glibc = process.platform === 'linux' ? ` with glibc ${SHIPPED_GLIBC} or later` : '';
  failure = new InputError(
    `SQLite could not be compiled for ${PURPOSE}. Install npm and ${tools}. ` +
      `Node 22.14 or later${glibc} needs no compiling.${cause ? `\n${cause.trim()}` : ''}`,
  );
  throw failure;
}
