import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';

import { unlessRefused } from '#core/errors';
import { parseXml } from '#core/language/xml/parse';
import { LIMITS } from '#core/limits';

import { explained, regularFile } from './disk';

/** Gives a path's real one, or nothing if the host may not read there. */
export type Permit = (path: string) => string | undefined;

/** A workspace's `src` holds repositories, which hold packages, at times in folders of their own. */
const DEEPEST_PACKAGE = 4;
const MOST_FOLDERS = 5000;

/** A folder and those above it, as far as the host may read. */
export function foldersAbove(folder: string, permit: Permit): string[] {
  if (!permit(folder)) return [];
  return dirname(folder) === folder ? [folder] : [folder, ...foldersAbove(dirname(folder), permit)];
}

/** The entries of a folder, or none if it cannot be listed. */
export function namesIn(folder: string, kind: 'folders' | 'files'): string[] {
  const entries = unlessRefused(() =>
    explained('read', folder, () => readdirSync(folder, { withFileTypes: true })),
  );
  return (entries ?? [])
    .filter((entry) => !entry.name.startsWith('.') && entry.isDirectory() === (kind === 'folders'))
    .map(({ name }) => name)
    .toSorted();
}

/**
 * The folders that may be a ROS package's, for a file in `folder`, the likeliest first. Its source comes
 * before its installed copy, since the source is what a user means to edit.
 */
export function* packageFolders(name: string, folder: string, permit: Permit): Generator<string> {
  const above = foldersAbove(folder, permit);
  const own = above.find((each) => packageAt(each, permit) !== undefined);
  const workspace = above.findLast(
    (each) => basename(each) === 'src' && (!own || own.startsWith(each)),
  );
  const repository = above.find((each) => existsSync(join(each, '.git')));
  const beside = own && above[above.indexOf(own) + 1];
  const listed = (variable: string): string[] =>
    process.env[variable]?.split(delimiter).filter(Boolean) ?? [];

  const sources = [own, beside, repository, workspace, ...listed('ROS_PACKAGE_PATH')];
  for (const top of new Set(sources)) if (top) yield* packagesUnder(top, name, permit);
  const installs = above.flatMap((each) => [join(each, 'install', name), join(each, 'install')]);
  for (const prefix of [...listed('AMENT_PREFIX_PATH'), ...installs]) {
    const share = permit(join(prefix, 'share', name));
    if (share && existsSync(share)) yield share;
  }
}

function* packagesUnder(top: string, name: string, permit: Permit): Generator<string> {
  const pending = permit(top) ? [{ folder: top, depth: 0 }] : [];
  for (const { folder, depth } of pending) {
    const found = packageAt(folder, permit);
    if (found === name) yield folder;
    // Packages do not nest.
    if (found !== undefined || depth === DEEPEST_PACKAGE) continue;
    for (const inner of namesIn(folder, 'folders').slice(0, MOST_FOLDERS - pending.length))
      pending.push({ folder: join(folder, inner), depth: depth + 1 });
  }
}

/** The name in a folder's `package.xml`, which need not be the folder's. */
function packageAt(folder: string, permit: Permit): string | undefined {
  const manifest = existsSync(join(folder, 'package.xml')) && permit(join(folder, 'package.xml'));
  if (!manifest) return undefined;
  const root = unlessRefused(() =>
    explained('read', manifest, () => {
      const isSmall = regularFile(manifest).size <= LIMITS.treeFileBytes;
      return isSmall ? parseXml(readFileSync(manifest, 'utf8')) : undefined;
    }),
  );
  return root?.children.find(({ name }) => name === 'name')?.texts[0]?.text;
}
