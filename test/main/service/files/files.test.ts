import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join, resolve } from 'node:path';

import { describe, expect, test } from 'vitest';

import { InputError } from '#core/errors';
import { LIMITS } from '#core/limits';
import { parseTreeFile } from '#core/worlds/registry';
import { explained } from '#main/service/files/disk';
import { createFiles } from '#main/service/files/files';
import { type FolderContents, folderWith } from '#test/support/folders';

const onWindows = process.platform === 'win32';

const DATABASE = 'SQLite format 3\0 and its pages';

function filesWith(contents: FolderContents) {
  const folder = folderWith(contents);
  const at = (name: string) => join(folder, name);
  return { folder, at, files: createFiles({ folder, confined: false }) };
}

describe('reading', () => {
  test('a file keeps the name that was typed', () => {
    const { files } = filesWith({ 'a.bt': 'Wait' });
    expect(files.read('./a.bt', 'tree')).toEqual({ file: './a.bt', text: 'Wait' });
  });

  test.each([
    ['gone.bt', 'it does not exist'],
    ['folder', 'it is a folder'],
    ['latin.bt', 'it is not UTF-8 text'],
    ['store.bt', 'it is a database'],
    ['nul\0.bt', 'its name holds a character'],
  ])('%j is refused because %s', (name, cause) => {
    const { files } = filesWith({
      'folder/a.bt': '',
      'latin.bt': Buffer.from('; árbol', 'latin1'),
      'store.bt': DATABASE,
    });
    expect(() => files.read(name, 'tree')).toThrow(InputError);
    expect(() => files.read(name, 'tree')).toThrow(`Cannot read ${name}: ${cause}`);
  });

  test.each([
    ['little', (text: string) => Buffer.from(text, 'utf16le')],
    ['big', (text: string) => Buffer.from(text, 'utf16le').swap16()],
  ])('%s-endian UTF-16 gives the same text, and does not look changed on disk', (_, encode) => {
    const text = '\uFEFF; árbol 🌳\r\nWait';
    const { files } = filesWith({ 'a.bt': encode(text) });
    expect(files.open('a.bt', 'tree')).toEqual({
      file: 'a.bt',
      text,
      revision: files.revision('a.bt'),
    });
  });

  test('a file at the size limit is read, and one byte more is refused', () => {
    const { files, at } = filesWith({ 'a.bt': ' '.repeat(LIMITS.treeFileBytes) });
    expect(files.read('a.bt', 'tree').text).toHaveLength(LIMITS.treeFileBytes);
    fs.appendFileSync(at('a.bt'), ' ');
    expect(() => files.read('a.bt', 'tree')).toThrow('larger than the limit of 5 MB');
  });

  test.skipIf(onWindows)('a pipe and a circle of links are refused rather than waited on', () => {
    const { files, at } = filesWith({});
    execFileSync('mkfifo', [at('pipe.bt')]);
    fs.symlinkSync('loop.bt', at('loop.bt'));
    expect(() => files.read('pipe.bt', 'tree')).toThrow('not a regular file');
    expect(() => files.write('pipe.bt', 'Wait')).toThrow('not a regular file');
    expect(() => files.read('loop.bt', 'tree')).toThrow('go round in a circle');
  });
});

