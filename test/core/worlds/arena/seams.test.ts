import { expect, test } from 'vitest';

import { poseProblem } from '#core/evolution/problem';
import { programOf } from '#core/evolution/teams';
import { printProgram } from '#core/language/program/print';
import { simplifyProgram } from '#core/simplify/exact';
import { writtenNodes } from '#core/tracing/unfold';
import { ARENA } from '#core/worlds/arena/world';
import { parseProgram } from '#core/worlds/registry';
import { randomProgram } from '#test/support/random-program';
import { evolveHere, playHere, seedFile } from '#test/support/search';
import { propertyRandom } from '#test/support/seeds';

import { arenaOf, bot, BOTS } from './support';

const SHORT = arenaOf({ turns: 150, map: ['S.5..#...', '..D..#.7.', '.........', '.h.~~..aS'] });

test('the simplifier changes no match, of a random tree or of a bot', () => {
  const random = propertyRandom();
  const trees = Array.from({ length: 150 }, () => randomProgram(ARENA.vocabulary, random));
  let rewritten = 0;
  for (const [seed, program] of [...trees, ...BOTS.map((name) => bot(name))].entries()) {
    const { program: simple, rewrites } = simplifyProgram(program);
    if (rewrites.length === 0) continue;
    rewritten++;
    expect(SHORT.play(simple, [seed]), printProgram(program)).toEqual(SHORT.play(program, [seed]));
  }
  expect(rewritten).toBeGreaterThan(50);
});

test('a profile counts the turns, deaths and decisions of the matches that are played', () => {
  const program = bot('Expert');
  const { visits, deaths, runs } = SHORT.profile(program, [1, 2]);
  const { values } = SHORT.play(program, [1, 2]);
  const column = ARENA.measures.findIndex(({ key }) => key === 'deaths');
  const died = values[column] + values[column + ARENA.measures.length];
  const total = (counts: number[]) => counts.reduce((sum, count) => sum + count);
  expect([total(deaths), died > 0]).toEqual([died, true]);
  expect(runs[writtenNodes(program).indexOf(program.trees[0])]).toBe(total(visits) + died);
});

test.each(['default', 'thesis'])(
  'the %s search breeds new trees from a seeded bot',
  async (preset) => {
    const search = preset === 'thesis' ? { episodes: 2 } : { rounds: 2 };
    const choices = { preset, seed: 1, population: 12, generations: 3, search };
    const problem = poseProblem(SHORT, choices, [seedFile(printProgram(bot('Mirror')))]);
    const generations = await evolveHere(problem, playHere(SHORT));
    const heirs = generations.at(-1)!.individuals.filter(({ ancestry }) => ancestry.includes(0));
    expect(
      new Set(heirs.map(({ trees }) => printProgram(programOf(problem, trees)))).size,
    ).toBeGreaterThan(1);
    expect(Math.max(...heirs.map(({ fitness }) => fitness))).toBeGreaterThan(0);
  },
);

test('opponents that leave no room are refused as they are chosen, in words about the match', () => {
  const text = '{ "map": ["S.S.S"], "opponents": [] }';
  const small = ARENA.parseScenario({ file: 'small.json', text });
  const team = (size: number) => [
    { name: 'Team', program: parseProgram(`(world arena) ${'Wait '.repeat(size)}`) },
  ];
  expect(small.against?.(team(2)).name).toBe('small');
  expect(() => small.against?.(team(3))).toThrow(
    /^The map of small has 3 starts, too few for 1 tree and 3 opponents/,
  );
  expect(() => small.against?.(team(8))).toThrow(/^A match has from 2 to 8 players/);
});
