import { existsSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';

import { getOrInsert, groupBy } from '#core/collections';
import { unlessRefused } from '#core/errors';
import type { UsedFileReader } from '#core/language/checking/scope';
import { entriesIn, treesCalledIn } from '#core/language/xml/models';
import {
  childrenNamed,
  MOST_PROJECT_FILES,
  pathOfInclude,
  type XmlFile,
  xmlFileOf,
} from '#core/language/xml/project';
import { valueIn } from '#core/language/xml/syntax';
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
      const mayMatter = source?.text.includes('<root');
      return (source && mayMatter && unlessRefused(() => xmlFileOf(source))) || null;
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

  const folders = foldersAbove(dirname(file), permit).slice(0, REACH);
  const top = folders.findIndex((folder) => existsSync(join(folder, '.git')));
  const candidates = ['.btproj', '.xml'].flatMap((extension) =>
    folders.slice(0, top < 0 ? undefined : top + 1).flatMap((folder) =>
      namesIn(folder, 'files')
        .filter((name) => extname(name).toLowerCase() === extension)
        .flatMap((name) => xmlAt(join(folder, name), file) ?? []),
    ),
  );
  const itself = candidates.find(({ source }) => source.file === file);
  const others = candidates.filter((each) => each !== itself);
  const beside = others.filter(({ source }) => dirname(source.file) === dirname(file));
  const includers = others.filter(includesIt);
  const members =
    includers.length > 0 || !itself
      ? [...includers, ...beside.filter(isModelAlone)]
      : loadedWith(itself, beside);
  const content = members.map(({ source }) => ({
    name: 'include',
    attributes: { path: source.file },
  }));
  return xmlOf({ name: 'root', attributes: {}, content });
}

const isModelAlone = (file: XmlFile): boolean =>
  entriesIn(file).length > 0 &&
  file.root.children.every(({ name }) => name !== 'BehaviorTree' && name !== 'include');

/**
 * With no project file, a program may register each file of a folder by itself. Files that share one
 * of models are taken for such a project, and so are those that call each other's trees.
 */
function loadedWith(itself: XmlFile, beside: readonly XmlFile[]): XmlFile[] {
  const all = [itself, ...beside];
  if (all.some(isModelAlone))
    return beside.toSorted((a, b) => Number(isModelAlone(b)) - Number(isModelAlone(a)));
  const holders = groupBy(
    all.flatMap((file) => childrenNamed(file.root, 'BehaviorTree').map((tree) => ({ file, tree }))),
    ({ tree }) => valueIn(tree, 'ID'),
  );
  // A file with includes has said where its trees are, and an ID that several files have could be any's.
  const links = all
    .filter(({ root }) => childrenNamed(root, 'include').length === 0)
    .flatMap((caller) =>
      treesCalledIn(caller).flatMap((id) => {
        const [holder, rival] = holders.get(id) ?? [];
        return holder && !rival && holder.file !== caller ? [[caller, holder.file] as const] : [];
      }),
    );
  const reached = new Set([itself]);
  for (const file of reached)
    for (const link of links) if (link.includes(file)) for (const end of link) reached.add(end);
  return [...reached].slice(1);
}
