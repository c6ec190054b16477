import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/** As many as Linux follows before it calls them a circle. */
const MOST_LINKS = 40;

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

/** Replaces the file at a real path with all of `text`, or leaves it as it was. */
export function replaceFile(path: string, text: string): void {
  const old = fs.existsSync(path) ? regularFile(path) : undefined;
  // A rename would go through even where the file itself is read-only.
  if (old) fs.accessSync(path, fs.constants.W_OK);

  const draft = join(dirname(path), `.espalier-${randomUUID()}`);
  try {
    fs.writeFileSync(draft, text, { flag: 'wx', flush: true, mode: old?.mode });
    if (old) copyAccess(old, draft);
    // A rename would part a file from its other hard links. The draft has shown that the text fits.
    if (old && old.nlink > 1) {
      fs.rmSync(draft);
      fs.writeFileSync(path, text, { flush: true });
    } else fs.renameSync(draft, path);
  } finally {
    if (fs.existsSync(draft)) fs.rmSync(draft);
  }
}

function copyAccess(from: fs.Stats, to: string): void {
  // Only root may give a file away.
  if (process.getuid?.() === 0) fs.chownSync(to, from.uid, from.gid);
  fs.chmodSync(to, from.mode);
}
