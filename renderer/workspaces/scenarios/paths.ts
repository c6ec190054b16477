import { type ScenarioJson, valueAt } from '#core/worlds/files/editing';

import { PATH_MARK, rebased } from '../../state/documents/paths';
import type { Editing } from './editing';

/* A scenario file names tree files and a user's world from its own folder. */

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
  const placed = adapter.world.version
    ? adapter.withSetting(named, ['world'], rebased(adapter.world.name, null, target))
    : named;
  return lists.reduce((moved, { path }) => {
    const entries = treesIn(valueAt(draft, path));
    if (!entries.some(isPath)) return moved;
    return adapter.withSetting(
      moved,
      path,
      entries.map((entry) => (isPath(entry) ? rebased(entry, home.path, target) : entry)),
    );
  }, placed);
}
