import { censusOf } from '#core/evolution/census';
import type { Trial } from '#core/evolution/search';
import { printProgram } from '#core/language/print';
import { type Program, withoutUnusedDeclarations } from '#core/language/program';

import type { JobPart } from './job';

/** Some milliseconds of work: long beside a message, and short enough to share out evenly. */
const EPISODES_PER_BATCH = 100;

export interface BatchPart extends JobPart {
  /** The place of the trial that it comes from. */
  readonly trial: number;
}

/** Gathers short trials and splits long ones. It draws a trial only when a batch needs it. */
export function* batchesOf(trials: Iterable<Trial>): Generator<BatchPart[]> {
  let batch: BatchPart[] = [];
  let room = EPISODES_PER_BATCH;
  let trial = 0;
  for (const { program, seeds } of trials) {
    const text = textOf(program);
    for (let first = 0; first < seeds.length;) {
      // A copy, because a view would take its whole buffer along to the worker.
      const share = seeds.slice(first, first + room);
      batch.push({ trial, program: text, seeds: share });
      first += share.length;
      room -= share.length;
      if (room > 0) continue;
      yield batch;
      [batch, room] = [[], EPISODES_PER_BATCH];
    }
    trial++;
  }
  if (batch.length > 0) yield batch;
}

/** The resolved text, without declarations that the worker would parse in vain. */
function textOf(program: Program): string {
  const lean = program.declarations.length > 0 ? withoutUnusedDeclarations(program) : program;
  const trees = program.trees.map((tree) => censusOf(tree).text);
  return printProgram({ ...lean, trees: [] }) + trees.join('\n');
}
