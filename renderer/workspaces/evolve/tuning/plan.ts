import { InputError, messageOf } from '#core/errors';
import { genesOf } from '#core/evolution/tuning/genes';
import { INTERACTIVE } from '#core/evolution/tuning/interactive';
import { settleLocks } from '#core/evolution/tuning/locks';
import { poseTuning } from '#core/evolution/tuning/problem';
import type { TuningProblem } from '#core/evolution/tuning/tuner';
import { runnable } from '#core/language/program/document';
import { printProgram } from '#core/language/syntax/print';
import { shortened } from '#core/wording';
import { whyNoSimulator } from '#core/worlds/registry';
import type { Scenario } from '#core/worlds/world';

import type { Inputs } from '../../../connection/service';
import type { OpenDocument } from '../../../state/documents/document';
import type { TuningForm } from './state';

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
  return shortened(`${name}, tuned on ${scenario.name}`, 100);
}

/** Problems in the tree are found here, where their lines are still those of the user's text. */
export function requestOf(
  form: TuningForm,
  document: OpenDocument,
  scenario: Scenario,
): Inputs['runs']['tune'] {
  const { method, population, generations, championEpisodes, seed, team, search } = form;
  const refusal = whyNoSimulator(document.parsed);
  if (refusal) throw new InputError(refusal);
  const program = runnable(document.parsed);
  const locked = genesOf(program).filter(({ name }) => form.locked.includes(name));
  return {
    name: form.name.trim() || usualName(document, scenario),
    scenario: scenario.json,
    tree: { name: document.name, program: printProgram(program) },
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
    const problem = poseTuning(scenario, choices, {
      name: document.name,
      program: document.parsed,
    });
    settleLocks(problem.settings.tuning.genes, [], locks, 0);
    return { problem };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { refusal: messageOf(error) };
  }
}
