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
