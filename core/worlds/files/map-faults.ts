import { LIMITS } from '../../limits';
import { counted, listed } from '../../wording';
import type { Fault } from './editing';

/** The first thing wrong with a map's shape or characters. `legend` names each symbol. */
export function faultInMap(
  rows: readonly string[],
  legend: ReadonlyMap<string, string>,
): Fault | undefined {
  const width = rows[0]?.length ?? 0;
  for (const [y, row] of rows.entries()) {
    const at = (x: number, problem: string): Fault => ({
      path: ['map', y],
      cell: { x, y },
      problem: `(row ${y + 1}, column ${x + 1}) ${problem}`,
    });
    if (row.length > LIMITS.mapSide) {
      return at(LIMITS.mapSide, `is past the limit of ${LIMITS.mapSide} columns`);
    }
    const characters = Array.from(row);
    const unknown = characters.findIndex((character) => !legend.has(character));
    if (unknown >= 0) {
      const known = [...legend].map(([symbol, name]) => `"${symbol}" (${name})`);
      const found = JSON.stringify(characters[unknown]);
      return at(unknown, `has the unknown character ${found}. Use ${listed(known, 'or')}`);
    }
    if (row.length === 0) return at(0, 'is an empty row');
    if (row.length !== width) {
      const problem = `is ragged: it has ${counted(row.length, 'cell')}, but row 1 has ${width}`;
      return at(Math.min(row.length, width), problem);
    }
  }
  return undefined;
}
