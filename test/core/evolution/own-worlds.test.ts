import { describe, expect, test } from 'vitest';

import { episodeSeeds } from '#core/analysis/episodes';
import { compareScores } from '#core/analysis/paired';
import { summarise } from '#core/analysis/summary';
import { clustersOf } from '#core/evolution/default/clusters';
import { smallTree } from '#core/evolution/default/small-trees';
import { poseProblem, type RunChoices } from '#core/evolution/problem';
import { drawAt, nudgedAt } from '#core/evolution/scales';
import type { Play } from '#core/evolution/search';
import { strategyFor } from '#core/evolution/strategy';
import { readVocabulary } from '#core/language/checking/vocabulary-file';
import { type Node, walk } from '#core/language/program/node';
import { printNode } from '#core/language/program/print';
import { Random } from '#core/random';
import { playParts } from '#core/worlds/own/batches';
import { Team } from '#core/worlds/own/episode';
import { ModulePlayer } from '#core/worlds/own/module';
import type { Start } from '#core/worlds/own/simulation';
import { surveyOf } from '#core/worlds/own/survey';
import { ownWorldOf } from '#core/worlds/own/world';
import { parseProgram } from '#core/worlds/registry';
import { columnsOf } from '#core/worlds/world';
import { evolveHere } from '#test/support/search';

const action = (name: string, more = {}) => ({ name, type: 'action', ...more });
const number = (name: string, more = {}) => ({ name, type: 'number', ...more });

/** A world that is surveyed and played on this thread. */
function worldOf(functions: object[], start: Start, keys = {}) {
  const file = '/world.json';
  const text = JSON.stringify({ simulator: { module: 'w.mjs' }, turns: 20, functions, ...keys });
  const player = new ModulePlayer(start);
  const survey = surveyOf(player, readVocabulary({ file, text }, file));
  const world = ownWorldOf({ file, vocabulary: text, revision: '0'.repeat(16), survey });
  const scenario = world.scenario('default')!;
  const play: Play = async (trials) => {
    const parts = [...trials].map(({ program, seeds }) => ({ team: new Team(program), seeds }));
    return playParts(player, scenario, parts);
  };
  const problemOf = (choices: Partial<RunChoices> = {}) =>
    poseProblem(scenario, { seed: 1, ...choices });
  return {
    world,
    survey,
    scenario,
    problemOf,
    generationsOf: (choices: Partial<RunChoices>) => evolveHere(problemOf(choices), play),
    tableOf: async (tree: string, episodes: number) => {
      const program = parseProgram(tree, world);
      return (await play([{ program, seeds: episodeSeeds(1, episodes) }]))[0]!;
    },
  };
}

/** It pays for each turn on which the agent says whether a level is over a mark. */
function gauge(least: number, greatest: number, mark: number): Start {
  return ({ random }) => {
    const draw = () => least + random() * (greatest - least);
    let [level, right] = [draw(), 0];
    const agent = {
      Level: () => level,
      High: () => (right += Number(level > mark)),
      Low: () => (right += Number(level <= mark)),
    };
    return {
      agents: [agent],
      endTurn() {
        level = draw();
      },
      result: () => ({ fitness: right }),
    };
  };
}
const GAUGE = [number('Level'), action('High'), action('Low')];

/** A walk along a line, in which only a gust can differ between seeds. */
const walker: Start = ({ random, settings }) => {
  let at = 0;
  const agent = {
    Far: () => at > 4,
    Ahead: () => (at += settings['gusty'] && random() < 0.5 ? 2 : 1),
    Back: () => at--,
  };
  return { agents: [agent], endTurn: () => false, result: () => ({ fitness: at }) };
};
const WALKER = [{ name: 'Far', type: 'condition' }, action('Ahead'), action('Back')];

/** Its agent has any method, and the more of its calls are of the first function, the better. */
function anything(functions: { name: string; type: string }[]): Start {
  const answers = { number: 1, condition: true, task: 'SUCCESS' };
  return ({ seed }) => {
    let fitness = seed % 2;
    const methods = functions.map(({ name, type }, place) => [
      name,
      () => ((fitness += Number(place === 0)), answers[type]),
    ]);
    return { agents: [Object.fromEntries(methods)], endTurn() {}, result: () => ({ fitness }) };
  };
}

function literalsIn(trees: readonly Node[]): number[] {
  const values: number[] = [];
  for (const tree of trees)
    walk(
      tree,
      (node) => node.kind === 'literal' && node.type === 'number' && values.push(node.value),
    );
  return values;
}

const SHORT = { population: 40, generations: 8 };

