import { symlinkSync } from 'node:fs';
import { join } from 'node:path';

import { expect, test } from 'vitest';

import { applyChange } from '#core/language/edits/text-edit';
import { createFiles } from '#main/service/files/files';
import { relocated } from '#main/service/files/relocation';
import { folderWith } from '#test/support/folders';

function mover() {
  const folder = folderWith({
    'parts.bt': '',
    'game.json': '',
    'trees/near.bt': '',
    'other/deep/near.bt': '',
  });
  const files = createFiles({ folder, confined: true });
  const move = (text: string, from: string | null, to: string): string =>
    applyChange(text, relocated(files, text, from, to));
  return { folder, move };
}

test('a moved tree names the same world and used files, and nothing else changes', () => {
  const text = '(world "../game.json") ; "near.bt"\r\n(use "near.bt") (USE "..\\parts.bt") (Wait';
  expect(mover().move(text, 'trees/a.bt', 'other/deep/b.bt')).toBe(
    '(world "../../game.json") ; "near.bt"\r\n(use "../../trees/near.bt") (USE "../../parts.bt") (Wait',
  );
});

test('a built-in world, a whole path and a path to nothing stay as they are written', () => {
  const { folder, move } = mover();
  const text = `(world arena) (use "${join(folder, 'parts.bt')}") (use "near.bt")`;
  expect(move(text, 'a.bt', 'trees/a.bt')).toBe(text);
});

test('within one folder no path changes', () => {
  expect(mover().move('(use "./parts.bt")', 'a.bt', 'b.bt')).toBe('(use "./parts.bt")');
});

test('a text with no file starts from the working folder, and its world becomes relative', () => {
  const { folder, move } = mover();
  const text = `(world "${join(folder, 'game.json')}") (use "parts.bt")`;
  expect(move(text, null, 'trees/a.bt')).toBe('(world "../game.json") (use "../parts.bt")');
  expect(move(text, null, 'a.bt')).toBe('(world "game.json") (use "parts.bt")');
});

test('paths start from where a linked folder really is, as they do when they are read', () => {
  const { folder, move } = mover();
  symlinkSync(join(folder, 'other/deep'), join(folder, 'link'), 'junction');
  expect(move('(use "parts.bt")', 'a.bt', 'link/a.bt')).toBe('(use "../../parts.bt")');
});

test('a path that a tree file cannot quote is refused', () => {
  const files = createFiles({ folder: folderWith({ 'a"b/parts.bt': '' }), confined: true });
  expect(() => relocated(files, '(use "parts.bt")', 'a"b/a.bt', 'a.bt')).toThrow('holds a quote');
});
