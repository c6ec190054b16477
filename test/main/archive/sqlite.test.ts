import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { describe, expect, test } from 'vitest';

import { openDatabase } from '#main/archive/sqlite';
import { SHIPPED_GLIBC } from '#main/archive/sqlite-binding';
import { folderWith } from '#test/support/folders';
import { install } from '#test/support/installation';

test('a database opens on this Node, with the options given', () => {
  const path = join(folderWith(), 'a.db');
  openDatabase(path).exec('CREATE TABLE t AS SELECT 7 AS n').close();
  const database = openDatabase(path, { readonly: true });
  expect(database.prepare('SELECT n FROM t').get()).toEqual({ n: 7 });
  expect(() => database.exec('DROP TABLE t')).toThrow('readonly');
  database.close();
});

const PACKAGE = 'node_modules/better-sqlite3';

test.each(['x64', 'arm64'])('the glibc that we state is what the %s binary needs', (arch) => {
  const binary = readFileSync(`${PACKAGE}/prebuilds/linux-${arch}.node`, 'latin1');
  const minors = [...binary.matchAll(/GLIBC_2\.(\d+)/g)].map(([, minor]) => Number(minor));
  const needed = `2.${Math.max(...minors)}`;
  expect(SHIPPED_GLIBC).toBe(needed);
  expect(readFileSync('electron-builder.yml', 'utf8')).toContain(`libc6 (>= ${needed})`);
  expect(readFileSync('docs/installing.md', 'utf8')).toContain(`glibc ${needed}`);
});

describe.runIf(process.platform !== 'win32')('where the shipped binary cannot be used', () => {
  const COPY_RECIPES =
    'mkdir -p build/Release && cat binding.gyp deps/* > build/Release/better_sqlite3.node';

  /** The environment in which Node reports these versions as its own. Commander reads `defaultApp`. */
  function posingAs(versions: Record<string, string>) {
    const script = `for (const [name, value] of Object.entries(${JSON.stringify(versions)}))
      Object.defineProperty(process.versions, name, { value });
      process.defaultApp = true;`;
    return { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(script)}` };
  }

  /** A false better-sqlite3, built by `script`, that fails by quoting the binding it is given. */
  function installWithBuild(script: string, versions: Record<string, string> = { napi: '9' }) {
    const env = posingAs(versions);
    const installation = install({
      [`${PACKAGE}/package.json`]: JSON.stringify({
        main: 'lib/index.js',
        scripts: { 'build-release': script },
      }),
      [`${PACKAGE}/lib/index.js`]: `
        module.exports = function (path, { nativeBinding } = {}) {
          const tooOld = new Error("libc.so.6: version GLIBC_2.34 not found");
          if (!nativeBinding) throw Object.assign(tooOld, { code: 'ERR_DLOPEN_FAILED' });
          throw new Error('Loaded ' + require('node:fs').readFileSync(nativeBinding, 'utf8'));
        };
        module.exports.SqliteError = class extends Error {};`,
      [`${PACKAGE}/binding.gyp`]: 'NAPI_VERSION=10',
      [`${PACKAGE}/deps/common.gypi`]: '-O3',
      [`${PACKAGE}/src/binding.cpp`]: '',
      'node_modules/node-addon-api/package.json': '{}',
    });
    async function useArchive(): Promise<string> {
      const program = installation.start(folderWith(), ['evolve', '--generations', '1'], env);
      await program.exited;
      return program.output.stderr;
    }
    return { ...installation, env, useArchive };
  }

  test('two processes may compile it at once, and a later one need not', async () => {
    const { root, useArchive } = installWithBuild(COPY_RECIPES);
    const both = await Promise.all([useArchive(), useArchive()]);
    expect(both.join()).toContain('Compiling SQLite');
    for (const said of both) expect(said).toContain('Loaded NAPI_VERSION=2147483647-O1');
    expect(readdirSync(join(root, PACKAGE, 'build/node-20'))).toEqual(['better_sqlite3.node']);
    expect(await useArchive()).not.toContain('Compiling');
  });

  test('serve tries before it gives its address, and starts even if that fails', async () => {
    const installation = installWithBuild('exit 1');
    const program = installation.start(folderWith(), ['serve', '--port', '0'], installation.env);
    expect((await fetch(await program.url())).ok).toBe(true);
    await program.stop();
    expect(program.output.stderr).toMatch(/could not be compiled.*Open this address/s);
  });

  test('a failed compilation names its cause and what to install', async () => {
    const said = await installWithBuild('echo "make: g++: not found" >&2; exit 1').useArchive();
    expect(said).toMatch(/could not be compiled.*Install .*Node 22\.14.*\nmake: g\+\+: not found/);
  });

  test('a newer Node on an older glibc compiles it too, for the stable Node-API', async () => {
    const said = await installWithBuild(COPY_RECIPES, { napi: '10' }).useArchive();
    expect(said).toMatch(/Compiling SQLite for this system.*Loaded NAPI_VERSION=10-O1/s);
  });

  test('Electron on an older glibc says what to use instead', async () => {
    const versions = { napi: '10', electron: '45.0.0' };
    const said = await installWithBuild(COPY_RECIPES, versions).useArchive();
    expect(said).toMatch(/does not load on this system.*espalier serve/);
    expect(said).not.toContain('Compiling');
  });
});
