import { describe, expect, test } from 'vitest';

import { teamText } from '#core/evolution/census';
import { DEFAULT } from '#core/evolution/default/preset';
import type { RunChoices } from '#core/evolution/problem';
import type { Generation } from '#core/evolution/search';
import { seedSlotsIn } from '#core/evolution/seeded-candidates';
import { statisticsOf } from '#core/evolution/statistics';
import { sizeOf } from '#core/language/program/node';
import { printDeclaration } from '#core/language/program/print';
import { evolveHere, lottery, playHere, problemOf } from '#test/support/search';

type Seeds = NonNullable<Parameters<typeof problemOf>[1]>;

const WALKER = '(IfElse (Greater 77.7 (Health Me)) (GoTo NearestExit) (GoTo NearestBoundary))';
const textsOf = ({ individuals }: Generation) => individuals.map(({ trees }) => teamText(trees));

describe.each(['default', 'thesis'])('under the %s preset', (preset) => {
  async function run(seeds: Seeds, choices: Partial<RunChoices> = {}) {
    const problem = problemOf({ preset, population: 40, generations: 6, ...choices }, seeds);
    const generations = await evolveHere(problem, lottery());
    const descent = generations.map((generation) => statisticsOf(problem, generation).descent);
    return {
      problem,
      generations,
      descent,
      first: generations[0],
      texts: generations.flatMap(textsOf),
    };
  }

  test('a whole seed enters once, unchanged, even where it could be simpler', async () => {
    const text = '(IfElse true LookLeft (Face (Cell 3 3)))';
    const { first, descent } = await run([text]);
    expect(textsOf(first)[0]).toBe(text);
    expect(descent[0]).toEqual([1 / 40]);
  });

  test('a mutated seed fills its share with itself and with mutants', async () => {
    const { first, descent } = await run([{ text: WALKER, use: 'mutated', share: 0.5 }]);
    expect(descent[0]).toEqual([0.5]);
    expect(textsOf(first)[0]).toBe(WALKER);
    expect(new Set(textsOf(first).slice(0, 20)).size).toBe(20);
  });

  test('a donor lends subtrees to random trees', async () => {
    const { first, descent } = await run([{ text: WALKER, use: 'donor', share: 1 }]);
    const texts = textsOf(first);
    expect(descent[0]).toEqual([1]);
    expect(texts.filter((text) => text.includes('77.7')).length).toBeGreaterThan(2);
    expect(texts.filter((text) => !text.includes('77.7')).length).toBeGreaterThan(10);
  });

  test('descent passes through every parent', async () => {
    const { generations } = await run([
      { text: WALKER, use: 'mutated', share: 0.5 },
      { text: 'LookLeft', use: 'mutated', share: 0.5 },
    ]);
    const [before, after] = generations.slice(-2);
    for (const { parents, ancestry } of after.individuals) {
      expect(new Set(ancestry)).toEqual(
        new Set(parents.flatMap((slot) => before.individuals[slot].ancestry)),
      );
    }
    expect(after.individuals.some(({ ancestry }) => ancestry.length === 2)).toBe(true);
  });

  test('a lock is in every tree of the run', async () => {
    const lock = '(lock (IfElse true (Face (Cell 1 1)) Wait))';
    const { texts } = await run([`(IfElse AmIHurt ${lock} LookLeft)`]);
    expect(texts.filter((text) => !text.includes(lock))).toEqual([]);
    expect(new Set(texts).size).toBeGreaterThan(40);
  });

  test('holes are filled, and nothing else changes', async () => {
    const { texts } = await run(['(Do (IfElse true (GoTo ?) Wait) ?) LookLeft']);
    const shape = /^\(Do \(IfElse true \(GoTo [^?]+\) Wait\) [^?]+\)\nLookLeft$/;
    expect(texts.filter((text) => !shape.test(text))).toEqual([]);
    expect(new Set(texts).size).toBeGreaterThan(40);
  });

  test('offered defines become leaves of other trees, and clashing names are kept apart', async () => {
    const { problem, texts } = await run([
      { text: '(define Roam (GoTo RandBoundary)) (define Wait LookLeft)', offerDefines: true },
      { text: '(define roam LookRight) roam', offerDefines: true },
    ]);
    expect(problem.declarations.map(printDeclaration)).toEqual([
      '(define Roam (GoTo RandBoundary))',
      '(define Wait2 LookLeft)',
      '(define roam2 LookRight)',
    ]);
    expect(texts[0]).toBe('roam2');
    expect(texts.some((text) => /\(.*\bRoam\b/.test(text))).toBe(true);
  });

  test('a latecomer joins its generation, and changes none before it', async () => {
    const [plain, joined] = [await run([]), await run([{ text: WALKER, generation: 3 }])];
    expect(joined.generations.slice(0, 3)).toEqual(plain.generations.slice(0, 3));
    expect(textsOf(joined.generations[3])).toContain(WALKER);
    expect(joined.generations[3].individuals).toHaveLength(40);
  });
});

test('shares are kept to the place, and seeds without one get the usual', () => {
  const seeds: Seeds = [
    { text: 'Wait', share: 0.1 },
    'Wait',
    { text: 'Wait', use: 'donor' },
    '(GoTo ?)',
  ];
  const places = seedSlotsIn(problemOf({}, seeds).seedTeams, 0, 200);
  expect(
    [0, 1, 2, 3].map((file) => places.filter(({ seed }) => seed.file === file).length),
  ).toEqual([20, 1, 50, 129]);
});

test.each<[Seeds, Partial<RunChoices>, string]>([
  [
    [
      { text: 'Wait', share: 0.7 },
      { text: 'Wait', share: 0.7 },
    ],
    {},
    'add up to 140%',
  ],
  [[{ text: 'Wait', share: 50 }], {}, 'above 0 and at most 1, not 50'],
  [['Wait LookLeft'], { sharedTree: true }, 'Its members have different trees'],
  [
    ['(GoTo ?)'],
    { functions: ['Wait'] },
    'a hole for a position, and the allowed functions can make none',
  ],
])('seeds %j with %j are refused', (seeds, choices, cause) => {
  expect(() => problemOf(choices, seeds)).toThrow(cause);
});

test('a seed past the node limit is reported, and enters whole', async () => {
  const problem = problemOf(
    { preset: 'default', population: 20, generations: 3, search: { nodeLimit: 4 } },
    [WALKER],
  );
  expect(problem.warnings).toEqual([
    expect.stringContaining('seed-1.bt has 9 nodes, past the node limit of 4'),
  ]);
  expect(textsOf((await evolveHere(problem, lottery())).at(-1)!)).toContain(WALKER);
});

test.each([`(lock ${WALKER})`, `(Do ${WALKER} ?)`])(
  'what %s keeps does not count against the node limit',
  async (seed) => {
    const problem = problemOf(
      { preset: 'default', population: 30, generations: 3, search: { nodeLimit: 4 } },
      [seed],
    );
    const { mostNodes } = statisticsOf(problem, (await evolveHere(problem, lottery())).at(-1)!);
    expect(problem.warnings).toEqual([]);
    expect(mostNodes).toBe(sizeOf(problem.seedTeams[0].trees[0]) + 4);
  },
);

test('a seed that luck has ranked last still wins the play-off that it deserves', async () => {
  const problem = problemOf(
    {
      preset: 'default',
      population: 20,
      generations: 2,
      functions: ['Do', 'Wait', 'LookLeft', 'LookRight'],
      search: { finalEpisodes: 60 },
    },
    [WALKER],
    'escape',
  );
  const last = (await evolveHere(problem, lottery())).at(-1)!;
  const individuals = last.individuals.map((each) =>
    teamText(each.trees) === WALKER ? { ...each, fitness: 4 } : each,
  );
  const slot = await DEFAULT.choose(problem, { ...last, individuals }, playHere(problem.scenario));
  expect(last.individuals[slot].ancestry).toEqual([0]);
  expect(textsOf(last)[slot]).toContain('(GoTo NearestBoundary)');
});
