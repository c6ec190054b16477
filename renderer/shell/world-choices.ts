import { WORLDS } from '#core/worlds/registry';
import { usualEpisodesOf, type World } from '#core/worlds/world';

import { type Preferences, usePreferences } from './preferences';

/** What tests, replays and comparisons play. Each world remembers its own. */
export interface WorldChoices {
  /** The key of an option of the scenario select. */
  readonly scenario: string;
  readonly episodes: number;
}

/** The first world's are stored at the top of the preferences, where every version looks for them. */
export function choicesFor(world: World, preferences = usePreferences.getState()): WorldChoices {
  const stored: Preferences['worlds'][string] | undefined =
    world === WORLDS[0] ? preferences : preferences.worlds[world.vocabulary.world];
  return { scenario: stored?.scenario ?? '', episodes: stored?.episodes ?? usualEpisodesOf(world) };
}

export function useChoice<Key extends keyof WorldChoices>(
  world: World,
  key: Key,
): WorldChoices[Key] {
  return usePreferences((preferences) => choicesFor(world, preferences)[key]);
}

export function choose(world: World, choices: Partial<WorldChoices>): void {
  const name = world.vocabulary.world;
  usePreferences.setState(({ worlds }) =>
    world === WORLDS[0]
      ? choices
      : { worlds: { ...worlds, [name]: { ...worlds[name], ...choices } } },
  );
}
