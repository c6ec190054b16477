import { pathToFileURL } from 'node:url';

import { episodeSeeds } from '#core/analysis/episodes';
import { required } from '#core/errors';
import { poseProblem, presetNamed, type RunChoices } from '#core/evolution/problem';
import type { Generation, Play, Problem, Trial } from '#core/evolution/search';
import type { SeedFile, SeedOptions } from '#core/evolution/seeding';
import { printProgram } from '#core/language/program/print';
import { deriveSeed, Random } from '#core/random';
import { parseProgram, parseTreeFile, WORLDS } from '#core/worlds/registry';
import type { EpisodeTable, Scenario } from '#core/worlds/world';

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

export function trialOf(text: string, episodes: number): Trial {
  return { program: parseProgram(text), seeds: episodeSeeds(episodes, episodes) };
}

/** Plays on the calling thread. */
export function playHere(scenario: Scenario): Play {
  return (trials) =>
    Promise.resolve(Array.from(trials, ({ program, seeds }) => scenario.play(program, seeds)));
}

/** Scores by lot, by the tree's text and the seed, so that whole runs cost no simulation. */
export function lottery(log: Trial[][] = []): Play {
  const keys = WORLDS[0].measures.map(({ key }) => key);
  const tableOf = ({ program, seeds }: Trial): EpisodeTable => {
    const team = deriveSeed(...Buffer.from(printProgram({ ...program, declarations: [] })));
    const values = [...seeds].flatMap((seed) => {
      const [nature, luck] = [new Random(team), new Random(deriveSeed(team, seed))];
      const drawn = {
        survived: 1,
        kills: nature.below(12),
        distanceScore: nature.fraction(),
        lifeScore: luck.fraction(),
      };
      const row = keys.map((key) => new Map(Object.entries(drawn)).get(key) ?? 0);
      return program.trees.flatMap(() => row);
    });
    return {
      agents: program.trees.length,
      turns: new Int32Array(seeds.length),
      values: Float64Array.from(values),
    };
  };
  return (trials) => {
    log.push([...trials]);
    return Promise.resolve(required(log.at(-1)).map(tableOf));
  };
}

/** Every generation of a run. */
export async function evolveHere(problem: Problem, play: Play): Promise<Generation[]> {
  const generations: Generation[] = [];
  while (generations.length < problem.settings.generations) {
    generations.push(
      await presetNamed(problem.settings.preset).advance(problem, generations.at(-1), play),
    );
  }
  return generations;
}
