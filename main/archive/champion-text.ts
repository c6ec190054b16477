import { teamSize } from '#core/evolution/census';
import { errorsOf, type TreeDocument } from '#core/language/checking/document';
import { formatPrinted } from '#core/language/edits/format';
import { foldDefines } from '#core/language/program/fold';
import { printProgram } from '#core/language/program/print';
import { expand, forTeamOf } from '#core/language/program/program';
import { parseTreeFile } from '#core/worlds/registry';

import type { SeedRecord } from './records';

function parsed(text: string): TreeDocument {
  return parseTreeFile({ file: 'champion', text });
}

/**
 * A champion, with the names that its seeds gave to the parts that it kept of them. Other
 * individuals stay as they were bred, so that a child differs from its parent only by its change.
 */
export function withSeedsNames(text: string, seeds: readonly SeedRecord[]): string {
  const models = seeds
    .map(({ program }) => parsed(program))
    .filter((model) => model.declarations.some(({ kind }) => kind === 'define'));
  if (models.length === 0) return text;
  const champion = parsed(text);
  // They may be of a world that this release does not have.
  if ([champion, ...models].some((each) => errorsOf(each).length > 0)) return text;
  return formatPrinted(parsed(printProgram(foldDefines(champion, models))));
}

/** A seed as its run's champion: as it was given, for the whole team. */
export function keptSeed({ program }: SeedRecord, team: number): { text: string; nodes: number } {
  const seed = parsed(program);
  if (errorsOf(seed).length > 0) return { text: program, nodes: teamSize(seed.trees) };
  const whole = forTeamOf(seed, team);
  return { text: formatPrinted(parsed(printProgram(whole))), nodes: teamSize(expand(whole)) };
}
