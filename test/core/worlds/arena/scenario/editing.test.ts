import { readdirSync, readFileSync } from 'node:fs';

import { expect, test } from 'vitest';

import { generateMaze } from '#core/grid/generators';
import { stateNamesOf } from '#core/tracing/var-names';
import { defaultsOf, draftExtending, furnished, tidied } from '#core/worlds/arena/scenario/editing';
import { examine } from '#core/worlds/arena/scenario/file';
import { SETTING_GROUPS } from '#core/worlds/arena/scenario/form';
import { ARENA } from '#core/worlds/arena/world';
import { isJsonObject } from '#core/worlds/files/editing';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { parseProgram, parseScenarioFor } from '#core/worlds/registry';

import { readUsed } from '../support';

const read = (file: string) => ({ file, text: readFileSync(file, 'utf8') });

function pathsIn(value: unknown, path: string[] = []): string[] {
  if (!isJsonObject(value)) return [path.join('.')];
  return Object.entries(value).flatMap(([key, inner]) => pathsIn(inner, [...path, key]));
}

test('the form offers every setting but the map', () => {
  const offered = SETTING_GROUPS.flatMap(({ fields }) => fields.map(({ path }) => path.join('.')));
  expect([...offered, 'map'].toSorted()).toEqual(
    pathsIn(defaultsOf(draftExtending('arena'))).toSorted(),
  );
});

test('a draft names its world, and keeps only what differs from its base', () => {
  expect(tidied({ opponents: ['Expert'], turns: 9, player: { life: 100 } })).toEqual({
    version: 1,
    world: 'arena',
    turns: 9,
  });
});

test.each([5, 31])('a generated map of side %i can be played', (side) => {
  const symbols = { floor: '.', wall: '#', entrance: 'S', exit: 'S' };
  const map = furnished(
    generateMaze({ width: side, height: side, seed: 1, passage: 2 }, symbols),
    1,
  );
  expect(examine({ map }, 'maze').faults).toEqual([]);
  expect(map.join('')).toContain('3');
});

test("the example scenarios are described, and another world's trees are told whose they are", () => {
  for (const name of readdirSync('examples/arena').filter((file) => file.endsWith('.json'))) {
    const source = read(`examples/arena/${name}`);
    expect(parseScenarioFor(ARENA, source, readUsed).description).not.toBe('');
    expect(() => parseScenarioFor(LEFT4SIM, source)).toThrow('is a scenario for Arena, so');
  }
  expect(() => parseScenarioFor(ARENA, read('examples/maps/river.json'))).toThrow(
    'is a scenario for Left4Sim, so',
  );
  expect(() => parseScenarioFor(ARENA, { file: 'x', text: '{"turns":0}' })).toThrow('turns must');
});

test('a var has named states only if it is set to nothing else', () => {
  const program =
    parseProgram(`(world arena) (var mood 0) (var clock 0) (define CALM 1) (define CROSS 2)
    (Do (Set mood CALM) (Set mood CROSS) (Set clock CALM) (Set clock Turn))`);
  expect(stateNamesOf(program)).toEqual(
    new Map([
      [
        'mood',
        new Map([
          [1, 'CALM'],
          [2, 'CROSS'],
        ]),
      ],
    ]),
  );
});
