import { joinTables } from '../analysis/episodes';
import { InputError, required } from '../errors';
import type { EpisodeTable, Scenario } from '../worlds/world';
import type { Play, Suite, Trial } from './search';

/** Plays trials on any scenario. */
export type PlayOn = (scenario: Scenario, trials: Iterable<Trial>) => Promise<EpisodeTable[]>;

const MOST_SCENARIOS = 16;

export function assertSuite({ scenario, alsoTrainOn, testOn }: Suite): void {
  if (1 + alsoTrainOn.length > MOST_SCENARIOS || testOn.length > MOST_SCENARIOS) {
    throw new InputError(
      `A run can train on ${MOST_SCENARIOS} scenarios at most, and be tested on as many.`,
    );
  }
  const foreign = [...alsoTrainOn, ...testOn].find(({ world }) => world !== scenario.world);
  if (foreign) throw new InputError(`${foreign.name} is for another world than ${scenario.name}.`);
  const seen = testOn.find((test) =>
    [scenario, ...alsoTrainOn].some(({ json }) => json === test.json),
  );
  if (seen)
    throw new InputError(`The run trains on ${seen.name}, so that cannot be held out as a test.`);
  const other = alsoTrainOn.find(({ objective }) => objective !== scenario.objective);
  if (other) {
    throw new InputError(
      `${other.name} and ${scenario.name} weigh fitness differently, so one run cannot train on both.`,
    );
  }
}

/** Each seed is played on the one scenario that it falls to, so trees that share seeds share maps. */
export function trainingPlay({ scenario, alsoTrainOn }: Suite, playOn: PlayOn): Play {
  if (alsoTrainOn.length === 0) return (trials) => playOn(scenario, trials);
  const scenarios = [scenario, ...alsoTrainOn];
  return async (trials) => {
    const all = [...trials];
    const pieces = all.map((): EpisodeTable[] => []);
    const played = scenarios.map(async (each, turn) => {
      const shares = all
        .map(({ program, seeds }, trial) => ({
          trial,
          program,
          // Dealt in turn, so that even a few episodes see the scenarios evenly.
          seeds: seeds.filter((_, at) => (at + required(seeds[0])) % scenarios.length === turn),
        }))
        .filter(({ seeds }) => seeds.length > 0);
      return { shares, tables: await playOn(each, shares) };
    });
    for (const { shares, tables } of await Promise.all(played)) {
      shares.forEach(({ trial }, at) => required(pieces[trial]).push(required(tables[at])));
    }
    return pieces.map(joinTables);
  };
}
