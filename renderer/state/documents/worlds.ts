import type { World } from '#core/worlds/world';

import { useWorlds, worldState } from '../worlds';
import { isAbsolute } from './paths';
import { useDocuments } from './store';

/** The built-in worlds, and those of the user's on the disk that the window has met, in a tab or otherwise. */
export function useOfferedWorlds(): World[] {
  const { builtIn, own } = useWorlds();
  const keys = [...useDocuments().documents.map(({ shown }) => shown), ...Object.keys(own)];
  const worlds = keys
    .flatMap((key) => worldState(key).world ?? [])
    .filter(({ name }) => isAbsolute(name));
  return [...builtIn, ...new Map(worlds.map((world) => [world.name, world])).values()];
}

/** A world's title, with its folder's name if another of them has that title too. */
export function titleAmong(
  worlds: readonly Pick<World, 'name' | 'title'>[],
  { name, title }: Pick<World, 'name' | 'title'>,
): string {
  const isShared = worlds.some((other) => other.title === title && other.name !== name);
  const folder = name.split(/[/\\]/).at(-2);
  return isShared && folder ? `${title} (${folder})` : title;
}
