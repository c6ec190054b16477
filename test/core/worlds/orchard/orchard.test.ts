import { afterAll, beforeAll, expect, test } from 'vitest';

import { episodeSeeds } from '#core/analysis/episodes';
import { summarise } from '#core/analysis/summary';
import { chooseChampion } from '#core/evolution/champion';
import { poseProblem } from '#core/evolution/problem';
import { printProgram } from '#core/language/program/print';
import { simplifyProgram } from '#core/simplify/exact';
import { parseProgram, VOCABULARIES, WORLDS } from '#core/worlds/registry';
import type { World } from '#core/worlds/world';
import playJob from '#main/evaluation/worker';
import { evolveHere, playHere } from '#test/support/search';

import { ORCHARD } from './world';

// The line in the registry, for this file alone.
const registry = WORLDS as unknown as World[];
const vocabularies = VOCABULARIES as unknown as World['vocabulary'][];
beforeAll(() => {
  registry.push(ORCHARD);
  vocabularies.push(ORCHARD.vocabulary);
});
afterAll(() => {
  registry.pop();
  vocabularies.pop();
});

const ROW = ORCHARD.scenario('row')!;
const PICKER = '(world orchard)\n(IfElse AppleHere Pick (Walk NearestApple))\n';
const SEEDS = episodeSeeds(1, 50);

test('its trees are checked against its own vocabulary', () => {
  expect(printProgram(parseProgram(PICKER))).toBe(PICKER);
  expect(() => parseProgram('(world orchard) (Walk NearestAple)')).toThrow(
    'Did you mean NearestApple?',
  );
  expect(() => parseProgram('(world orchard) LookLeft')).toThrow('LookLeft');
});

test('the simplifier reasons from its facts', () => {
  const wordy = '(world orchard) (When AppleHere (Select (Walk NearestApple) Pick))';
  const { program } = simplifyProgram(parseProgram(wordy));
  expect(printProgram(program)).toContain('(When AppleHere (Walk NearestApple))');
});

test('its scenario files are read, and refused with a cause', () => {
  const read = (text: string) => ORCHARD.parseScenario({ file: 'row.json', text });
  expect(read('{ "turns": 5 }').play(parseProgram(PICKER), [1]).turns[0]).toBe(5);
  expect(() => read('{ "lenght": 5 }')).toThrow(
    'row.json:1:3: lenght is not a setting. Did you mean length?',
  );
});

test("a worker plays its jobs, and the debugger's profile counts its nodes", () => {
  const [table] = playJob({
    world: 'orchard',
    scenario: ROW.json,
    parts: [{ program: PICKER, seeds: SEEDS }],
  });
  expect(table).toEqual(ROW.play(parseProgram(PICKER), SEEDS));
  const picks = ROW.profile(parseProgram(PICKER), SEEDS).runs[2];
  expect(summarise(ROW, table).measures.apples).toBeCloseTo(picks / SEEDS.length);
});

test('evolution finds, from scratch, a picker as good as the hand-made one', async () => {
  const problem = poseProblem(ROW, {
    seed: 1,
    population: 80,
    generations: 8,
    championEpisodes: 200,
  });
  const generations = await evolveHere(problem, playHere(ROW));
  const { summary } = await chooseChampion(problem, generations.at(-1)!, (scenario, trials) =>
    playHere(scenario)(trials),
  );
  expect(summary.fitnessHigh).toBeGreaterThan(
    summarise(ROW, ROW.play(parseProgram(PICKER), SEEDS)).fitnessLow,
  );
});
