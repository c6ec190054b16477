import { episodeSeeds } from '../analysis/episodes';
import { required } from '../errors';
import { deriveSeed } from '../random';
import { individualOf, scoreOf } from './individual';
import { type Generation, type Play, STREAM } from './search';
import type { RunProblem } from './strategy';

/** Enough to rank by. The search gives more to those that go on. */
const MOST_EPISODES = 20;

/** A generation with new scores in place of those from other rules, which must not be averaged with later ones. */
export async function rescored(
  problem: RunProblem,
  generation: Generation,
  play: Play,
): Promise<Generation> {
  const { scenario, settings, declarations } = problem;
  const { vocabulary } = scenario.world;
  const seed = deriveSeed(settings.seed, STREAM.rescoring, generation.index);
  const tables = await play(
    generation.individuals.map(({ trees, params = [], episodes }) => ({
      program: { vocabulary, declarations: [...params, ...declarations], trees },
      seeds: episodeSeeds(seed, Math.min(episodes, MOST_EPISODES)),
    })),
  );
  const individuals = generation.individuals.map((each, slot) =>
    individualOf(each, scoreOf(scenario, required(tables[slot]))),
  );
  return { ...generation, individuals };
}
