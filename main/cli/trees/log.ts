import { isSubTree } from '#core/language/xml/library';
import { readLog } from '#core/monitor/log';
import { elapsedText, type NodeTotals } from '#core/monitor/tally';
import { counted, grouped, shortened } from '#core/wording';

import { summaryOf, tallyOf } from '../../service/monitor/log-summary';
import { files } from '../io/inputs';
import { printLine } from '../io/output';
import { alignedRight, formatTable, printJson } from '../io/report';

const LONGEST_NAME = 60;
const DEEPEST_INDENT = 20;

function rowOf({ node, successes, failures, halts, seconds }: NodeTotals): string[] {
  const { name, path, element, depth } = node;
  const label = isSubTree(element) && path !== name ? `${name} (${path})` : name;
  return [
    '  '.repeat(Math.min(depth, DEEPEST_INDENT)) + shortened(label, LONGEST_NAME),
    ...[successes, failures, halts].map(grouped),
    elapsedText(seconds),
  ];
}

/** Prints what each node of a `.btlog` did. */
export function summariseLog(path: string, { json }: { readonly json?: boolean }): void {
  const log = readLog(path, files.readBytes(path, 'log'));
  const { tree, transitions, warning } = log;
  const tally = tallyOf(log);
  const summary = summaryOf(log, tally);
  if (warning) console.error(`${path}: warning: ${warning}`);
  if (json) return printJson(summary);
  const { start, seconds } = summary;
  const amount = `${counted(transitions, 'transition')} in ${elapsedText(seconds)}`;
  const heading = ['node', 'successes', 'failures', 'halts', 'running'];
  printLine(`${formatTable([[`${tree.id}: ${amount}, from ${start}`]])}\n`);
  printLine(formatTable(alignedRight([heading, ...tally.totals().map(rowOf)])));
}
