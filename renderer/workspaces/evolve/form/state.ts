import { z } from 'zod';
import { create } from 'zustand';

import { FUNCTION_SETS } from '#core/evolution/primitive-set';
import { PRESETS } from '#core/evolution/problem';

import { type FormSeed, StoredSeed, withParse } from '../../../panes/runs/seed';
import { restoreBackend } from '../../../state/backend';
import { isAbsolute } from '../../../state/documents/paths';
import { showWorkspace } from '../../../state/navigation';
import { choicesFor } from '../../../state/preferences';
import { chooseArchivedScenario } from '../../../state/scenarios';
import { store } from '../../../state/storage/storage';
import { refreshWorld, worldState } from '../../../state/worlds';
import { attempt } from '../../../ui/toasts';
import { restoreTuningForm, setTuningForm } from '../tuning/form';

const KEY = 'run-form';
const USUAL_BUDGET = 400_000;

const ScenarioFile = z.object({ file: z.string(), text: z.string() });

/** Left unset, it follows the preset, the budget or the seeds. */
const unlessSet = z.number().optional().catch(undefined);

/** Each field falls back by itself, so a form stored by any version can be read. */
const StoredForm = z.object({
  name: z.string().catch(''),
  /** A world's name. It counts until there is a seed. */
  world: z.string().optional().catch(undefined),
  seeds: z.array(StoredSeed).catch([]),
  /** The scenario that a run file brought. The choice of scenario itself is a preference. */
  brought: ScenarioFile.optional().catch(undefined),
  alsoTrainOn: z.array(ScenarioFile).catch([]),
  testOn: z.array(ScenarioFile).catch([]),
  objectives: z.array(z.string()).catch([]),
  preset: z.enum(PRESETS.map(({ name }) => name)).catch(PRESETS[0].name),
  /** The search's settings that have been changed. */
  search: z.record(z.string(), z.number()).catch({}),
  functions: z
    .union([z.enum(FUNCTION_SETS), z.array(z.string()).readonly()])
    .optional()
    .catch(undefined),
  length: z.enum(['generations', 'budget', 'either']).catch('generations'),
  generations: unlessSet,
  budget: z.number().catch(USUAL_BUDGET),
  population: unlessSet,
  team: unlessSet,
  sharedTree: z.boolean().catch(false),
  seed: z.number().catch(1),
  repeats: z.number().catch(1),
  championEpisodes: unlessSet,
});

export interface RunForm extends Readonly<Omit<z.infer<typeof StoredForm>, 'seeds'>> {
  readonly seeds: readonly FormSeed[];
  /** Rises when the whole form is replaced, so that its fields forget what was being typed. */
  readonly edition: number;
}

export const BLANK_FORM: RunForm = { ...StoredForm.parse({}), seeds: [], edition: 0 };

export const useRunForm = create<RunForm>(() => BLANK_FORM);

export const setForm: (change: Partial<RunForm>) => void = useRunForm.setState;

export function replaceForm(form: RunForm): void {
  useRunForm.setState(({ edition }) => ({ ...form, edition: edition + 1 }), true);
}

export function showRunForm(): void {
  setTuningForm({ isShown: false });
  showWorkspace('evolve');
}

async function restoreBrought({ world: name, brought }: z.infer<typeof StoredForm>): Promise<void> {
  if (name === undefined || !brought) return;
  if (isAbsolute(name)) await refreshWorld(name);
  const { world } = worldState(name);
  if (world && brought.file === choicesFor(world).scenario) chooseArchivedScenario(world, brought);
}

export function restoreRunForm(stored: ReadonlyMap<string, unknown>): void {
  restoreBackend(stored);
  restoreTuningForm(stored);
  const { data } = StoredForm.safeParse(stored.get(KEY));
  if (data) {
    replaceForm({ ...BLANK_FORM, ...data, seeds: data.seeds.map(withParse) });
    attempt(() => restoreBrought(data));
  }
  useRunForm.subscribe(() => store(KEY, () => StoredForm.parse(useRunForm.getState())));
}