describe('numbers', () => {
  test.each([
    [-0.0007, 0.0007, 0.0002],
    [29_000, 30_000, 29_700],
  ])('evolution finds a mark on a reading from %d to %d that has no range', async (...figures) => {
    const generations = await worldOf(GAUGE, gauge(...figures)).generationsOf(SHORT);
    const best = Math.max(...generations.at(-1)!.individuals.map(({ fitness }) => fitness));
    // Always giving the commoner answer scores 14 at most.
    expect(best).toBeGreaterThan(18);
  });

  test("the file's range outranks what the survey sees", () => {
    const functions = [number('Level', { range: [0, 5] }), ...GAUGE.slice(1)];
    const { scenario, survey } = worldOf(functions, gauge(0, 900, 3));
    expect(survey.readings[0]!.quantiles.at(-1)).toBeGreaterThan(800);
    expect(scenario.hints.readings.get('Level')).toMatchObject({ least: 0, greatest: 5 });
  });

  test('the survey sees a reading that takes an argument, and that its values are whole', () => {
    const functions = [
      { name: 'Door', type: 'door' },
      number('Steps', { slots: [{ label: 'to', type: 'door' }] }),
      action('Go'),
    ];
    const start: Start = () => {
      let turn = 0;
      const agent = { Door: () => 'door', Steps: () => 700 + turn, Go() {} };
      return { agents: [agent], endTurn: () => ++turn > 20, result: () => ({ fitness: 0 }) };
    };
    const { scenario } = worldOf(functions, start, { types: ['door'] });
    expect(scenario.hints.readings.get('Steps')).toMatchObject({ least: 700, isWhole: true });
  });

  test('literals are short, within the range, and often zero where it spans that', () => {
    const [scale, random] = [{ least: -0.07, greatest: 0.07, isWhole: false }, new Random(1)];
    const drawn = Array.from({ length: 500 }, () => drawAt(scale, random));
    const nudged = drawn.map((value) => nudgedAt(scale, value, random));
    expect(Math.max(...drawn.map(Math.abs))).toBeLessThanOrEqual(0.07);
    expect(drawn.filter((value) => Object.is(value, 0)).length).toBeGreaterThan(100);
    expect(
      [...drawn, ...nudged].filter((value) => !/^-?0(\.\d{1,4})?$/.test(String(value))),
    ).toEqual([]);
    const changes = nudged.map((value, at) => Math.abs(value - drawn[at]!));
    expect(Math.max(...changes)).toBeLessThanOrEqual(0.0351);
    expect(changes.filter((change) => change > 0 && change < 0.001).length).toBeGreaterThan(50);
  });

  test('a whole number stays whole, and a nudge moves it', () => {
    const [scale, random] = [{ least: 0, greatest: 4, isWhole: true }, new Random(1)];
    const nudged = new Set(Array.from({ length: 50 }, () => nudgedAt(scale, 2, random)));
    expect(nudged).toEqual(new Set([1, 3]));
  });

  test("a slot's range gives its literals", () => {
    const heat = action('Heat', { slots: [{ label: 'to', type: 'number', range: [280, 300] }] });
    const { primitives } = worldOf([heat], anything([heat])).problemOf({ functions: ['Heat'] });
    const random = new Random(1);
    const values = literalsIn(
      Array.from({ length: 50 }, () => smallTree(primitives, random, 'action')),
    );
    expect(values).toHaveLength(50);
    expect(values.filter((value) => value < 280 || value > 300)).toEqual([]);
  });
});

describe('behaviours', () => {
  test('a row holds the last readings, of which one that fails counts as 0', async () => {
    const start: Start = (given) => {
      const simulation = walker(given) as { agents: object[] };
      Object.assign(simulation.agents[0]!, { Broken: () => JSON.parse('{') });
      return simulation;
    };
    const { world, tableOf } = worldOf([...WALKER, number('Broken')], start);
    const { values } = await tableOf('Ahead', 1);
    const row = Object.fromEntries(columnsOf(world).map((key, column) => [key, values[column]]));
    expect(row).toMatchObject({ '#last Far': 1, '#last Broken': 0, '#fitness': 20 });
  });

  test('clusters begin at the first point, and go to the outliers next', () => {
    const points = [[0], [0.1], [10], [4], [9.8], [0]];
    expect(clustersOf(points, 2)).toEqual([0, 0, 1, 0, 1, 0]);
    expect(clustersOf(points, 3)).toEqual([0, 0, 1, 2, 1, 0]);
    expect(clustersOf([[1], [1]], 5)).toEqual([0, 0]);
  });

  test('where fitness is flat, trees that end in different places live on', async () => {
    const start: Start = ({ random }) => {
      let at = random() / 100;
      const agent = { At: () => at, Ahead: () => at++, Back: () => at-- };
      return { agents: [agent], endTurn() {}, result: () => ({ fitness: 0 }) };
    };
    const { world, generationsOf } = worldOf([number('At'), ...WALKER.slice(1)], start);
    const elites = (await generationsOf(SHORT))
      .at(-1)!
      .individuals.filter(({ operator }) => operator === 'elite');
    const column = columnsOf(world).indexOf('#last At');
    const places = new Set(elites.map(({ measures }) => Math.round(measures[column]!)));
    expect(places.size).toBeGreaterThanOrEqual(7);
  });
});

