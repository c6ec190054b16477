import { childLabelled, slotIn, taskNameAt } from '../../language/program/node';
import { labelOf } from '../../language/program/print';
import { decimalValue } from '../../language/syntax/syntax';
import { thresholdOf } from '../../tasks/kinds/parallel';
import { counted, durationText } from '../../wording';
import { type Outcomes, tasksOf, wholeAt } from '../tasks/outcomes';
import { ENDS, SKIPS, type Statuses, SUCCEEDS } from '../tasks/statuses';
import type { Findings } from './findings';
import type { Located } from './located';
import { traitsOf } from '../tasks/traits';

/** From here up, a time with no unit is likelier to be milliseconds, as other tools count them. */
const LEAST_MILLISECONDS = 100;

const STRAY_WEIGHT =
  'This Weight does nothing, since it is not a child of a RandomChoice. Move it directly under one, or remove it.';

/** Finds the thresholds, times and weights that cannot be what was meant. A `define` may go anywhere. */
export function lintArguments(
  root: Located,
  isTree: boolean,
  outcomes: Outcomes,
  findings: Findings,
): void {
  const visit = (node: Located, takesWeight: boolean): void => {
    const kind = taskNameAt(node);
    if (kind === 'Weight' && !takesWeight) findings.add('warning', node.written, STRAY_WEIGHT);
    for (const [label, result] of Object.entries(traitsOf(node).thresholds ?? {}))
      lintThreshold(node, label, result, outcomes, findings);
    for (const [index, child] of node.children.entries()) {
      if (slotIn(node, index)?.unit === 'seconds') lintTime(child, findings);
      if (child.type === 'task') visit(child, kind === 'RandomChoice' || node.kind === 'reference');
    }
  };
  visit(root, !isTree);
}

function lintTime({ kind, word }: Located, findings: Findings): void {
  if (kind !== 'literal' || !word) return;
  const text = findings.source.text.slice(word.start, word.end);
  const seconds = decimalValue(text) ?? 0;
  if (seconds < LEAST_MILLISECONDS) return;
  const message = `A time counts seconds, so ${text} is about ${durationText(seconds)}. Write ${text}ms, or ${text}s if you mean that.`;
  findings.add('warning', word, message);
}

function lintThreshold(
  node: Located,
  label: string,
  result: Statuses,
  outcomes: Outcomes,
  findings: Findings,
): void {
  const written = wholeAt(node, label);
  if (written === undefined) return;
  const tasks = tasksOf(node);
  const given = childLabelled(node, label);
  const [name, at] = [labelOf(node), given?.word ?? node.word];
  const has = `${name} has ${counted(tasks.length, 'child', 'children')}`;
  const range = `Give ${tasks.length > 1 ? `1 to ${tasks.length}` : 1}, or -1 for all.`;
  const needed = thresholdOf(written, tasks.length);
  if (needed > tasks.length) {
    const message = `${has}, so its :${label} of ${written} can never be met, and ticking it is an error. ${range}`;
    return findings.add('warning', at, message);
  }
  if (needed === 0) {
    const message = `${has}, so its :${label} of ${written} is met before any has finished. ${range}`;
    return findings.add('warning', at, message);
  }
  // A count of failures that is out of reach only says that they do not matter.
  if (result !== SUCCEEDS) return;
  const counts = SUCCEEDS | (written < 0 ? SKIPS : 0);
  const able = tasks.filter((task) => outcomes.can(task, counts)).length;
  // With no count given, children that all run for ever are meant to.
  if (able >= needed || (!given && able === 0)) return;
  const isEndless = tasks.some((task) => !outcomes.can(task, ENDS));
  const wants = written === -1 ? 'every child' : counted(needed, 'child', 'children');
  const advice = able > 0 ? `Write :${label} ${able}` : 'Change its children';
  const message = `${name} can never succeed: it waits for ${wants} to, and ${able > 0 ? `only ${able}` : 'none'} can. ${advice} if it should.`;
  findings.add(!given && isEndless ? 'hint' : 'warning', at, message);
}
