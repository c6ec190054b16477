import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { onTestFinished } from 'vitest';

import { required } from '#core/errors';
import { poseProblem, type RunChoices } from '#core/evolution/problem';
import type { Play, Problem } from '#core/evolution/search';
import type { SeedFile, SeedOptions } from '#core/evolution/seeding';
import { parseTreeFile, WORLDS } from '#core/worlds/registry';
import type { Scenario } from '#core/worlds/world';

export const BUILT_WORKER = pathToFileURL('out/main/worker.js');

export function scenarioNamed(name: string): Scenario {
  return required(WORLDS[0].scenario(name));
}

export function seedFile(text: string, name = 'seed.bt'): SeedFile {
  return { name, program: parseTreeFile({ file: name, text }) };
}

export function problemOf(
  choices: Partial<RunChoices> = {},
  seeds: readonly (string | (SeedOptions & { text: string }))[] = [],
  scenario = 'basic',
): Problem {
  const files = seeds
    .map((seed) => (typeof seed === 'string' ? { text: seed } : seed))
    .map(({ text, ...options }, index) => ({
      ...seedFile(text, `seed-${index + 1}.bt`),
      ...options,
    }));
  return poseProblem(scenarioNamed(scenario), { seed: 1, preset: 'thesis', ...choices }, files);
}

/** Plays on the calling thread. */
export function playHere(scenario: Scenario): Play {
  return (trials) =>
    Promise.resolve(Array.from(trials, ({ program, seeds }) => scenario.play(program, seeds)));
}

/** An empty folder that goes when the present test ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'espalier-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