describe('writing', () => {
  test('opening and saving changes no byte, and leaves no other file', () => {
    const bytes = Buffer.from('\uFEFF; árbol 🌳\r\n\tWait\r');
    const { files, folder, at } = filesWith({ 'a.bt': bytes });
    files.write('a.bt', files.read('a.bt', 'tree').text);
    expect(fs.readFileSync(at('a.bt'))).toEqual(bytes);
    expect(fs.readdirSync(folder)).toEqual(['a.bt']);
  });

  test.skipIf(onWindows)('a reader that has the file open never sees a mixture', () => {
    const { files, at } = filesWith({ 'a.bt': 'Wait' });
    const reader = fs.openSync(at('a.bt'), 'r');
    files.write('a.bt', 'LookLeft');
    expect(fs.readFileSync(reader, 'utf8')).toBe('Wait');
    fs.closeSync(reader);
  });

  test.skipIf(onWindows)('the mode and both kinds of link survive a save', () => {
    const { files, at } = filesWith({ 'a.bt': 'Wait' });
    fs.chmodSync(at('a.bt'), 0o660);
    fs.symlinkSync('a.bt', at('soft.bt'));
    files.write('soft.bt', 'LookLeft');
    expect(fs.readlinkSync(at('soft.bt'))).toBe('a.bt');
    expect(fs.readFileSync(at('a.bt'), 'utf8')).toBe('LookLeft');
    expect(fs.statSync(at('a.bt')).mode & 0o777).toBe(0o660);

    fs.linkSync(at('a.bt'), at('hard.bt'));
    files.write('a.bt', 'Wait');
    expect(fs.readFileSync(at('hard.bt'), 'utf8')).toBe('Wait');
  });

  test.skipIf(onWindows)('a save that runs out of room part-way leaves the file as it was', () => {
    const text = `${'; A comment that takes up room.\n'.repeat(500)}(Do    Wait Wait)`;
    const { folder, at } = filesWith({ 'a.bt': text });
    const save = [process.execPath, resolve('bin/espalier.js'), 'fmt', '--write', 'a.bt'];
    const { stderr } = spawnSync('sh', ['-c', 'ulimit -f 1 && exec "$@"', 'sh', ...save], {
      cwd: folder,
      encoding: 'utf8',
    });
    expect(stderr).toContain('Cannot write a.bt: it would be larger than the system allows.');
    expect(fs.readFileSync(at('a.bt'), 'utf8')).toBe(text);
    expect(fs.readdirSync(folder)).toEqual(['a.bt']);
  });

  test.each(['runs.db', 'runs.db-wal', 'runs.db-journal'])('%s is never written over', (name) => {
    const { files, folder, at } = filesWith({ 'runs.db': DATABASE });
    expect(() => files.write(name, 'Wait')).toThrow(`Cannot write ${name}: it is a database.`);
    expect(fs.readdirSync(folder)).toEqual(['runs.db']);
    expect(fs.readFileSync(at('runs.db'), 'utf8')).toBe(DATABASE);
  });

  test.skipIf(onWindows)('a save outlasts a program that holds the file for a moment', () => {
    const held = `
      const fs = require('node:fs');
      const { renameSync } = fs;
      let refusals = 3;
      fs.renameSync = (...paths) => {
        if (refusals-- > 0) throw Object.assign(new Error('held'), { code: 'EPERM' });
        renameSync(...paths);
      };
      require('node:module').syncBuiltinESMExports();`;
    const { folder, at } = filesWith({ 'a.bt': '(Do    Wait Wait)', 'held.cjs': held });
    const save = ['-r', './held.cjs', resolve('bin/espalier.js'), 'fmt', '--write', 'a.bt'];
    expect(spawnSync(process.execPath, save, { cwd: folder }).status).toBe(0);
    expect(fs.readFileSync(at('a.bt'), 'utf8')).not.toContain('Do    Wait');
  });

  test('a missing folder and a folder in the way are named as such', () => {
    const { files } = filesWith({ 'folder/a.bt': '' });
    expect(() => files.write('no/a.bt', '')).toThrow('no/a.bt: its folder does not exist.');
    expect(() => files.write('folder', '')).toThrow('Cannot write folder: it is a folder.');
  });

  test.each([
    ['ENOSPC', 'the disk is full'],
    ['EACCES', 'permission is denied'],
    ['EROFS', 'the disk is read-only'],
  ])('%s is explained as "%s"', (code, cause) => {
    const fail = () => {
      throw Object.assign(new Error(code), { code });
    };
    expect(() => explained('write', 'a.bt', fail)).toThrow(`Cannot write a.bt: ${cause}.`);
  });
});

describe('used files', () => {
  test('a path is relative to its user, with either slash', () => {
    const { files } = filesWith({ 'trees/a.bt': '', 'trees/parts/b.bt': 'b' });
    const expected = { file: join('trees', 'parts', 'b.bt'), text: 'b' };
    expect(files.readUsed('parts/b.bt', 'trees/a.bt')).toEqual(expected);
    expect(files.readUsed('parts\\b.bt', 'trees/a.bt')).toEqual(expected);
  });

  test.skipIf(onWindows)('one file has one name, however it is reached', () => {
    const { files, at } = filesWith({ 'a.bt': '', 'parts/b.bt': '' });
    fs.symlinkSync('parts', at('alias'));
    const paths = ['parts/b.bt', 'alias/b.bt', './parts/../parts/b.bt', at('parts/b.bt')];
    expect(new Set(paths.map((path) => files.readUsed(path, 'a.bt').file)).size).toBe(1);
  });

  test('a circle through the root file is seen, however the root was typed', () => {
    const { files } = filesWith({ 'a.bt': '(use "sub/b.bt") Wait', 'sub/b.bt': '(use "../a.bt")' });
    for (const typed of ['./a.bt', 'sub/../a.bt']) {
      const document = parseTreeFile(files.read(typed, 'tree'), files.readUsed);
      expect(document.diagnostics.map(({ message }) => message)).toEqual([
        '"../a.bt" uses this file in turn, which makes a circle.',
      ]);
    }
  });
});

describe.skipIf(onWindows)('a confined host', () => {
  function confined() {
    const outer = folderWith({ 'work/a.bt': 'Wait', 'work/..b.bt': 'b', 'work-2/c.bt': 'c' });
    const folder = join(outer, 'work');
    fs.symlinkSync('../work-2', join(folder, 'door'));
    fs.symlinkSync('../work-2/c.bt', join(folder, 'link.bt'));
    fs.symlinkSync('../work-2/new.bt', join(folder, 'dangling.bt'));
    return { outer, files: createFiles({ folder, confined: true }) };
  }

  test.each(['../work-2/c.bt', '../gone.bt', 'door/c.bt', 'door/new.bt', 'link.bt', 'dangling.bt'])(
    'neither reads nor writes %s',
    (path) => {
      const { outer, files } = confined();
      expect(() => files.read(path, 'tree')).toThrow('it is outside');
      expect(() => files.readUsed(path, 'a.bt')).toThrow('it is outside');
      expect(() => files.revision(path)).toThrow('it is outside');
      expect(() => files.write(path, 'Wait')).toThrow('it is outside');
      expect(fs.readdirSync(join(outer, 'work-2'))).toEqual(['c.bt']);
      expect(fs.readFileSync(join(outer, 'work-2/c.bt'), 'utf8')).toBe('c');
    },
  );

  test('reads what is inside, even by a path that looks as if it leaves', () => {
    const { files } = confined();
    expect(files.read('..b.bt', 'tree').text).toBe('b');
    expect(files.read('../work/a.bt', 'tree').text).toBe('Wait');
  });
});
