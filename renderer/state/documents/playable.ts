import { firstLiveHole, runnable, type TreeDocument } from '#core/language/program/document';
import { type Program, withoutUnusedDeclarations } from '#core/language/program/program';
import { printProgram } from '#core/language/syntax/print';
import { whyNoSimulator } from '#core/worlds/registry';

import { hasErrors, MEND_FIRST } from './document';

export interface Playable {
  readonly program: Program;
  /** The resolved text. It is the same whenever only comments or layout differ. */
  readonly text: string;
}

const known = new WeakMap<TreeDocument, Playable>();

export function whyUnplayable(parsed: TreeDocument): string | undefined {
  if (parsed.vocabulary.source) return whyNoSimulator(parsed);
  if (hasErrors(parsed)) return MEND_FIRST;
  if (parsed.trees.length === 0) return 'This file holds no tree to run.';
  return firstLiveHole(parsed) && 'Fill every empty slot first.';
}

export function playable(parsed: TreeDocument): Playable | undefined {
  if (!known.has(parsed) && !whyUnplayable(parsed)) {
    const program = withoutUnusedDeclarations(runnable(parsed));
    known.set(parsed, { program, text: printProgram(program) });
  }
  return known.get(parsed);
}
