import { childLabelled, slotIn, taskNameAt } from '../../language/program/node';
import { decimalValue } from '../../language/syntax/syntax';
import type { Vocabulary } from '../../language/vocabulary/vocabulary';
import { durationText } from '../../wording';
import { tasksOf, wholeAt } from '../tasks/outcomes';
import { isFromXml } from '../tasks/spelling';
import { traitsOf } from '../tasks/traits';
import type { Findings } from './findings';
import { takesTurn } from './forecasts';
import type { Located } from './located';

/** From here up, a time with no unit is likelier to be milliseconds, as other tools count them. */
const LEAST_MILLISECONDS = 100;

/** Finds the times that cannot be what was meant. */
export function lintTimes(root: Located, vocabulary: Vocabulary, findings: Findings): void {
  /** Gives the least time in which a task can succeed, in milliseconds. */
  const visit = (node: Located): number => {
    if (node.type !== 'task') return !vocabulary.source && takesTurn(node) ? vocabulary.turnMs : 0;
    for (const [index, child] of node.children.entries())
      if (slotIn(node, index)?.unit === 'seconds') lintWritten(child, findings);
    const children = tasksOf(node).reduce((total, task) => total + visit(task), 0);
    const kind = taskNameAt(node);
    if (kind === 'Timeout') lintTimeout(node, children, findings);
    if (kind === 'RandomSleep') lintOrder(node, findings);
    return traitsOf(node).leastTime?.(node, children) ?? 0;
  };
  visit(root);
}

function lintWritten(time: Located, findings: Findings): void {
  const { word } = time;
  if (time.kind !== 'literal' || !word || isFromXml(time)) return;
  const text = findings.source.text.slice(word.start, word.end);
  if (time.value < 0) {
    findings.add(
      'warning',
      word,
      `A time cannot be negative. Write 0s or more in place of ${text}.`,
    );
  } else if (time.value >= LEAST_MILLISECONDS && decimalValue(text) !== undefined) {
    const message = `A time counts seconds, so ${text} is about ${durationText(time.value)}. Write ${text}ms, or ${text}s if you mean that.`;
    findings.add('warning', word, message);
  }
}

/** A Timeout looks at its clock before it ticks its task, so it also wins a tie. */
function lintTimeout(node: Located, needed: number, findings: Findings): void {
  const limit = wholeAt(node, 'after', 1000) ?? 0;
  if (limit <= 0 || needed < limit) return;
  const message = `This Timeout always fails: its task needs at least ${needed / 1000}s to succeed, and is halted after ${limit / 1000}s. Allow it longer than it needs.`;
  findings.add('warning', node.word, message);
}

function lintOrder(node: Located, findings: Findings): void {
  const [from, to] = [wholeAt(node, 'from', 1000), wholeAt(node, 'to', 1000)];
  if (from === undefined || to === undefined || from <= to) return;
  const message = `This RandomSleep goes from ${from / 1000}s down to ${to / 1000}s. Check the units, and write the shorter time first.`;
  findings.add('hint', childLabelled(node, 'from')?.word, message);
}
