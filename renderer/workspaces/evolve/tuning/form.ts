import { z } from 'zod';
import { create } from 'zustand';

import { InputError, messageOf } from '#core/errors';
import { TUNING_DEFAULTS } from '#core/evolution/run-settings';
import { genesOf } from '#core/evolution/tuning/genes';
import { INTERACTIVE } from '#core/evolution/tuning/interactive';
import { settleLocks } from '#core/evolution/tuning/locks';
import { poseTuning, TUNERS } from '#core/evolution/tuning/problem';
import type { TuningProblem } from '#core/evolution/tuning/tuner';
import { runnable } from '#core/language/checking/document';
import { shortened } from '#core/wording';
import { parseResolved } from '#core/worlds/registry';
import { placeOf, type Scenario } from '#core/worlds/world';

import type { Inputs } from '../../../connection/service';
import { type OpenDocument, resolvedText } from '../../../state/documents/document';
import { store } from '../../../state/storage/storage';
import { whyNoWorld } from '../../../state/worlds';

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
  keepsTests: z.boolean().catch(true),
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

/** The pauses as the form shows them. An interactive run that is not told pauses at each third. */
export function pausesText({ pauses, method, generations }: TuningForm): string {
  if (pauses !== undefined || method !== INTERACTIVE.name) return pauses ?? '';
  const thirds = [1, 2].map((third) => Math.floor((generations * third) / 3));
  return [...new Set(thirds.filter((count) => count > 0))].join(', ');
}

function pausesOf(form: TuningForm): number[] {
  const words = pausesText(form).split(/[\s,;]+/);
  const stray = words.find((word) => !/^\d*$/.test(word));
  if (stray === undefined) return words.filter(Boolean).map(Number);
  throw new InputError(
    `A pause is given by a generation's number, and "${shortened(stray)}" is not.`,
  );
}

export function usualName({ name }: OpenDocument, scenario: Scenario): string {
  return shortened(`${name}, tuned on ${placeOf(scenario)}`, 100);
}

/** Problems in the tree are found here, where their lines are still those of the user's text. */
export function requestOf(
  form: TuningForm,
  document: OpenDocument,
  scenario: Scenario,
): Inputs['runs']['tune'] {
  const { method, population, generations, championEpisodes, seed, team, search } = form;
  if (document.parsed.xml)
    throw new InputError("Tuning writes a tree file's params. Import the XML first.");
  const refusal = whyNoWorld(document.parsed);
  if (refusal) throw new InputError(refusal);
  const program = runnable(document.parsed);
  const locked = genesOf(program).filter(({ name }) => form.locked.includes(name));
  return {
    name: form.name.trim() || usualName(document, scenario),
    scenario: scenario.json,
    tree: { name: document.name, program: resolvedText(program) },
    file: document.path,
    preset: method,
    population,
    generations,
    championEpisodes,
    seed,
    team,
    search,
    pauses: pausesOf(form),
    locks: locked.map(({ name }) => ({ gene: name })),
  };
}

/** What the form would start, or why it would be refused. */
export function planOf(
  form: TuningForm,
  document: OpenDocument,
  scenario: Scenario,
): { readonly problem?: TuningProblem; readonly refusal?: string } {
  try {
    const { pauses, locks = [], ...request } = requestOf(form, document, scenario);
    const choices = { ...request, alsoTrainOn: [], testOn: [], tuning: { pauses } };
    const [{ name, parsed }, { world }] = [document, scenario];
    const program = world.version ? parseResolved(request.tree.program, world, name) : parsed;
    const problem = poseTuning(scenario, choices, { name, program });
    settleLocks(problem.settings.tuning.genes, [], locks, 0);
    return { problem };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { refusal: messageOf(error) };
  }
}