describe('a world that ignores its seed', () => {
  const still = worldOf(WALKER, walker, { settings: { gusty: false } });

  test('is played once by each tree, and no tree draws lots', () => {
    const { settings, primitives } = still.problemOf();
    expect(settings.search).toMatchObject({ firstEpisodes: 1, rounds: 1, finalEpisodes: 1 });
    expect(primitives.find('Chance')).toBeUndefined();
    expect(
      still.problemOf({ functions: ['all', 'Chance'] }).primitives.find('Chance'),
    ).toBeDefined();
  });

  test('gives scores that are in no doubt, unless the tree draws lots', async () => {
    const summaryOf = async (tree: string) =>
      summarise(still.scenario, await still.tableOf(tree, 10));
    expect(await summaryOf('Ahead')).toMatchObject({ fitnessLow: 20, fitnessHigh: 20 });
    expect(compareScores(still.scenario, [3, 3], [2, 2]).verdict).toBe('better');
    const { fitnessLow, fitnessHigh } = await summaryOf('(IfElse (Chance 50 1) Ahead Back)');
    expect(fitnessHigh).toBeGreaterThan(fitnessLow);
  });

  test('is not assumed of other settings, or of trees that all scored alike', () => {
    const text = '{"settings": {"gusty": true}}';
    const gusty = still.world.parseScenario({ file: 'gusty.json', text });
    expect(gusty.hints.ignoresSeed).toBe(false);
    expect(still.problemOf({ alsoTrainOn: [gusty] }).settings.search['rounds']).toBeGreaterThan(1);
    expect(worldOf(WALKER, walker, { settings: { gusty: true } }).survey.ignoresSeed).toBe(false);
    const flat: Start = (given) => ({
      ...(walker(given) as object),
      result: () => ({ fitness: 0 }),
    });
    expect(worldOf(WALKER, flat).survey.ignoresSeed).toBe(false);
  });
});

describe('defaults', () => {
  const program = { simulator: { command: ['python3', 'w.py'] } };
  const task = { name: 'Work', type: 'task' };
  const turnsIn = (functions: object[], keys: object, choices = {}) => {
    const start = anything(functions as Parameters<typeof anything>[0]);
    const problem = worldOf(functions, start, { turns: 500, ...keys }).problemOf(choices);
    return 500 * strategyFor(problem).mostEpisodes().search;
  };

  test('a run is shorter in a program than in a module, and shorter again with tasks', () => {
    expect(turnsIn(GAUGE, {})).toBeGreaterThan(3 * 30e6);
    expect(turnsIn(GAUGE, program) / 30e6).toBeCloseTo(1, 1);
    expect(turnsIn([...GAUGE, task], program)).toBeLessThanOrEqual(5e6);
    expect(turnsIn(GAUGE, program, { budget: 200_000 })).toBeGreaterThan(90e6);
  });

  test.each([
    ['numbers', GAUGE, 'all'],
    ['conditions', WALKER, 'tasks'],
    ['tasks', [task, number('Level')], 'tasks'],
  ])('a world of %s gets its set of functions', (_, functions, set) => {
    expect(worldOf(functions, anything(functions)).problemOf().settings.functions).toBe(set);
  });
});

describe('odd vocabularies', () => {
  const say = action('Say', { slots: [{ label: 'words', type: 'text' }] });
  const three = [1, 2, 3].map((place) => ({ label: `n${place}`, type: 'number' }));
  const builtIn = [
    'Turn',
    'Wait',
    'Greater',
    'not',
    'And',
    'Add',
    'Sequence',
    'ReactiveSequence',
    'Chance',
  ];

  describe.each(['all', 'tasks'] as const)('with the set %s', (functions) => {
    test.each([
      ['only actions', [action('Go')]],
      [
        'the names of built-in functions',
        [
          ...builtIn.map((name) => action(name)),
          number('Level'),
          { name: 'Or', type: 'condition' },
        ],
      ],
      [
        'an own Wait among the usual logic',
        [action('Go'), action('Wait'), number('Turn'), number('Level')],
      ],
      ['a number of three numbers', [action('Go'), number('Mix', { slots: three })]],
      ['a slot for a text', [action('Go'), say]],
    ])('%s evolve trees that mean what they print', async (_, own) => {
      const { world, generationsOf } = worldOf(own, anything(own));
      const generations = await generationsOf({ population: 30, generations: 4, functions });
      const individuals = generations.flatMap((generation) => generation.individuals);
      for (const [tree] of individuals.map(({ trees }) => trees)) {
        walk(tree!, (node) => {
          if (
            node.kind === 'call' &&
            world.vocabulary.find(node.fn.name) !== (node.fn.base ?? node.fn)
          )
            expect.fail(`${printNode(tree!)} calls a hidden ${node.fn.name}`);
        });
      }
      expect(Math.max(...individuals.map(({ fitness }) => fitness))).toBeGreaterThanOrEqual(20);
    });
  });

  test('a function that needs a text is left out with a warning, or refused if it is needed', () => {
    const { problemOf } = worldOf([action('Go'), say], anything([action('Go'), say]));
    expect(problemOf().warnings).toEqual([
      'Evolution leaves out Say, since it needs a text, and the allowed functions can make none.',
    ]);
    const refusal = 'Say needs a text, and they can make none.';
    expect(() => problemOf({ functions: ['all', 'Say'] })).toThrow(refusal);
    expect(() => worldOf([say], anything([say])).problemOf()).toThrow(refusal);
  });
});
