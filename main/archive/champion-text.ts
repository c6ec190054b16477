import { teamSize } from '#core/evolution/census';
import { errorsOf } from '#core/language/checking/document';
import { formatPrinted } from '#core/language/edits/format';
import { foldDefines } from '#core/language/program/fold';
import { printProgram } from '#core/language/program/print';
import { expand, forTeamOf } from '#core/language/program/program';
import { parseResolved } from '#core/worlds/registry';
import type { World } from '#core/worlds/world';

import type { SeedRecord } from './records';

/**
 * A champion, with the names that its seeds gave to the parts that it kept of them. Other
 * individuals stay as they were bred, so that a child differs from its parent only by its change.
 */
export function withSeedsNames(
  text: string,
  seeds: readonly SeedRecord[],
  world: World | undefined,
): string {
  const models = seeds
    .map(({ program }) => parseResolved(program, world))
    .filter((model) => model.declarations.some(({ kind }) => kind === 'define'));
  if (models.length === 0) return text;
  const champion = parseResolved(text, world);
  // They may be of a world that this release does not have.
  if ([champion, ...models].some((each) => errorsOf(each).length > 0)) return text;
  return formatPrinted(parseResolved(printProgram(foldDefines(champion, models)), world));
}

/** A seed as its run's champion: as it was given, for the whole team. */
export function keptSeed(
  { program }: SeedRecord,
  team: number,
  world: World | undefined,
): { text: string; nodes: number } {
  const seed = parseResolved(program, world);
  if (errorsOf(seed).length > 0) return { text: program, nodes: teamSize(seed.trees) };
  const whole = forTeamOf(seed, team);
  return {
    text: formatPrinted(parseResolved(printProgram(whole), world)),
    nodes: teamSize(expand(whole)),
  };
}
