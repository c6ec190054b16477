import { readFileSync } from 'node:fs';

import { describe, expect, test } from 'vitest';

import { teamText } from '#core/evolution/census';
import { MOVE_NAMES } from '#core/evolution/individual';
import { seedOutcomeText } from '#core/evolution/outcome';
import { functionsIn } from '#core/evolution/primitive-set';
import { poseProblem, type RunChoices } from '#core/evolution/problem';
import type { Generation, Play, Problem } from '#core/evolution/search';
import { strategyFor } from '#core/evolution/strategy';
import type { PlayOn } from '#core/evolution/suite';
import { programOf } from '#core/evolution/teams';
import { type Node, slotIn, walk } from '#core/language/program/node';
import { printNode, printProgram } from '#core/language/program/print';
import { TASKS } from '#core/language/vocabulary/tasks';
import { ARENA } from '#core/worlds/arena/world';
import { playOrFault } from '#core/worlds/faults';
import { parseProgram, WORLDS } from '#core/worlds/registry';
import { scenarioOf } from '#test/core/worlds/left4sim/support';
import { LEFT4SIM_LEAVES, randomTaskText } from '#test/support/random-tasks';
import { evolveHere, lottery, problemOf, seedFile } from '#test/support/search';
import { propertyRandom, SCALE } from '#test/support/seeds';

const GUARD = readFileSync('examples/guard.bt', 'utf8');
const PRESETS = ['default', 'thesis'] as const;
const SHALLOW = { default: {}, thesis: { greatestFirstDepth: 4, mutationDepth: 3 } };

const everyoneIn = (generations: readonly Generation[]) =>
  generations.flatMap(({ individuals }) => individuals);

async function bred(choices: Partial<RunChoices>, seeds: Parameters<typeof problemOf>[1] = []) {
  const problem = problemOf({ population: 60, generations: 6, ...choices }, seeds);
  const generations = await evolveHere(problem, lottery());
  const everyone = everyoneIn(generations);
  return { problem, generations, everyone, texts: everyone.map(({ trees }) => teamText(trees)) };
}

/** Each must read back as the very same calls, since workers and resumed runs have only its text. */
function expectSoundTasks(problem: Problem, teams: readonly (readonly Node[])[]): void {
  const slotsIn = (tree: Node): string[] => {
    const types: string[] = [];
    walk(tree, (node) => types.push(`${node.type} in ${slotIn(node, 0)?.type}`));
    return types;
  };
  for (const trees of new Map(teams.map((team) => [teamText(team), team])).values()) {
    const read = parseProgram(printProgram(programOf(problem, trees))).trees;
    expect(read.map(slotsIn), teamText(trees)).toEqual(trees.map(slotsIn));
    expect(trees.map(({ type }) => type)).toEqual(trees.map(() => 'task'));
  }
}

function amountsIn(trees: readonly Node[], unit: string): number[] {
  const amounts = new Set<number>();
  for (const tree of trees) {
    walk(tree, (node) => {
      for (const [index, child] of node.children.entries())
        if (slotIn(node, index)?.unit === unit)
          amounts.add(child.kind === 'literal' ? child.value : NaN);
    });
  }
  return [...amounts];
}

test.each(WORLDS)('only the set tasks has tasks, in $title', ({ vocabulary }) => {
  const namesOf = (set: 'all' | 'thesis' | 'tasks') =>
    functionsIn(vocabulary, set, 2)
      .filter(({ origin }) => origin === 'tasks')
      .map(({ name }) => name);
  expect([...namesOf('all'), ...namesOf('thesis')]).toEqual([]);
  expect(namesOf('tasks')).toEqual(expect.arrayContaining(['ReactiveFallback', 'Reach', 'Known']));
  expect(readFileSync('docs/evolution.md', 'utf8').match(/`\w+`/g)).toEqual(
    expect.arrayContaining(namesOf('tasks').map((name) => `\`${name}\``)),
  );
});

