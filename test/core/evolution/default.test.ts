import { readdirSync, readFileSync } from 'node:fs';

import { describe, expect, test } from 'vitest';

import { sum } from '#core/analysis/moments';
import { teamText } from '#core/evolution/census';
import { Elites } from '#core/evolution/default/elites';
import { DEFAULT } from '#core/evolution/default/preset';
import { Ranker } from '#core/evolution/default/ranker';
import { MOVE_NAMES } from '#core/evolution/individual';
import { groupByNiche } from '#core/evolution/niches';
import type { RunChoices } from '#core/evolution/problem';
import type { Play, Trial } from '#core/evolution/search';
import { statisticsOf } from '#core/evolution/statistics';
import { programOf } from '#core/evolution/teams';
import { sizeOf } from '#core/language/program/node';
import { printNode, printProgram } from '#core/language/program/print';
import { BUILTINS } from '#core/language/vocabulary/builtins';
import { TASKS } from '#core/language/vocabulary/tasks';
import { canonicalForm } from '#core/simplify/canonical';
import { parseProgram, WORLDS } from '#core/worlds/registry';
import { evolveHere, lottery, playHere, problemOf } from '#test/support/search';

const posed = (
  choices: Partial<RunChoices>,
  ...rest: [Parameters<typeof problemOf>[1]?, string?]
) => problemOf({ preset: 'default', population: 60, generations: 6, ...choices }, ...rest);

describe('a run', async () => {
  const problem = posed({ population: 120, generations: 8, search: { nodeLimit: 14 } }, [
    { text: '(When (Greater 50 (Health Me)) (GoTo NearestMediKit))', use: 'donor' },
  ]);
  const log: Trial[][] = [];
  const generations = await evolveHere(problem, lottery(log));
  const everyone = generations.flatMap(({ individuals }) => individuals);

  test('fills every generation with well-typed trees within the node limit', () => {
    expect(generations.map(({ individuals }) => individuals.length)).toEqual(Array(8).fill(120));
    expect(Math.max(...everyone.map(({ trees }) => sizeOf(trees[0])))).toBe(14);
    for (const { trees } of everyone) {
      const text = printProgram(programOf(problem, trees));
      expect(printProgram(parseProgram(text))).toBe(text);
    }
  });

  test('uses every move, and names parents in the generation before', () => {
    expect(new Set(everyone.map(({ operator }) => operator))).toEqual(
      new Set(['seed', 'random', 'elite', ...MOVE_NAMES]),
    );
    for (const { individuals, index } of generations.slice(1)) {
      for (const { parents, operator, trees } of individuals) {
        const parent = generations[index - 1].individuals[parents[0]];
        expect(teamText(parent.trees) === teamText(trees)).toBe(operator === 'elite');
      }
    }
  });

  test('shares seeds within a round, never plays one again, and races no two equivalent trees', () => {
    const rounds = log.filter((trials) => trials.length > 0);
    for (const trials of rounds) {
      expect(new Set(trials.map(({ seeds }) => seeds.join())).size).toBe(1);
      expect(new Set(trials.map(({ program }) => canonicalForm(program))).size).toBe(trials.length);
    }
    const seeds = rounds.flatMap(([first]) => [...first.seeds]);
    expect(new Set(seeds).size).toBe(seeds.length);
  });

  test('counts the episodes that it plays, and keeps within its plan', () => {
    const played = sum(log.flat().map(({ seeds }) => seeds.length));
    expect(sum(generations.map(({ episodes }) => episodes))).toBe(played);
    expect(played).toBeLessThanOrEqual(8 * DEFAULT.episodesPerGeneration(120, {}));
  });

  test('scores again those who live on, and keeps the leader of every niche', () => {
    const [before, after] = generations.slice(-2);
    const elites = after.individuals.filter(({ operator }) => operator === 'elite');
    for (const { episodes, parents } of elites) {
      expect(episodes).toBeGreaterThan(before.individuals[parents[0]].episodes);
    }
    const leaders = groupByNiche(
      problem.scenario.world,
      before.individuals,
      new Ranker(problem, before.individuals).ranking(),
    ).map(([slot]) => slot);
    expect(leaders.length).toBeGreaterThan(3);
    expect(elites.map(({ parents }) => parents[0])).toEqual(expect.arrayContaining(leaders));
  });
});

test.each([700, 5000, 123_456, 1_280_000])(
  'a budget of %i is never passed, whatever the population',
  (budget) => {
    const { settings } = problemOf({ preset: 'default', budget });
    const costs = Array.from({ length: settings.generations }, (_, index) =>
      DEFAULT.mostEpisodesIn(settings, index),
    );
    expect(sum(costs)).toBeLessThanOrEqual(budget);
    expect(sum(costs)).toBeGreaterThan(0.6 * budget);
  },
);

