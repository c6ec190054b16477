import { z } from 'zod';
import { create } from 'zustand';

import { usualEpisodesOf, type World } from '#core/worlds/world';

import { applyTheme } from '../ui/theme';
import { store } from './storage/storage';

/** Each field falls back by itself, so preferences stored by any version can be read. */
const Preferences = z.object({
  theme: z.enum(['system', 'light', 'dark']).catch('system'),
  direction: z.enum(['right', 'down']).catch('right'),
  foldArguments: z.boolean().catch(true),
  minimap: z.boolean().catch(false),
  /** Whether the side panel is shown. */
  palette: z.boolean().catch(true),
  sideTab: z
    .enum(['palette', 'inspector', 'outline', 'blackboard', 'tests', 'words'])
    .catch('palette'),
  layers: z.record(z.string(), z.boolean()).catch({}),
  /** Whether a replay that is drawn has its plots too. */
  plots: z.boolean().catch(false),
  largeReplay: z.boolean().catch(false),
  scenario: z.string().catch(''),
  scenarioFiles: z.array(z.string()).catch([]),
  episodes: z.int().positive().catch(1000),
  worlds: z
    .record(z.string(), z.object({ scenario: z.string(), episodes: z.int().positive() }).partial())
    .catch({}),
  seed: z.int().nonnegative().catch(1),
  /** The last that was typed. It is only offered again. */
  monitorAddress: z.string().catch(''),
  recentFiles: z.array(z.string()).catch([]),
});

export type Preferences = z.infer<typeof Preferences>;

export const usePreferences = create<Preferences>(() => Preferences.parse({}));

export function restorePreferences(stored: ReadonlyMap<string, unknown>): void {
  const { data } = Preferences.safeParse(stored.get('preferences'));
  if (data) usePreferences.setState(data);
  usePreferences.subscribe(() => store('preferences', usePreferences.getState));
}

/** What tests, replays and comparisons play. Each world remembers its own. */
interface WorldChoices {
  /** The key of an option of the scenario select. */
  readonly scenario: string;
  readonly episodes: number;
}

/** The first world's are stored at the top of the preferences, where every version looks for them. */
export function choicesFor(world: World, preferences = usePreferences.getState()): WorldChoices {
  const stored: Preferences['worlds'][string] | undefined = world.vocabulary.implicit
    ? preferences
    : preferences.worlds[world.name];
  return { scenario: stored?.scenario ?? '', episodes: stored?.episodes ?? usualEpisodesOf(world) };
}

export function useChoice<Key extends keyof WorldChoices>(
  world: World,
  key: Key,
): WorldChoices[Key] {
  return usePreferences((preferences) => choicesFor(world, preferences)[key]);
}

export function choose(world: World, choices: Partial<WorldChoices>): void {
  const { name } = world;
  usePreferences.setState(({ worlds }) =>
    world.vocabulary.implicit
      ? choices
      : { worlds: { ...worlds, [name]: { ...worlds[name], ...choices } } },
  );
}

/** Keeps to the theme of the preferences, which may be the system's. */
export function followTheme(): void {
  const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
  const apply = (): void => {
    const { theme } = usePreferences.getState();
    applyTheme(theme === 'system' ? (systemIsDark.matches ? 'dark' : 'light') : theme);
  };
  systemIsDark.addEventListener('change', apply);
  usePreferences.subscribe(apply);
  apply();
}
