import type { Candidate } from '#core/evolution/individual';
import type { Generation, Play, Trial } from '#core/evolution/search';
import { strategyFor } from '#core/evolution/strategy';
import { poseTuning, type TuningChoices } from '#core/evolution/tuning/problem';
import type { TuningProblem } from '#core/evolution/tuning/tuner';
import { deriveSeed, Random } from '#core/random';
import { WORLDS } from '#core/worlds/registry';
import type { Scenario } from '#core/worlds/world';
import { scenarioNamed, seedFile } from '#test/support/search';

export const TREE = `
  (param a 500 0 1000) (param b 500 0 1000) (param c 500 0 1000) (param d 0.5 0 1)
  (When (Greater (Add a b) (Add c d)) Wait)`;

export const valuesOf = ({ params }: Pick<Candidate, 'params'>) =>
  params!.map(({ value }) => value);

/** A problem whose fitness is whatever `playing` writes as an episode's first measure. */
export function tuningOf(
  choices: Partial<TuningChoices>,
  better: Scenario['better'] = 'higher',
): TuningProblem {
  const stride = WORLDS[0].measures.length;
  const scenario: Scenario = Object.create(scenarioNamed('basic'), {
    better: { value: better },
    fitnessRange: { value: [-1e6, 1e6] },
    fitnessScale: { value: 1000 },
    fitness: {
      value: ({ values }: { values: Float64Array }) => values.filter((_, at) => at % stride === 0),
    },
  }) as Scenario;
  return poseTuning(scenario, { seed: 1, championEpisodes: 20, ...choices }, seedFile(TREE));
}

/** Scores each episode by `fitness`, of the genes and of a fraction that depends on them and the seed. */
export function playing(
  fitness: (genes: number[], luck: number) => number,
  log: Trial[][] = [],
): Play {
  const stride = WORLDS[0].measures.length;
  return (trials) => {
    log.push([...trials]);
    const tables = log.at(-1)!.map(({ program, seeds }) => {
      const genes = genesIn({ program, seeds });
      const values = new Float64Array(seeds.length * stride);
      seeds.forEach((seed, at) => {
        values[at * stride] = fitness(genes, new Random(deriveSeed(seed, ...genes)).fraction());
      });
      return { agents: 1, turns: new Int32Array(seeds.length), values };
    });
    return Promise.resolve(tables);
  };
}

export const genesIn = ({ program }: Trial) =>
  program.declarations.flatMap((each) => (each.kind === 'param' ? [each.value] : []));

export async function tuneHere(problem: TuningProblem, play: Play) {
  const strategy = strategyFor(problem);
  const generations: Generation[] = [];
  while (generations.length < problem.settings.generations) {
    generations.push(await strategy.advance(generations.at(-1), play));
  }
  const champion = await strategy.chooseChampion(generations.at(-1)!, (_, trials) => play(trials));
  return { generations, champion, playOff: champion.playOff! };
}