describe.each(PRESETS)('the %s preset', (preset) => {
  test('grows sound task trees from scratch, whose times are whole turns', async () => {
    const { problem, everyone, texts } = await bred({ preset, functions: 'tasks', team: 2 });
    const teams = everyone.map(({ trees }) => trees);
    expectSoundTasks(problem, teams);
    expect(texts.join()).toMatch(/\(ReactiveSequence (?:Enemies|\(Greater)/);
    if (preset === 'thesis') return;
    expect(new Set(everyone.map(({ operator }) => operator))).toEqual(
      // The set has no When.
      new Set([
        'random',
        'elite',
        ...MOVE_NAMES.filter((name) => !['guard', 'mix'].includes(name)),
      ]),
    );
    const amounts = ['seconds', 'count'].flatMap((unit) => amountsIn(teams.flat(), unit));
    expect(amounts.filter((amount) => !Number.isInteger(amount) || amount < 1)).toEqual([]);
  });

  test('keeps any task seed sound, whatever its ports, scripts and vars, and resumes alike', async () => {
    const random = propertyRandom(8);
    for (let trial = 0; trial < 6 * SCALE; trial++) {
      const seeds = ['mutated', 'mutated', 'donor'] as const;
      const { problem, generations, everyone } = await bred(
        { preset, seed: trial, population: 30, generations: 5 },
        seeds.map((use) => ({
          text: randomTaskText(random, { ...LEFT4SIM_LEAVES, depth: 3 }),
          use,
          share: 0.33,
          offerDefines: random.chance(0.5),
        })),
      );
      expect(problem.settings.functions).toBe('tasks');
      const [stored, last] = generations.slice(-2);
      const individuals = stored.individuals.map((each) => ({
        ...each,
        trees: parseProgram(printProgram(programOf(problem, each.trees))).trees,
      }));
      const resumed = await strategyFor(problem).advance({ ...stored, individuals }, lottery());
      const textsOf = (made: Generation) => made.individuals.map(({ trees }) => teamText(trees));
      expect(textsOf(resumed)).toEqual(textsOf(last));
      expectSoundTasks(
        problem,
        everyone.map(({ trees }) => trees),
      );
    }
  });

  test('builds soundly with every task that needs no script or text', async () => {
    const tasks = Object.values(TASKS).filter(({ slots }) =>
      slots.every(({ type }) => type !== 'script' && type !== 'text'),
    );
    const { problem, everyone } = await bred(
      { preset, functions: ['tasks', ...tasks.map(({ name }) => name)], search: SHALLOW[preset] },
      ['(var any value) (var mode "calm") (Sequence (Set mode "wary") (Set any 1))'],
    );
    expectSoundTasks(
      problem,
      everyone.map(({ trees }) => trees),
    );
  });

  test('keeps a locked task and a locked time in every tree', async () => {
    const locks = ['(lock (Reach NearestExit))', '(lock 3s)'];
    const { texts } = await bred({ preset }, [
      `(ReactiveFallback ${locks[0]} (Timeout ${locks[1]} LookAround))`,
    ]);
    expect(new Set(texts).size).toBeGreaterThan(20);
    expect(texts.filter((text) => !/\(lock \(Reach NearestExit\)\)/.test(text))).toEqual([]);
    expect(texts.filter((text) => !/\(lock 3s?\)/.test(text))).toEqual([]);
  });

  test('fills holes for tasks, times and vars, and changes nothing else', async () => {
    const { problem, everyone, texts } = await bred({ preset }, [
      '(var spot position) (Fallback (Sequence ? (Forget ?)) (Timeout ? ?))',
    ]);
    const outline = /^\(Fallback \(Sequence .+ \(Forget spot\)\) \(Timeout .+ .+\)\)$/;
    expect(texts.filter((text) => !outline.test(text))).toEqual([]);
    const teams = everyone.map(({ trees }) => trees);
    expectSoundTasks(problem, teams);
    expect(new Set(teams.map(([tree]) => tree.children[0].children[0].type))).toEqual(
      new Set(['task', 'action', 'condition']),
    );
  });
});

test("the arena's times are tenths of a second", async () => {
  const choices = { seed: 1, functions: 'tasks', population: 200, generations: 1 } as const;
  const problem = poseProblem(ARENA.scenario(ARENA.scenarioNames[0])!, choices);
  const stride = ARENA.measures.length;
  const level: Play = (trials) =>
    Promise.resolve(
      Array.from(trials, ({ seeds: { length } }) => ({
        agents: 1,
        turns: new Int32Array(length),
        values: new Float64Array(length * stride).fill(1),
      })),
    );
  const teams = everyoneIn(await evolveHere(problem, level)).map(({ trees }) => trees);
  expectSoundTasks(problem, teams);
  const times = amountsIn(teams.flat(), 'seconds');
  expect(times.length).toBeGreaterThan(5);
  expect(times.filter((time) => !/^[0-5](?:\.\d)?$/.test(String(time)))).toEqual([]);
});

test('new branches store to, test and forget a typed var of the seed', async () => {
  const { texts } = await bred({ preset: 'default', population: 200, generations: 1 }, [GUARD]);
  const made = texts.slice(1).join();
  for (const form of ['(Set lastSeen ', '(Known lastSeen)', '(Forget lastSeen)'])
    expect(made).toContain(form);
});

test("each seed's vars and keys stay its own, in its scripts too", () => {
  const { seedTeams } = problemOf({}, [
    '(var n 0) (Script "n += 1; key := n")',
    '(var key "a") (SubTree :n 2 (Script "n := 1; key = @key"))',
  ]);
  expect(seedTeams.map(({ trees }) => printNode(trees[0]))).toEqual([
    '(Script "n += 1; key := n")',
    '(SubTree :n2 2 (Script "n2 := 1; key2 = @key2"))',
  ]);
});

test.each([
  ['(Parallel :success_count ? Wait Wait)', 'for :success_count, and evolution sets no ports'],
  ['(Sequence (Script ?))', 'for a script, and the allowed functions can make none'],
  ['(Sequence (Forget ?))', 'for a var, and the run has none that fits'],
])('%s is refused as a seed', (text, reason) => {
  expect(() => problemOf({}, [text])).toThrow(reason);
});

describe('with real episodes', () => {
  const scenario = scenarioOf({ turns: 40 });
  const playOn: PlayOn = (where, trials) =>
    Promise.resolve(Array.from(trials, ({ program, seeds }) => playOrFault(where, program, seeds)));

  async function run(choices: Partial<RunChoices>, text: string, where = scenario) {
    const seeds = [{ ...seedFile(text), use: 'mutated', share: 1 } as const];
    const problem = poseProblem(where, { seed: 1, championEpisodes: 30, ...choices }, seeds);
    const strategy = strategyFor(problem);
    const generations: Generation[] = [];
    while (generations.length < problem.settings.generations)
      generations.push(await strategy.advance(generations.at(-1), (all) => playOn(where, all)));
    const champion = await strategy.chooseChampion(generations.at(-1)!, playOn);
    return { problem, generations, champion };
  }

  const SMALL = {
    default: { search: { finalEpisodes: 8, rounds: 2 } },
    thesis: { search: { episodes: 2, finalistEpisodes: 4 } },
  };

  test.each(PRESETS)(
    'a child that stops with an error gets the worst fitness under %s, and the run goes on',
    async (preset) => {
      const { problem, generations, champion } = await run(
        { preset, population: 60, generations: 3, ...SMALL[preset] },
        '(var n number) (Sequence (Set n 1) (Script "n += 1") (GoTo NearestBoundary))',
      );
      // One that stops only in some episodes may not have met any.
      const stopped = everyoneIn(generations).filter(({ trees }) =>
        [1, 2, 3, 4, 5, 6].every(
          (seed) => playOrFault(scenario, programOf(problem, trees), [seed]).fault,
        ),
      );
      expect(stopped.length).toBeGreaterThan(0);
      for (const { fitness } of stopped) expect(fitness).toBe(scenario.fitnessRange[1]);
      expect(champion.summary.fault).toBeUndefined();
    },
  );

  test.each([
    ['as it is', '(var n number) (Sequence (Script "n += 1") Wait)'],
    ['however it is filled', '(var n number) (Sequence (Script "n += 1") ?)'],
  ])('a seed that stops %s is reported', async (_, text) => {
    await expect(run({ population: 10, generations: 2 }, text)).rejects.toThrow(
      /^seed\.bt cannot seed this run, because it stops with an error\. On turn 1: In the script "n \+= 1"/,
    );
  });

  test('a seed that stops only after the first generation is named in the outcome', async () => {
    const { problem, generations } = await run(
      { population: 10, generations: 1, ...SMALL.default },
      GUARD,
    );
    const seed = teamText(problem.seedTeams[0].trees);
    const stopping = parseProgram('(Script "unset += 1")');
    const champion = await strategyFor(problem).chooseChampion(generations[0], (where, trials) =>
      playOn(
        where,
        Array.from(trials, (trial) =>
          teamText(trial.program.trees) === seed ? { ...trial, program: stopping } : trial,
        ),
      ),
    );
    expect(seedOutcomeText({ ...problem, seeds: [{ name: 'guard.bt' }], champion })).toMatch(
      /^The champion replaces the seed guard\.bt, which stops with an error\. On turn 1/,
    );
  });

  test('a run that is seeded with the guard improves it on fresh episodes', async () => {
    const { champion } = await run(
      { population: 30, generations: 4, championEpisodes: 200, search: { finalEpisodes: 40 } },
      GUARD,
      scenarioOf({}),
    );
    expect(champion.seed).toMatchObject({ isKept: false, comparison: { verdict: 'better' } });
  });
});
