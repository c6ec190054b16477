import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cellsWith, extentOf, reachedFrom } from '#core/grid/drawing';
import { generateMaze, generateRooms, WIDEST_PASSAGE } from '#core/grid/generators';
import { propertySeed } from '#test/support/seeds';

const SYMBOLS = { floor: '.', wall: '#', entrance: 'S', exit: 'X' };
const USUAL = { width: 50, height: 50, seed: 1, passage: 2 };

const side = fc.integer({ min: 5, max: 70 });
const recipes = fc.record({
  width: side,
  height: side,
  seed: fc.nat({ max: 2 ** 32 - 1 }),
  passage: fc.integer({ min: 1, max: WIDEST_PASSAGE }),
});

describe.each([
  ['rooms', generateRooms],
  ['a maze', generateMaze],
])('%s', (_, generate) => {
  test('fill the size asked for, inside a wall, and join the entrance to the exit and to all floor', () => {
    const joined = fc.property(recipes, (recipe) => {
      const rows = generate(recipe, SYMBOLS);
      expect(recipe).toMatchObject(extentOf(rows));
      expect(rows.join('\n')).toMatch(/^#+\n(?:#.+#\n)+#+$/);
      expect(rows.join('').match(/[SX]/g)).toEqual(['S', 'X']);
      const reached = reachedFrom(rows, cellsWith(rows, 'S'), (symbol) => symbol !== '#');
      expect(reached.length).toBe(rows.join('').replaceAll('#', '').length);
    });
    const examples = [[{ ...USUAL, width: 256, height: 256, passage: 1 }]] satisfies [object][];
    fc.assert(joined, { seed: propertySeed(), numRuns: 300, examples });
  });

  test('follow from the seed', () => {
    expect(generate(USUAL, SYMBOLS)).toEqual(generate(USUAL, SYMBOLS));
    expect(generate({ ...USUAL, seed: 2 }, SYMBOLS)).not.toEqual(generate(USUAL, SYMBOLS));
  });

  test('are refused where they cannot fit', () => {
    expect(() => generate({ ...USUAL, height: 4 }, SYMBOLS)).toThrow('5 to 256 cells, not 50×4');
    expect(() => generate({ ...USUAL, passage: 9 }, SYMBOLS)).toThrow('1 to 8 cells wide');
  });
});
