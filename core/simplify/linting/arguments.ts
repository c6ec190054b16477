import { childLabelled, taskNameAt } from '../../language/program/node';
import { itemsOfQueue } from '../../tasks/kinds/entries';
import { thresholdOf } from '../../tasks/kinds/parallel';
import { isOwnNode } from '../../tasks/own/own-nodes';
import { shownValue } from '../../tasks/values';
import { counted } from '../../wording';
import { type Outcomes, tasksOf, wholeAt } from '../tasks/outcomes';
import { attributeFor, settingOf, wordOf } from '../tasks/spelling';
import { ENDS, SKIPS, type Statuses, SUCCEEDS } from '../tasks/statuses';
import type { Findings } from './findings';
import type { Located } from './located';
import { traitsOf } from '../tasks/traits';

const STRAY_WEIGHT =
  'This Weight does nothing, since it is not a child of a RandomChoice. Move it directly under one, or remove it.';

/** Finds the thresholds, queues and weights that cannot be what was meant. A `define` may go anywhere. */
export function lintArguments(
  root: Located,
  isTree: boolean,
  outcomes: Outcomes,
  findings: Findings,
): void {
  const visit = (node: Located, takesWeight: boolean, canBeHalted: boolean): void => {
    const kind = taskNameAt(node);
    if (kind === 'Weight' && !takesWeight) findings.add('warning', node.written, STRAY_WEIGHT);
    const { thresholds = {}, cutsShort, checks, isParallel } = traitsOf(node);
    for (const [label, result] of Object.entries(thresholds))
      lintThreshold(node, label, result, canBeHalted, outcomes, findings);
    lintQueue(node, findings);
    const isOwn = node.kind === 'call' && isOwnNode(node.fn);
    const halts =
      canBeHalted || isOwn || Boolean(cutsShort) || Boolean(isParallel) || checks === 'always';
    for (const child of node.children) {
      if (child.type === 'task')
        visit(child, kind === 'RandomChoice' || node.kind === 'reference', halts);
    }
  };
  visit(root, !isTree, !isTree);
}

function lintQueue(loop: Located, findings: Findings): void {
  const [{ readItem }, queue] = [traitsOf(loop), childLabelled(loop, 'queue')];
  if (!readItem || queue?.kind !== 'text') return;
  const item = itemsOfQueue(queue.value).find((each) => readItem(each) === undefined);
  if (item === undefined) return;
  const advice = /\S[,\s]+\S/.test(item) ? 'Put ";" between the items.' : 'Change that item.';
  const message = `${wordOf(loop)} cannot take ${shownValue(item)} from its queue, so ticking it is an error. ${advice}`;
  findings.add('warning', queue.word, message);
}

function lintThreshold(
  node: Located,
  label: string,
  result: Statuses,
  canBeHalted: boolean,
  outcomes: Outcomes,
  findings: Findings,
): void {
  const written = wholeAt(node, label);
  if (written === undefined) return;
  const tasks = tasksOf(node);
  const given = childLabelled(node, label);
  const [name, at] = [wordOf(node), given?.word ?? node.word];
  const port = attributeFor(node, label) ?? `:${label}`;
  const has = `${name} has ${counted(tasks.length, 'child', 'children')}`;
  const range = `Give ${tasks.length > 1 ? `1 to ${tasks.length}` : 1}, or -1 for all.`;
  const needed = thresholdOf(written, tasks.length);
  if (needed > tasks.length) {
    const message = `${has}, so its ${port} of ${written} can never be met, and ticking it is an error. ${range}`;
    return findings.add('warning', at, message);
  }
  if (needed === 0) {
    const message = `${has}, so its ${port} of ${written} is met before any has finished. ${range}`;
    return findings.add('warning', at, message);
  }
  // A count of failures that is out of reach only says that they do not matter.
  if (result !== SUCCEEDS) return;
  const counts = SUCCEEDS | (written < 0 ? SKIPS : 0);
  const able = tasks.filter((task) => outcomes.can(task, counts)).length;
  // With no count given, children that all run for ever are meant to.
  if (able >= needed || (!given && able === 0)) return;
  const unable = tasks.filter((task) => !outcomes.can(task, counts));
  const loop = unable.find((task) => !outcomes.can(task, ENDS) || traitsOf(task).restarts);
  if (!given && loop) {
    // Under a guard or a Timeout, it is meant to run until that halts it.
    if (canBeHalted) return;
    const message = `This ${name} waits for every child to succeed, and its ${wordOf(loop)} never does. To end it when the others have, write ${settingOf(node, label, able)}.`;
    return findings.add('hint', at, message);
  }
  const wants = written === -1 ? 'every child' : counted(needed, 'child', 'children');
  const advice = able > 0 ? `Write ${settingOf(node, label, able)}` : 'Change its children';
  const message = `This ${name} can never succeed: it needs ${wants} to succeed, and ${able > 0 ? `only ${able}` : 'none'} can. ${advice}.`;
  findings.add('warning', at, message);
}
