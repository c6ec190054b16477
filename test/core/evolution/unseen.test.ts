import { expect, test } from 'vitest';

import { episodeSeeds } from '#core/analysis/episodes';
import { type Summary, summarise } from '#core/analysis/summary';
import { chooseChampion } from '#core/evolution/champion';
import type { Suite } from '#core/evolution/search';
import { generalisationOf, verdictOn } from '#core/evolution/unseen';
import { cellsWith } from '#core/grid/drawing';
import { MOST_PLAYERS } from '#core/worlds/arena/scenario/settings';
import { ARENA } from '#core/worlds/arena/world';
import { declaredWorld } from '#core/worlds/own/world';
import { parseProgram } from '#core/worlds/registry';
import type { Scenario } from '#core/worlds/world';
import { FORAGE } from '#test/support/own-world';
import { evolveHere, lottery, playHere, problemOf, scenarioNamed } from '#test/support/search';

import { programAt, scenarioOf } from '../worlds/left4sim/support';

const BASIC = scenarioNamed('basic');
const alone = (scenario: Scenario): Suite => ({ scenario, alsoTrainOn: [], testOn: [] });

function scoring(fitness: number, margin: number): Summary {
  const interval = { fitnessLow: fitness - margin, fitnessHigh: fitness + margin };
  return {
    fitness,
    ...interval,
    fitnessStdDev: 1,
    episodes: 9,
    turns: 9,
    measures: {},
    agents: [],
  };
}

test('a champion is scored on maps that its search never plays', async () => {
  const choices = { population: 4, generations: 1, functions: ['LookLeft'], championEpisodes: 10 };
  const problem = problemOf(choices, [], 'escape');
  const [last] = await evolveHere(problem, lottery());
  const played: string[] = [];
  const { unseen } = await chooseChampion(problem, last!, (scenario, trials) => {
    played.push(scenario.name);
    return playHere(scenario)(trials);
  });
  expect(unseen).toMatchObject({ scenario: 'varied', summary: { episodes: 10, fitness: 2 } });
  expect(played.indexOf('varied')).toBe(played.length - 1);
});

test('a tree that knows where its exit is does not generalise, and one that explores does', async () => {
  const scenario = scenarioOf({ extends: 'escape', name: 'field', turns: 2000 });
  const verdictOf = async (program: ReturnType<typeof programAt>) => {
    const [summary, unseen] = await Promise.all(
      [scenario, scenario.heldOut!([scenario])!].map(async (each) => {
        const [table] = await playHere(each)([{ program, seeds: episodeSeeds(1, 60) }]);
        return summarise(each, table!);
      }),
    );
    const champion = {
      summary: summary!,
      tests: [],
      unseen: { scenario: 'varied', summary: unseen! },
    };
    return generalisationOf(alone(scenario), champion);
  };
  expect(await verdictOf(parseProgram('(GoTo (Cell 48 48))'))).toMatchObject({
    verdict: 'worse',
    text: 'The champion does not generalise: it does clearly worse on varied. Try training on varied.',
  });
  expect((await verdictOf(programAt('examples/forager.bt'))).verdict).toBe('holds');
});

test.each([
  [1.1, 0.05, 'holds'],
  [0.2, 0.3, 'holds'],
  [1.3, 0.05, 'worse'],
  [1.3, 0.5, 'unclear'],
  [1, 0.5, 'unclear'],
])('beside a fitness of 1, %d ± %d %s', (fitness, margin, verdict) => {
  expect(verdictOn(BASIC, scoring(1, 0.02), scoring(fitness, margin))).toBe(verdict);
});

test('where higher is better, a lower score is the loss', () => {
  const arena = ARENA.scenario('arena')!;
  expect(verdictOn(arena, scoring(500, 10), scoring(-500, 10))).toBe('worse');
  expect(verdictOn(arena, scoring(-500, 10), scoring(500, 10))).toBe('holds');
});

test('only a family of few members can be learnt by heart', () => {
  const unseen = { scenario: 'test', summary: scoring(2, 0.1) };
  const reports = [0, 3].map((members) =>
    generalisationOf(alone(scenarioOf({ family: { members } })), {
      summary: scoring(1, 0.1),
      tests: [],
      unseen,
    }),
  );
  expect(reports).toMatchObject([
    { verdict: 'holds', text: expect.stringContaining('differ only by chance') },
    { verdict: 'worse', text: expect.stringContaining('clearly worse on new members of test') },
  ]);
});

test('a test that weighs fitness differently gets no verdict', () => {
  const testOn = [scenarioNamed('kill'), scenarioOf({ name: 'short', turns: 50 })];
  const tests = testOn.map(({ name }) => ({ scenario: name, summary: scoring(2, 0.1) }));
  const report = generalisationOf({ ...alone(BASIC), testOn }, { summary: scoring(1, 0.1), tests });
  expect(report.tests.map(({ verdict }) => verdict)).toEqual([undefined, 'worse']);
  expect(report.text).toContain('clearly worse on short.');
});

test('with no unseen score, a report says why and how to get one', () => {
  const champion = { summary: scoring(1, 0.1), tests: [] };
  expect(generalisationOf(alone(BASIC), champion).text).toContain('Test it on varied');
  const own = declaredWorld({ file: '/w/world.json', text: JSON.stringify(FORAGE) });
  expect(generalisationOf(alone(own.scenario('default')!), champion)).toMatchObject({
    verdict: undefined,
    text: expect.stringContaining('Give the scenario ranges'),
  });
});

test('the arena holds out a map that the run has not, with its opponents and room for any match', () => {
  const [arena, foundry, catacombs, brawl] = ARENA.scenarioNames.map((name) =>
    ARENA.scenario(name)!,
  );
  const heldOut = [
    brawl!.heldOut!([brawl!]),
    arena!.heldOut!([arena!]),
    arena!.heldOut!([arena!, brawl!]),
  ].map((each) => JSON.parse(each!.json));
  expect(heldOut.map(({ name, opponents }) => [name, opponents.length])).toEqual([
    ['arena', 3],
    ['foundry', 1],
    ['catacombs', 1],
  ]);
  for (const { map } of heldOut) expect(cellsWith(map, 'S').length).toBe(MOST_PLAYERS);
  expect(arena!.heldOut!([arena!, foundry!, catacombs!])).toBeUndefined();
});
