import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, relative, resolve, sep } from 'node:path';

import { InputError } from '#core/errors';
import { pathsIn, setPath } from '#core/language/edits/paths';
import { applyChange, type Change } from '#core/language/edits/text-edit';
import { parseTreeFile } from '#core/worlds/registry';

import type { Files } from './files';

/**
 * The edits after which a tree file's `use` and `world` lead from `to` where they led from `from`.
 * A text that has no file yet, whose `from` is null, names files of the working folder.
 */
export function relocated(files: Files, text: string, from: string | null, to: string): Change {
  const oldFolder = from === null ? files.locate('.') : dirname(files.locate(from));
  const newFolder = dirname(files.locate(to));
  return pathsIn(text).flatMap((named) => {
    // An import gives its world's whole path only because it has no folder to start from.
    const awaitsFolder = from === null && named.form === 'world';
    if (isAbsolute(named.path) ? !awaitsFolder : oldFolder === newFolder) return [];
    const target = resolve(oldFolder, named.path);
    // There is no meaning to keep, and the path may well have been written for the new folder.
    if (!existsSync(target)) return [];
    return [setPath(named, relative(newFolder, target).replaceAll(sep, '/'))];
  });
}

/** A tree from the archive names a user's world by its whole path. This names it from where the tree is to be saved. */
export function savedAt(files: Files, text: string, to: string): string {
  return applyChange(text, relocated(files, text, null, to));
}

/** A tree that is saved over a file which it uses, directly or not, would destroy a part of itself. */
export function assertNotUsed(files: Files, text: string, from: string | null, to: string): void {
  const used = new Set<string>();
  parseTreeFile({ file: from ?? 'untitled', text }, (path, user) => {
    const source = files.readUsed(path, user);
    used.add(files.locate(source.file));
    return source;
  });
  const target = files.locate(to);
  if (used.has(target) && (from === null || files.locate(from) !== target))
    throw new InputError(`Cannot save over ${basename(target)}: this tree uses it.`);
}
