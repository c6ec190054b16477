import { describe, expect, test } from 'vitest';

import { mean, sum } from '#core/analysis/moments';
import { teamText } from '#core/evolution/census';
import { challenge, mostEpisodesInChallenge, race } from '#core/evolution/contest';
import type { RunChoices } from '#core/evolution/problem';
import type { Play, Problem, Trial } from '#core/evolution/search';
import { strategyFor } from '#core/evolution/strategy';
import { deriveSeed, Random } from '#core/random';
import { parseProgram, WORLDS } from '#core/worlds/registry';
import { evolveHere, problemOf, scenarioNamed } from '#test/support/search';

const KEYS = WORLDS[0].measures.map(({ key }) => key);
const SEED = '(Do LookLeft LookRight LookLeft)';

/** A team escapes with the chance that `skill` gives its text, and otherwise dies. */
function escaping(skill: (text: string) => number, log: Trial[][] = []): Play {
  const tableOf = ({ program, seeds }: Trial) => {
    const text = teamText(program.trees);
    const [chance, team] = [skill(text), deriveSeed(...Buffer.from(text))];
    const values = new Float64Array(seeds.length * KEYS.length);
    seeds.forEach((seed, episode) => {
      const outcome = new Random(deriveSeed(team, seed)).chance(chance) ? 'escaped' : 'died';
      values[episode * KEYS.length + KEYS.indexOf(outcome)] = 1;
    });
    return { agents: 1, turns: new Int32Array(seeds.length), values };
  };
  return (trials) => {
    log.push([...trials]);
    return Promise.resolve(log.at(-1)!.map(tableOf));
  };
}

async function run(problem: Problem, play: Play) {
  const generations = await evolveHere(problem, play);
  const champion = await strategyFor(problem).chooseChampion(generations.at(-1)!, (_, trials) =>
    play(trials),
  );
  const { individuals } = generations.at(champion.generation ?? -1)!;
  return { generations, champion, text: teamText(individuals[champion.slot]!.trees) };
}

describe('contests', () => {
  const programs = ['Wait', 'LookLeft', 'LookRight', SEED].map((text) => parseProgram(text));
  const shareOf = async (holds: (seed: number) => Promise<boolean>, trials: number) =>
    mean((await Promise.all(Array.from({ length: trials }, (_, seed) => holds(seed)))).map(Number));
  const contestOf = (seed: number, lead: number, log?: Trial[][]) => ({
    scenario: scenarioNamed('basic'),
    play: escaping((text) => (text === 'LookLeft' ? 0.4 + lead : 0.4), log),
    seed,
  });
  const passes = (lead: number) => (seed: number) =>
    challenge(contestOf(seed, lead), programs[1]!, programs[0]!);

  test('a challenger that is worse never passes, an equal one seldom, and a better one mostly', async () => {
    expect(await shareOf(passes(-0.02), 200)).toBe(0);
    expect(await shareOf(passes(0), 200)).toBeLessThan(0.03);
    expect(await shareOf(passes(0.06), 100)).toBeGreaterThan(0.85);
  });

  test('the longest challenge is as long as its estimate', async () => {
    const lengths = await Promise.all(
      Array.from({ length: 30 }, async (_, seed) => {
        const log: Trial[][] = [];
        await challenge(contestOf(seed, 0.02, log), programs[1]!, programs[0]!);
        return sum(log.flat().map(({ seeds }) => seeds.length));
      }),
    );
    expect(Math.max(...lengths)).toBe(mostEpisodesInChallenge(scenarioNamed('basic')));
  });

  test('a race finds a leader that its first ten episodes cannot show', async () => {
    const finds = async (seed: number) => (await race(contestOf(seed, 0.1), programs, 10))[0] === 1;
    expect(await shareOf(finds, 50)).toBeGreaterThan(0.95);
  });
});

describe.each<Partial<RunChoices>>([
  { preset: 'thesis', search: { episodes: 2, finalistEpisodes: 4 } },
  { preset: 'default', search: { rounds: 2, finalEpisodes: 4 } },
])('under the $preset preset', (preset) => {
  const small = { ...preset, population: 16, generations: 3, championEpisodes: 30 };

  test.each([
    { use: 'whole', generation: 0 },
    { use: 'mutated', generation: 0 },
    { use: 'whole', generation: 1 },
    { use: 'donor', generation: 0 },
  ] as const)(
    'a seed that is $use from generation $generation is kept if all else is a little worse',
    async (options) => {
      for (let seed = 1; seed <= 4; seed++) {
        const problem = problemOf({ ...small, seed }, [{ text: SEED, ...options }]);
        const { champion, text } = await run(
          problem,
          escaping((each) => (each === SEED ? 0.5 : 0.45)),
        );
        expect(champion.seed).toMatchObject({ file: 0, isKept: true, isIndividual: text === SEED });
        expect(text === SEED || options.use === 'donor').toBe(true);
      }
    },
  );

  test('a champion must beat the best of several seeds', async () => {
    const skill = (text: string) => ({ [SEED]: 0.6, Wait: 0.1 })[text] ?? 0.5;
    const { champion } = await run(problemOf(small, ['Wait', SEED]), escaping(skill));
    expect(champion.seed).toMatchObject({ file: 1, isKept: true });
  });

  test('a better tree replaces its seed, and both are reported on episodes that decided nothing', async () => {
    const log: Trial[][] = [];
    const play = escaping((text) => (text === SEED ? 0.1 : 0.9), log);
    const { champion, text } = await run(problemOf(small, [SEED]), play);
    expect(text).not.toBe(SEED);
    expect(champion.seed).toMatchObject({ isKept: false, comparison: { verdict: 'better' } });
    // The last round is the champion's alone, on unseen maps.
    const deciding = new Set(
      log
        .slice(0, -2)
        .flat()
        .flatMap(({ seeds }) => [...seeds]),
    );
    expect(
      log.at(-2)!.map(({ seeds }) => seeds.filter((seed) => !deciding.has(seed)).length),
    ).toEqual([30, 30]);
  });

  test.each([[[]], [[SEED]], [['Wait', SEED, '(Do LookLeft ?)']]])(
    'a run from %j plays no more than it said it might, and counts what it played',
    async (seeds) => {
      const log: Trial[][] = [];
      const choices = {
        preset: preset.preset,
        population: 30,
        generations: 4,
        testOn: [scenarioNamed('kill')],
      };
      const problem = problemOf(choices, seeds);
      const { generations, champion } = await run(
        problem,
        escaping(() => 0.5, log),
      );
      const searched = sum(generations.map(({ episodes }) => episodes));
      expect(sum(log.flat().map((trial) => trial.seeds.length))).toBe(
        searched + champion.episodes!,
      );
      const most = strategyFor(problem).mostEpisodes();
      expect(searched).toBeLessThanOrEqual(most.search);
      expect(champion.episodes).toBeLessThanOrEqual(most.champion);
    },
  );
});
