import { describe, expect, test } from 'vitest';

import type { Problem } from '#core/evolution/search';
import { printDeclaration, printNode } from '#core/language/program/print';
import { problemOf } from '#test/support/search';

const teamsOf = ({ seedTeams }: Problem): string[][] =>
  seedTeams.map(({ trees }) => trees.map(printNode));

const nested = (depth: number): string =>
  `${'(Do Wait '.repeat(depth - 1)}Wait${')'.repeat(depth - 1)}`;

describe('settings', () => {
  test("of the thesis preset are the thesis's", () => {
    expect(problemOf().settings).toMatchObject({
      preset: 'thesis',
      population: 1024,
      generations: 25,
      functions: 'thesis',
      team: 1,
    });
  });

  test('spend a budget in whole generations, unless fewer are asked for', () => {
    expect(problemOf({ budget: 1_290_000 }).settings.generations).toBe(50);
    expect(problemOf({ budget: 1_290_000, generations: 7 }).settings.generations).toBe(7);
  });

  test.each([
    [{ preset: 'best' }, 'no preset called "best". It has default and thesis.'],
    [{ search: { episode: 5 } }, 'no setting called "episode". Did you mean episodes?'],
    [{ search: { episodes: 2.5 } }, 'episodes must be a whole number from 1 to 10,000, not 2.5'],
    [{ functions: ['thesis', 'Goto2'] }, 'called "Goto2". Did you mean GoTo?'],
    [
      { functions: ['Wait', 'GoTo', 'Face'] },
      'GoTo and Face need a position, and they can make none',
    ],
    [{ functions: ['Do', 'IfElse', 'Not'] }, 'every tree needs an action'],
    [{ functions: [] }, 'every tree needs an action'],
    [{ population: 100_001 }, 'limit of 100,000'],
    [{ population: 1 }, 'The population must be a whole number from 2'],
    [{ team: 17 }, 'limit of 16'],
    [{ generations: 0 }, 'The number of generations'],
    [{ seed: 2 ** 32 }, 'The random seed'],
    [{ budget: 100 }, 'less than the 25,600 of one generation'],
  ])('%j are refused with the cause', (choices, message) => {
    expect(() => problemOf(choices)).toThrow(message);
  });
});

describe('a seed', () => {
  test('has its defines and params expanded, and keeps its marks', () => {
    const text = `(param low 5 0 9) (define Dry (Greater low (Ammo Me)))
      (Select (lock (When Dry Wait)) (off (GoTo ?)))`;
    expect(teamsOf(problemOf({}, [text]))).toEqual([
      ['(Select (lock (When (Greater 5 (Ammo Me)) Wait)) (off (GoTo ?)))'],
    ]);
  });

  test("of one tree serves a whole team, whose size is otherwise the seeds'", () => {
    expect(teamsOf(problemOf({}, ['LookLeft', 'Wait LookRight']))).toEqual([
      ['LookLeft', 'LookLeft'],
      ['Wait', 'LookRight'],
    ]);
  });

  test("keeps its vars apart from other seeds' and from the functions", () => {
    const problem = problemOf({}, [
      '(var n 1) (Set n n)',
      '(var N 2) (var N2 3) (var Turn 4) (Set N (Add N2 Turn))',
    ]);
    expect(teamsOf(problem)).toEqual([['(Set n n)'], ['(Set N2 (Add N22 Turn2))']]);
    expect(problem.declarations.map(printDeclaration).toSorted()).toEqual([
      '(var N2 2)',
      '(var N22 3)',
      '(var Turn2 4)',
      '(var n 1)',
    ]);
  });

  test("replaces the scenario's leaf of the same name, which stays one node", () => {
    const problem = problemOf(
      {},
      ['(define kill (Do Wait Wait)) (Do kill LookLeft)', '(define Kill LookRight) Kill'],
      'combined',
    );
    expect(problem.declarations.map(printDeclaration)).toContain('(define Kill (Do Wait Wait))');
    expect(teamsOf(problem)).toEqual([['(Do Kill LookLeft)'], ['LookRight']]);
  });

  test('may supply a leaf and no tree', () => {
    const problem = problemOf({}, ['(define Escape Wait)'], 'combined');
    expect(problem.declarations.map(printDeclaration)).toContain('(define Escape Wait)');
    expect(problem.seedTeams).toEqual([]);
  });

  test('may be exactly as deep as the limit', () => {
    expect(teamsOf(problemOf({}, [nested(17)]))).toEqual([[nested(17)]]);
  });

  test.each([
    ['is too deep', nested(18), "18 nodes deep, past the preset's depth limit of 17"],
    ['is the wrong team', 'Wait Wait Wait', 'cannot play as a team of 2'],
    ['is empty', '(define Idle Wait)', 'no tree'],
    ['gives a leaf another type', '(define Kill true)', 'Its Kill is a condition'],
  ])('that %s is reported by name', (_, text, cause) => {
    expect(() => problemOf({ team: 2 }, [text], 'combined')).toThrow(
      new RegExp(`^seed-1.bt cannot seed this run.*${cause}`),
    );
  });

  test('needs a place in the population', () => {
    expect(() => problemOf({ population: 2 }, ['Wait', 'Wait', 'Wait'])).toThrow('no room for 3');
  });
});
