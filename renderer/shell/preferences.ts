import { z } from 'zod';
import { create } from 'zustand';

import { store } from './storage';

/** Each field falls back by itself, so preferences stored by any version can be read. */
const Preferences = z.object({
  theme: z.enum(['system', 'light', 'dark']).catch('system'),
  direction: z.enum(['right', 'down']).catch('right'),
  foldArguments: z.boolean().catch(true),
  minimap: z.boolean().catch(false),
  palette: z.boolean().catch(true),
  layers: z.record(z.string(), z.boolean()).catch({}),
  largeReplay: z.boolean().catch(false),
  scenario: z.string().catch(''),
  scenarioFiles: z.array(z.string()).catch([]),
  episodes: z.int().positive().catch(1000),
  worlds: z
    .record(z.string(), z.object({ scenario: z.string(), episodes: z.int().positive() }).partial())
    .catch({}),
  seed: z.int().nonnegative().catch(1),
  recentFiles: z.array(z.string()).catch([]),
});

export type Preferences = z.infer<typeof Preferences>;

export const usePreferences = create<Preferences>(() => Preferences.parse({}));

export function restorePreferences(stored: ReadonlyMap<string, unknown>): void {
  const { data } = Preferences.safeParse(stored.get('preferences'));
  if (data) usePreferences.setState(data);
  usePreferences.subscribe(() => store('preferences', usePreferences.getState));
}
