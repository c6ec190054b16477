import { type ScenarioJson, valueAt } from '#core/worlds/files/editing';

import { isAbsolute } from '../../state/documents/paths';
import type { Editing } from './editing';

/* A scenario file names tree files from its own folder. */

const PATH_MARK = /[./\\]/;

function partsOf(path: string): string[] {
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === '..' && parts.length > 1) parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts;
}

/** The path that reaches from the file `to` what `path` reaches from the file `from`. */
export function rebased(path: string, from: string | null, to: string): string {
  if (!isAbsolute(path) && from === null) return path;
  const target = partsOf(isAbsolute(path) ? path : `${from}/../${path}`);
  const folder = partsOf(to).slice(0, -1);
  const parting = folder.findIndex((part, index) => part !== target[index]);
  // No relative path leads to another drive.
  if (parting === 0) return target.join('/');
  const shared = parting < 0 ? folder.length : parting;
  const relative = [...folder.slice(shared).map(() => '..'), ...target.slice(shared)].join('/');
  // A bare word would name a bot.
  return PATH_MARK.test(relative) ? relative : `./${relative}`;
}

/** The entries of a field of trees, which a file may give as a single one. */
export function treesIn(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [value];
}

/** An entry is a path, a bot's name, or an object that holds a tree. */
export function isPath(entry: unknown): entry is string {
  return typeof entry === 'string' && PATH_MARK.test(entry);
}

/**
 * A draft as it is saved in `target`. A copy names the same tree files as its original, and takes its
 * name from its own file unless it has been given a new one.
 */
export function movedTo(
  { adapter, home, clean }: Pick<Editing, 'adapter' | 'home' | 'clean'>,
  draft: ScenarioJson,
  target: string,
): ScenarioJson {
  if (target === home.path) return draft;
  const named =
    draft['name'] === clean['name'] ? adapter.withSetting(draft, ['name'], undefined) : draft;
  const lists = adapter
    .groups(draft)
    .flatMap(({ fields }) => fields.filter(({ kind }) => kind === 'trees'));
  return lists.reduce((moved, { path }) => {
    const entries = treesIn(valueAt(draft, path));
    if (!entries.some(isPath)) return moved;
    return adapter.withSetting(
      moved,
      path,
      entries.map((entry) => (isPath(entry) ? rebased(entry, home.path, target) : entry)),
    );
  }, named);
}
