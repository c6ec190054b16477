import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';

import { createRouterClient } from '@orpc/server';
import { expect, test } from 'vitest';

import { documentsRouter } from '#main/service/routers/documents';
import { type FolderContents, folderWith } from '#test/support/folders';

function documentsWith(contents: FolderContents) {
  const folder = folderWith(contents);
  const documents = createRouterClient(documentsRouter({ folder, confined: true }));
  return { folder, documents, at: (name: string) => join(folder, name) };
}

test('a document is saved over the revision that was read', async () => {
  const { documents, at } = documentsWith({ 'a.bt': '\uFEFFWait\r\n' });
  const { revision, ...read } = await documents.read({ path: 'a.bt', kind: 'tree' });
  expect(read).toEqual({ path: at('a.bt'), name: 'a.bt', text: '\uFEFFWait\r\n' });

  const saved = await documents.write({ path: 'a.bt', text: 'Me', expectedRevision: revision });
  const [now] = await documents.revisions({ paths: ['a.bt'] });
  expect(saved).toEqual({ conflict: false, path: at('a.bt'), name: 'a.bt', revision: now });
  expect(now).not.toBe(revision);
});

test('a text that could not be opened again is not saved over one that can', async () => {
  const { documents, at } = documentsWith({ 'a.bt': 'Wait' });
  const saving = documents.write({ path: 'a.bt', text: 'é'.repeat(2_500_001) });
  await expect(saving).rejects.toThrow('larger than the limit of 5 MB');
  expect(readFileSync(at('a.bt'), 'utf8')).toBe('Wait');
});

test('a change made on disk is a conflict, and is overwritten only on request', async () => {
  const { documents, at } = documentsWith({ 'a.bt': 'Wait' });
  const { path, revision } = await documents.read({ path: 'a.bt', kind: 'tree' });
  writeFileSync(path, 'theirs');
  const saved = await documents.write({ path, text: 'ours', expectedRevision: revision });
  expect(saved).toEqual({ conflict: true });
  expect(readFileSync(at('a.bt'), 'utf8')).toBe('theirs');

  await documents.write({ path, text: 'ours' });
  expect(readFileSync(at('a.bt'), 'utf8')).toBe('ours');
});

test('a new document does not replace a file, even one that is not text', async () => {
  const { documents } = documentsWith({ 'a.bt': new Uint8Array([0xff]) });
  const create = (path: string) => documents.write({ path, text: 'Wait', expectedRevision: null });
  expect(await create('a.bt')).toEqual({ conflict: true });
  expect(await create('b.bt')).toMatchObject({ conflict: false, name: 'b.bt' });
});

test('a file that is gone or out of reach has no revision', async () => {
  const { documents, at } = documentsWith({ 'a.bt': 'Wait', 'b.bt': 'Wait' });
  const { revision } = await documents.read({ path: 'a.bt', kind: 'tree' });
  rmSync(at('b.bt'));
  const revisions = await documents.revisions({ paths: ['a.bt', 'b.bt', '../c.bt'] });
  expect(revisions).toEqual([revision, null, null]);
});

test('a used file has the path that opening it gives', async () => {
  const { documents, at } = documentsWith({ 'trees/a.bt': '', 'parts.bt': 'parts' });
  const expected = { file: at('parts.bt'), text: 'parts' };
  expect(await documents.used({ path: '..\\parts.bt', from: at('trees/a.bt') })).toEqual(expected);
  expect(await documents.used({ path: 'parts.bt', from: null })).toEqual(expected);
});

test('a listing has folders, then files of the kind, and never leads out', async () => {
  const { documents, folder, at } = documentsWith({
    'run-10.bt': '',
    'run-9.BT': '',
    'map.json': '',
    '.hidden.bt': '',
    'trees/a.bt': '',
  });
  expect(await documents.list({ kind: 'tree' })).toEqual({
    folder,
    parent: null,
    separator: sep,
    entries: [
      { name: 'trees', path: at('trees'), isFolder: true },
      { name: 'run-9.BT', path: at('run-9.BT'), isFolder: false },
      { name: 'run-10.bt', path: at('run-10.bt'), isFolder: false },
    ],
  });
  const inner = await documents.list({ folder: 'trees', kind: 'scenario' });
  expect(inner).toMatchObject({ parent: folder, entries: [] });
  await expect(documents.list({ folder: '..', kind: 'tree' })).rejects.toThrow('it is outside');
});

test("a listing starts in the document's folder, and a typed folder starts from there", async () => {
  const { documents, folder, at } = documentsWith({ 'trees/a.bt': '', 'maps/m.json': '' });
  const listed = async (near: string, typed?: string) =>
    (await documents.list({ kind: 'tree', near, folder: typed })).folder;
  expect(await listed(at('trees/a.bt'))).toBe(at('trees'));
  expect(await listed(at('trees/a.bt'), './../maps/')).toBe(at('maps'));
  expect([await listed(at('gone/a.bt')), await listed(at('../b.bt'))]).toEqual([folder, folder]);
});

test('a tree is not saved over a file that it uses, however indirectly', async () => {
  const { documents } = documentsWith({ 'a.bt': '', 'b.bt': '(use "c.bt")', 'c.bt': '' });
  const saveAs = (to: string) => documents.relocate({ text: '(use "b.bt")', from: 'a.bt', to });
  await expect(saveAs('c.bt')).rejects.toThrow('Cannot save over c.bt: this tree uses it.');
  expect(await saveAs('d.bt')).toEqual([]);
});

test('uploads stay together under their own names, and replace nothing', async () => {
  const { documents, at } = documentsWith({ 'parts.bt': 'mine', uploads: 'a file' });
  const upload = async (...pieces: [name: string, text: string][]) => {
    const id = await documents.upload.begin();
    for (const [name, text] of pieces) await documents.upload.append({ id, name, text });
    return documents.upload.finish({ id, folder: '.' });
  };
  const [tree, half] = ['; 🌳'.slice(0, -1), '🌳'.slice(1)];
  expect(await upload(['a.bt', tree], ['a.bt', half], ['parts.bt', 'mine'])).toEqual(
    ['a.bt', 'parts.bt'].map(at),
  );
  expect(readFileSync(at('a.bt'), 'utf8')).toBe('; 🌳');

  const clashing = () => upload(['b.bt', ''], ['parts.bt', 'theirs']);
  expect(await clashing()).toEqual(['uploads-2/b.bt', 'uploads-2/parts.bt'].map(at));
  expect(await clashing()).toEqual(['uploads-2/b.bt', 'uploads-2/parts.bt'].map(at));
  expect(readFileSync(at('parts.bt'), 'utf8')).toBe('mine');
  await expect(upload(['maps/b.bt', ''])).rejects.toThrow('is not the name of a file');
});

test('a host without native dialogs says so', async () => {
  const { documents } = documentsWith({});
  await expect(documents.chooseOpen({ kind: 'tree' })).rejects.toThrow('Only the desktop app');
});
