import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

import stubborn from 'stubborn-fs';

import { codeOf, InputError, messageOf } from '#core/errors';

import { sqliteHeaderOf } from '../../archive/header';

/** As many as Linux follows before it calls them a circle. */
const MOST_LINKS = 40;

/** On Windows a virus scanner or an indexer holds a file for a moment, and a rename over it then fails. */
const RENAME_PATIENCE_MS = 2000;

const SQLITE_COMPANION = /-(?:wal|shm|journal)$/;

/** Where an absolute path really leads, even if nothing is there yet. */
export function realPath(path: string, links = 0): string {
  try {
    return fs.realpathSync.native(path);
  } catch (error) {
    if (dirname(path) === path || links > MOST_LINKS) throw error;
    const folder = realPath(dirname(path), links);
    const place = join(folder, basename(path));
    // Writing through a dangling link creates its target, so that is where the path leads.
    const target = linkTarget(place);
    return target === undefined ? place : realPath(resolve(folder, target), links + 1);
  }
}

function linkTarget(path: string): string | undefined {
  try {
    return fs.readlinkSync(path);
  } catch {
    return undefined;
  }
}

export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

/** Follows links. It throws for anything but a regular file: a pipe or device could block for ever. */
export function regularFile(path: string): fs.Stats {
  const stats = fs.statSync(path);
  if (stats.isDirectory()) throw new Error('it is a folder');
  if (!stats.isFile()) throw new Error('it is not a regular file');
  return stats;
}

/**
 * Whether this is an SQLite database, or a file that SQLite keeps beside one. A database in use is
 * known by its index and is not opened: on POSIX, closing a file drops all this process's locks on it.
 */
export function isDatabase(path: string): boolean {
  const stem = path.replace(SQLITE_COMPANION, '');
  if (stem !== path && isDatabase(stem)) return true;
  if (!fs.existsSync(path) || !fs.statSync(path).isFile()) return false;
  return fs.existsSync(`${path}-shm`) || sqliteHeaderOf(path) !== undefined;
}

/** Throws unless `replaceFile` may write to this real path. Gives the file that is there, if any. */
export function assertReplaceable(path: string): fs.Stats | undefined {
  // The trailing separator makes this fail for a file that stands in the folder's place.
  fs.accessSync(dirname(path) + sep, fs.constants.W_OK);
  if (isDatabase(path)) throw new Error('it is a database');
  if (!fs.existsSync(path)) return undefined;
  const old = regularFile(path);
  // A rename would go through even where the file itself is read-only.
  fs.accessSync(path, fs.constants.W_OK);
  return old;
}

/** Replaces the file at a real path with all of `text`, or leaves it as it was. */
export function replaceFile(path: string, text: string): void {
  const old = assertReplaceable(path);
  const copy = join(dirname(path), `.espalier-${randomUUID()}`);
  try {
    fs.writeFileSync(copy, text, { flag: 'wx', flush: true, mode: old?.mode });
    if (old) copyAccess(old, copy);
    // A rename would part a file from its other hard links, so for them it is the last resort.
    if (old && old.nlink > 1 && overwritten(path, text)) return;
    stubborn.retry.renameSync({ timeout: RENAME_PATIENCE_MS })(copy, path);
  } finally {
    fs.rmSync(copy, { force: true });
  }
}

/** Writes over the old text and only then cuts off the rest, so that the file is never empty. */
function overwritten(path: string, text: string): boolean {
  try {
    fs.writeFileSync(path, text, { flag: 'r+', flush: true });
    fs.truncateSync(path, Buffer.byteLength(text));
    return true;
  } catch {
    return false;
  }
}

function copyAccess(from: fs.Stats, to: string): void {
  // Only root may give a file away.
  if (process.getuid?.() === 0) fs.chownSync(to, from.uid, from.gid);
  fs.chmodSync(to, from.mode);
}

const NOT_ALLOWED = 'permission is denied';

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: NOT_ALLOWED,
  EPERM: NOT_ALLOWED,
  EBUSY: 'another program is using it',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it would be larger than the system allows',
  EISDIR: 'it is a folder',
  ELOOP: 'its links go round in a circle',
  ENAMETOOLONG: 'its name is too long',
  ENOSPC: 'the disk is full',
  ENOTDIR: 'its path treats a file as a folder',
  EROFS: 'the disk is read-only',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text. Save it again with the UTF-8 encoding',
  ERR_INVALID_ARG_VALUE: 'its name holds a character that no file name can',
};

/** Runs `action`, turning what the file system throws into a sentence about the file `name`. */
export function explained<T>(verb: 'read' | 'write', name: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (error instanceof InputError) throw error;
    const code = codeOf(error) ?? '';
    const missing = verb === 'read' ? 'it does not exist' : 'its folder does not exist';
    const cause = code === 'ENOENT' ? missing : (CAUSES[code] ?? messageOf(error));
    throw new InputError(`Cannot ${verb} ${name}: ${cause}.`, { cause: error });
  }
}
