import { existsSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';

import { getOrInsert } from '#core/collections';
import { unlessRefused } from '#core/errors';
import type { UsedFileReader } from '#core/language/checking/scope';
import { entriesIn } from '#core/language/xml/models';
import {
  childrenNamed,
  MOST_PROJECT_FILES,
  pathOfInclude,
  type XmlFile,
  xmlFileOf,
} from '#core/language/xml/project';
import { LIMITS } from '#core/limits';
import { xmlOf } from '#core/markup';

import { foldersAbove, namesIn, type Permit } from './ros-packages';

/** How many folders are looked in for what includes a file: its own, and those above. */
const REACH = 4;

/**
 * The XML for `SURROUNDINGS`. Groot2 keeps the models, and the list of a project's files, in a `.btproj`
 * that the files know nothing of, so a file's project can be found only by looking for one that includes it.
 * `file` is a real path, and `readUsed` names files by theirs.
 */
export function surroundingsOf(file: string, readUsed: UsedFileReader, permit: Permit): string {
  const read = new Map<string, XmlFile | null>();
  let size = 0;
  const xmlAt = (path: string, from: string): XmlFile | null =>
    getOrInsert(read, JSON.stringify([path, dirname(from)]), () => {
      if (read.size >= MOST_PROJECT_FILES || size > LIMITS.foreignTreeBytes) return null;
      const source = unlessRefused(() => readUsed(path, from));
      size += source?.text.length ?? 0;
      const mayMatter =
        source && (source.file === file || /<(?:include|TreeNodes?Model)/.test(source.text));
      return (mayMatter && unlessRefused(() => xmlFileOf(source))) || null;
    });
  const includesIt = (top: XmlFile): boolean => {
    const reached = new Map([[top.source.file, top]]);
    for (const { root, source } of reached.values()) {
      for (const path of childrenNamed(root, 'include').flatMap(
        (each) => pathOfInclude(each) ?? [],
      )) {
        const next = xmlAt(path, source.file);
        if (next && !reached.has(next.source.file)) reached.set(next.source.file, next);
      }
    }
    return reached.has(file);
  };
  const isModelBeside = (other: XmlFile): boolean =>
    dirname(other.source.file) === dirname(file) &&
    entriesIn(other).length > 0 &&
    other.root.children.every(({ name }) => name !== 'BehaviorTree' && name !== 'include');

  const folders = foldersAbove(dirname(file), permit).slice(0, REACH);
  const top = folders.findIndex((folder) => existsSync(join(folder, '.git')));
  const candidates = ['.btproj', '.xml'].flatMap((extension) =>
    folders.slice(0, top < 0 ? undefined : top + 1).flatMap((folder) =>
      namesIn(folder, 'files')
        .filter((name) => extname(name).toLowerCase() === extension)
        .flatMap((name) => xmlAt(join(folder, name), file) ?? []),
    ),
  );
  const others = candidates.filter(({ source }) => source.file !== file);
  const content = [...others.filter(includesIt), ...others.filter(isModelBeside)].map(
    ({ source }) => ({ name: 'include', attributes: { path: source.file } }),
  );
  return xmlOf({ name: 'root', attributes: {}, content });
}
