import { InputError } from '../errors';
import { walk } from '../language/program/node';
import { type Evaluation, isTaskState } from '../tracing/decision';
import { isWithin, type Place } from '../tracing/unfold';
import { shortened } from '../wording';
import { LINK_LIMITS, type PackedEvaluation } from './protocol';

/** A flat list, so that no reader of a message has to follow its nesting. */
export function packed(roots: readonly Evaluation[]): PackedEvaluation[] {
  const list: PackedEvaluation[] = [];
  const add = ({ place, value, children, planFrom, planTo, isStart }: Evaluation): void => {
    const text = shortened(value.text, LINK_LIMITS.text);
    list.push([place, value.kind, text, children.length, planFrom, planTo, isStart ?? null]);
  };
  for (const root of roots) walk(root, add);
  return list;
}

/** It refuses whatever these places could not have done, since a list may come from any program. */
export function unpacked(
  list: readonly PackedEvaluation[],
  places: readonly Place[],
): Evaluation[] {
  let next = 0;
  const take = (parent?: Place, isParentTick = true): Evaluation => {
    const [index = -1, kind = 'value', text = '', count = 0, planFrom = 0, planTo = 0, start] =
      list[next++] ?? [];
    const [place, isStart] = [places[index], start ?? undefined];
    const isTick = isStart !== undefined;
    // Only an action or a condition in a task's slot has two evaluations, its tick and its value.
    const isBeneath = (own: Place): boolean =>
      !parent || (own === parent ? isParentTick && !isTick : isWithin(own, parent));
    if (!place || !isBeneath(place) || (isTick && !isTaskState(kind)))
      throw new InputError('The game sent a turn that does not fit its tree.');
    const children: Evaluation[] = [];
    while (children.length < count) children.push(take(place, isTick));
    const { origins } = place;
    return { place: index, origins, value: { kind, text }, children, planFrom, planTo, isStart };
  };
  const roots: Evaluation[] = [];
  while (next < list.length) roots.push(take());
  return roots;
}