test('a generation read back from text breeds just as the original does', async () => {
  const problem = posed(
    { team: 2, population: 100 },
    ['(var n 0) (Do (Set n 1) (lock Wait) Kill2) (define Kill2 Wait)'],
    'combined',
  );
  const generations = await evolveHere(problem, lottery());
  for (const [index, next] of generations.slice(1).entries()) {
    const individuals = generations[index].individuals.map((each) => ({
      ...each,
      trees: parseProgram(printProgram(programOf(problem, each.trees))).trees,
    }));
    const again = await DEFAULT.advance(problem, { ...generations[index], individuals }, lottery());
    expect(statisticsOf(problem, again)).toEqual(statisticsOf(problem, next));
  }
});

test('of trees that score alike, only the best leads', () => {
  const problem = posed({ population: 16, search: { nicheSize: 1, leaders: 2 } });
  const scoring = (fitness: number, lifeScore: number) => ({
    trees: parseProgram('Wait').trees,
    operator: 'random' as const,
    parents: [],
    ancestry: [],
    fitness,
    deviation: 0.1,
    episodes: 100,
    measures: [0, 1, 0, 0, 0, 1, lifeScore],
  });
  const individuals = [scoring(1, 0.5), scoring(1.1, 0.501), scoring(1.2, 0.9), scoring(1.3, 0.1)];
  expect(new Elites(problem, individuals, 16, 1).slots).toEqual([0, 2]);
});

test('a few lucky episodes do not outrank many good ones', () => {
  const problem = posed({});
  const base = {
    trees: parseProgram('Wait').trees,
    operator: 'random',
    parents: [],
    ancestry: [],
    measures: [],
  } as const;
  const lucky = { ...base, fitness: 0.05, deviation: 0.02, episodes: 4 };
  const proven = { ...base, fitness: 0.5, deviation: 0.6, episodes: 400 };
  expect(DEFAULT.rank(problem, [lucky, proven])).toEqual([1, 0]);
  expect(DEFAULT.rank(problem, [{ ...lucky, episodes: 400 }, proven])).toEqual([0, 1]);
});

test('only the allowed functions appear, even where simplifying would bring in others', async () => {
  const functions = [
    'IfElse',
    'GoTo',
    'AgentLocation',
    'NearestEnemy',
    'EnemiesInSight',
    'AmIHurt',
    'Cell',
  ];
  const problem = posed({ functions });
  const used = (await evolveHere(problem, lottery())).flatMap((each) =>
    Object.keys(statisticsOf(problem, each).functions),
  );
  expect(new Set([...used, 'condition'])).toEqual(new Set([...functions, 'number', 'condition']));
});

test('a set that makes only a few trees gives a small generation, not an endless search', async () => {
  const generations = await evolveHere(posed({ functions: ['LookLeft', 'Wait'] }), lottery());
  expect(
    generations
      .at(-1)!
      .individuals.map(({ trees }) => teamText(trees))
      .toSorted(),
  ).toEqual(['LookLeft', 'Wait']);
});

test.each(['default', 'thesis'])(
  'under %s, a team shares one tree only when asked to',
  async (preset) => {
    const kindsIn = async (sharedTree: boolean) => {
      const generations = await evolveHere(
        posed({ preset, team: 3, sharedTree, generations: 3 }),
        lottery(),
      );
      return Math.max(
        ...generations.flatMap(({ individuals }) =>
          individuals.map(({ trees }) => new Set(trees.map(printNode)).size),
        ),
      );
    };
    expect(await kindsIn(true)).toBe(1);
    expect(await kindsIn(false)).toBeGreaterThan(1);
  },
);

test('a node limit that no tree fits is named', async () => {
  const problem = posed({ functions: ['GoTo', 'NearestExit'], search: { nodeLimit: 1 } });
  await expect(evolveHere(problem, lottery())).rejects.toThrow(
    'no tree within the node limit of 1',
  );
});

test('a population of two still breeds', async () => {
  const generations = await evolveHere(posed({ population: 2 }), lottery());
  expect(generations.at(-1)!.individuals.map(({ operator }) => operator === 'elite')).toEqual([
    true,
    false,
  ]);
});

test.each(['lower', 'higher'] as const)('it climbs when %s is better', async (better) => {
  const real = posed(
    { population: 40, generations: 5, functions: 'thesis', search: { rounds: 2 } },
    [],
    'escape',
  );
  const problem = {
    ...real,
    scenario: Object.create(real.scenario, { better: { value: better } }),
  };
  const play: Play = playHere(real.scenario);
  const { best } = statisticsOf(problem, (await evolveHere(problem, play)).at(-1)!);
  // Standing still scores 2, and suicide 4.
  expect(better === 'lower' ? best < 1.3 : best > 3.9).toBe(true);
});

test("the search names none of a world's functions", () => {
  const folder = 'core/evolution';
  const source = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => readFileSync(`${folder}/${name}`, 'utf8'))
    .join('\n');
  const names = WORLDS.flatMap(({ vocabulary }) => vocabulary.functions.map(({ name }) => name));
  expect(
    names.filter(
      (name) => !(name in BUILTINS || name in TASKS) && new RegExp(`\\b${name}\\b`).test(source),
    ),
  ).toEqual([]);
});
