import type { BenchTick } from '#core/bench/bench';
import { givenText } from '#core/bench/given';
import { parseForBench, startTicking, type TickChoices, type TickRow } from '#core/bench/ticking';
import { isArchiveName } from '#core/evolution/archive-name';
import type { Node } from '#core/language/program/node';
import { describe } from '#core/language/syntax/diagnostics';
import { listed } from '#core/wording';

import type { HostFlags } from '../flags';
import { files, readTree } from '../io/inputs';
import { print, printLine } from '../io/output';

export interface TickFlags extends HostFlags, TickChoices {
  readonly json?: boolean;
}

export async function tick(name: string, flags: TickFlags): Promise<void> {
  const source = isArchiveName(name)
    ? (await readTree(name, flags)).document.source
    : files.read(name, 'tree');
  const document = parseForBench(source, flags, files.readUsed);
  const { unstubbed, assumptions, ticks } = startTicking(document, flags);
  if (document.xml) for (const problem of document.diagnostics) console.error(describe(problem));
  if (!flags.json) {
    if (unstubbed.length > 0)
      console.error(`With no --stub, ${listed(unstubbed)} will always succeed.`);
    for (const assumption of assumptions) console.error(`Assumed: ${assumption}`);
  }

  // JSON is printed only when it is whole, so that an error leaves no half of it.
  const pieces: string[] = [];
  const printText = textPrinter(String(flags.ticks).length);
  let number = 0;
  for (const { row, calls } of ticks) {
    number++;
    if (flags.json) pieces.push((number === 1 ? '' : ',') + JSON.stringify(row));
    else printText(number, row, calls);
  }
  const ending = assumptions.length > 0 ? `,"assumptions":${JSON.stringify(assumptions)}` : '';
  if (flags.json) ['{"ticks":[', ...pieces, `]${ending}}\n`].forEach(print);
}

/** Prints a line for each tick, and beneath it the inputs of each leaf that are other than when it was last called. */
function textPrinter(
  width: number,
): (number: number, row: TickRow, calls: BenchTick['calls']) => void {
  const lastGiven = new Map<Node, string>();
  let before: TickRow['blackboard'] = {};
  return (number, row, calls) => {
    printLine(`${String(number).padStart(width)}  ${lineOf(row, before)}`);
    before = row.blackboard;
    for (const { node, name, given } of calls) {
      const text = given && givenText(given);
      if (!text || text === lastGiven.get(node)) continue;
      lastGiven.set(node, text);
      printLine(`${' '.repeat(width + 11)}${name} ${text}`);
    }
  };
}

/** A tick, with the entries that it changed. */
function lineOf(
  { status, calls, blackboard: after }: TickRow,
  before: TickRow['blackboard'],
): string {
  const changes = Object.keys({ ...before, ...after })
    .filter((key) => !Object.is(before[key], after[key]))
    .map((key) => `${key} = ${Object.hasOwn(after, key) ? JSON.stringify(after[key]) : 'missing'}`);
  return [status.padEnd(7), calls.join(' '), changes.join(', ')]
    .filter(Boolean)
    .join('  ')
    .trimEnd();
}
