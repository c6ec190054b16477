import { z } from 'zod';
import { create } from 'zustand';

import { TUNING_DEFAULTS } from '#core/evolution/run-settings';
import { TUNERS } from '#core/evolution/tuning/problem';

import { store } from '../../../state/storage/storage';

const KEY = 'tuning-form';

/** Each field falls back by itself, so a form stored by any version can be read. */
const StoredForm = z.object({
  /** Whether the Evolve workspace shows this form, rather than the one that evolves trees. */
  isShown: z.boolean().catch(false),
  /** The id of the tab to tune. Without one that is open, it is the tab that Design shows. */
  tab: z.string().optional().catch(undefined),
  method: z.enum(TUNERS.map(({ name }) => name)).catch(TUNERS[0].name),
  name: z.string().catch(''),
  population: z.number().catch(TUNING_DEFAULTS.population),
  generations: z.number().catch(TUNING_DEFAULTS.generations),
  championEpisodes: z.number().catch(TUNING_DEFAULTS.championEpisodes),
  seed: z.number().catch(1),
  team: z.number().optional().catch(undefined),
  /** As typed. Left unset, it follows the method and the length. */
  pauses: z.string().optional().catch(undefined),
  /** The genes that keep their written values. */
  locked: z.array(z.string()).catch([]),
  /** The search's settings that have been changed. */
  search: z.record(z.string(), z.number()).catch({}),
});

export type TuningForm = Readonly<z.infer<typeof StoredForm>>;

export const useTuningForm = create<TuningForm>(() => StoredForm.parse({}));

export const setTuningForm: (change: Partial<TuningForm>) => void = useTuningForm.setState;

export function restoreTuningForm(stored: ReadonlyMap<string, unknown>): void {
  const { data } = StoredForm.safeParse(stored.get(KEY));
  if (data) setTuningForm(data);
  useTuningForm.subscribe(() => store(KEY, () => useTuningForm.getState()));
}
