import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { describe, expect, test, vi } from 'vitest';

import { fromArguments, OPENED_LINE, toArguments } from '#main/desktop/arguments';
import { type Machine, obtainBinary } from '#main/desktop/binary';
import { runShell } from '#main/desktop/run-shell';
import { folderWith } from '#test/support/folders';
import { install } from '#test/support/installation';

// The installer below only writes two files, so the notice of a download would mislead.
vi.spyOn(console, 'error').mockImplementation(() => {});

const INSTALLER = `
  const fs = require('node:fs');
  fs.mkdirSync(__dirname + '/dist');
  fs.writeFileSync(__dirname + '/dist/electron', '');
  fs.writeFileSync(__dirname + '/path.txt', 'electron');`;

function machineWith(changes: Partial<Machine>, installer = INSTALLER) {
  const electronFolder = folderWith({ 'package.json': '{}', 'install.js': installer });
  const machine: Machine = {
    platform: 'linux',
    nodeVersion: '22.12.0',
    env: { DISPLAY: ':false' },
    electronFolder,
    ...changes,
  };
  return { machine, binary: join(electronFolder, 'dist', 'electron') };
}

describe('finding Electron', () => {
  test('a missing binary is installed, and any Node can then use it', async () => {
    const { machine, binary } = machineWith({ platform: 'darwin', env: {} });
    expect(await obtainBinary(machine)).toBe(binary);
    expect(await obtainBinary({ ...machine, nodeVersion: '20.19.0' })).toBe(binary);
  });

  test.each([
    ['there is no display', { env: {} }],
    ['the electron package is not installed', { electronFolder: undefined }],
    ['needs Node 22.12, and this is 22.9.0', { nodeVersion: '22.9.0' }],
    ['needs glibc 2.34, and this is 2.31', { glibcVersion: '2.31' }],
    ['forbids downloading', { env: { DISPLAY: ':false', ELECTRON_SKIP_BINARY_DOWNLOAD: '1' } }],
  ])('nothing is installed when the answer is "%s"', async (obstacle, changes) => {
    const { machine, binary } = machineWith(changes);
    expect(await obtainBinary(machine)).toEqual({ obstacle: expect.stringContaining(obstacle) });
    expect(existsSync(binary)).toBe(false);
  });

  test('a failed download is an obstacle', async () => {
    const { machine } = machineWith({}, 'process.exit(1)');
    expect(await obtainBinary(machine)).toEqual({
      obstacle: expect.stringContaining('download failed'),
    });
  });
});

describe('running Electron', () => {
  const run = (script: string) => runShell(process.execPath, ['-e', script], {});

  test.each([
    ['FATAL: The SUID sandbox helper binary was found', /sudo chmod 4755 '.*chrome-sandbox'/],
    ['FATAL: Running as root without --no-sandbox is not supported.', /does not run as root/],
    ['libgtk-3.so.0: cannot open shared object file', /stopped as it started \(libgtk-3/],
  ])('"%s" is diagnosed', async (complaint, obstacle) => {
    const outcome = await run(`console.error('${complaint}'); process.exitCode = 1`);
    expect(outcome).toEqual({ obstacle: expect.stringMatching(obstacle) });
  });

  test('a failure after the window opened is passed on, and is no reason to serve', async () => {
    expect(await run(`console.log('${OPENED_LINE}'); process.exitCode = 3`)).toBe(3);
  });

  test('a binary that cannot be run is an obstacle', async () => {
    const outcome = await runShell(join(folderWith(), 'electron'), [], {});
    expect(outcome).toEqual({ obstacle: expect.stringContaining('cannot run') });
  });

  test("the shell reads the launcher's arguments among Chromium's", () => {
    const folder = folderWith();
    const options = {
      archivePath: join(folder, 'a=b.db'),
      workers: 3,
      files: [join(folder, '-a b.bt')],
    };
    const argv = ['electron', '--inspect=0', folder, '--enable-logging', ...toArguments(options)];
    expect(fromArguments(argv, true)).toEqual(options);
    expect(fromArguments(['espalier', ...toArguments(options)], false)).toEqual(options);
  });

  test('a file manager may name a file by its URL', () => {
    const file = join(folderWith(), 'a b.bt');
    expect(fromArguments(['espalier', pathToFileURL(file).href], false).files).toEqual([file]);
  });
});

describe.runIf(process.platform === 'linux')('the built launcher', () => {
  /** `script` stands in for Electron's binary. */
  function installWithElectron(script: string) {
    const installation = install({
      'node_modules/electron/package.json': '{}',
      'node_modules/electron/index.js': 'throw new Error("Loading this would start a download")',
      'node_modules/electron/path.txt': 'electron',
      'node_modules/electron/dist/electron': `#!/bin/sh\n${script}`,
      'node_modules/open/package.json': '{ "type": "module", "main": "index.js" }',
      'node_modules/open/index.js': 'export default () => Promise.reject(new Error("None"))',
    });
    chmodSync(join(installation.root, 'node_modules/electron/dist/electron'), 0o755);
    return installation;
  }

  test('starts Electron on the app and the files, and not as Node', async () => {
    const installation = installWithElectron('echo "$1|$3|$4|${ELECTRON_RUN_AS_NODE-unset}"');
    const folder = folderWith({ 'a.bt': 'Wait' });
    const env = { DISPLAY: ':false', ELECTRON_RUN_AS_NODE: '1' };
    const program = installation.start(folder, ['a.bt'], env);
    expect(await program.exited).toBe(0);
    expect(program.output.stdout).toBe(`${installation.root}|--workers=1|${folder}/a.bt|unset\n`);
  });

  test('says why Electron failed and serves instead, even with no browser to open', async () => {
    const installation = installWithElectron('echo "No usable sandbox!" >&2; exit 1');
    const program = installation.start(folderWith(), [], { DISPLAY: ':false' });
    expect((await fetch(await program.url())).ok).toBe(true);
    expect(await program.stop()).toBe(0);
    expect(program.output.stderr).toMatch(/^Espalier runs in a browser, because .*sudo chown.*\n/);
    expect(program.output.stderr).toContain('No browser could be opened');
  });

  test('reports a file that it cannot open before starting anything', async () => {
    const folder = folderWith({ 'a.bt': new Uint8Array([0xff]) });
    const program = installWithElectron('echo started').start(folder, ['a.bt']);
    expect(await program.exited).toBe(1);
    expect(program.output.stderr).toContain('Cannot read a.bt: it is not UTF-8 text.');
  });
});
