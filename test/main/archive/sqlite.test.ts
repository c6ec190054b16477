import { readdirSync } from 'node:fs';
import { join } from 'node:path';

import { describe, expect, test } from 'vitest';

import { openDatabase } from '#main/archive/sqlite';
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

const needsCompiling = Number(process.versions.napi) < 10 && process.platform !== 'win32';

describe.runIf(needsCompiling)('on a Node that needs the binding compiled', () => {
  const PACKAGE = 'node_modules/better-sqlite3';

  /** A false better-sqlite3, built by `script`, that fails by quoting the binding it is given. */
  function installWithBuild(script: string) {
    const installation = install({
      [`${PACKAGE}/package.json`]: JSON.stringify({
        main: 'lib/index.js',
        scripts: { 'build-release': script },
      }),
      [`${PACKAGE}/lib/index.js`]: `
        module.exports = function (path, { nativeBinding }) {
          throw new Error('Loaded ' + require('node:fs').readFileSync(nativeBinding, 'utf8'));
        };
        module.exports.SqliteError = class extends Error {};`,
      [`${PACKAGE}/binding.gyp`]: 'NAPI_VERSION=10',
      [`${PACKAGE}/deps/common.gypi`]: '-O3',
      [`${PACKAGE}/src/binding.cpp`]: '',
      'node_modules/node-addon-api/package.json': '{}',
    });
    async function useArchive(): Promise<string> {
      const program = installation.start(folderWith(), ['evolve', '--generations', '1']);
      await program.exited;
      return program.output.stderr;
    }
    return { ...installation, useArchive };
  }

  test('two processes may compile it at once, and a later one need not', async () => {
    const { root, useArchive } = installWithBuild(
      'mkdir -p build/Release && cat binding.gyp deps/* > build/Release/better_sqlite3.node',
    );
    const both = await Promise.all([useArchive(), useArchive()]);
    expect(both.join()).toContain('Compiling SQLite');
    for (const said of both) expect(said).toContain('Loaded NAPI_VERSION=2147483647-O1');
    expect(readdirSync(join(root, PACKAGE, 'build/node-20'))).toEqual(['better_sqlite3.node']);
    expect(await useArchive()).not.toContain('Compiling');
  });

  test('serve tries before it gives its address, and starts even if that fails', async () => {
    const program = installWithBuild('exit 1').start(folderWith(), ['serve', '--port', '0']);
    expect((await fetch(await program.url())).ok).toBe(true);
    await program.stop();
    expect(program.output.stderr).toMatch(/could not be compiled.*Open this address/s);
  });

  test('a failed compilation names its cause and what to install', async () => {
    const said = await installWithBuild('echo "make: g++: not found" >&2; exit 1').useArchive();
    expect(said).toMatch(/could not be compiled.*Install .*Node 22\.14.*\nmake: g\+\+: not found/);
  });
});
