import { isStubbed } from '../bench/stubs';
import { required } from '../errors';
import { type Node, slotIn, walk } from '../language/program/node';
import { labelOf } from '../language/program/print';
import { type Decision, type Evaluation, type StepOrigin, stepOriginsOf } from './decision';
import type { Place } from './unfold';

/** An action that an agent took, or a task of its world that it worked on. */
export interface Act {
  readonly name: string;
  /** Written out. A wait that no node asked for has none. */
  readonly node: Node | undefined;
  /** The written nodes behind it, outermost first. For such a wait, those at which the tree gave up. */
  readonly origins: readonly Node[];
  /** Those of its arguments that were worked out for it, in words, by the labels of their slots. */
  readonly values: Readonly<Record<string, string>>;
}

export const WAIT = 'Wait';

/** It is the same for two acts that do the same, however they are written. */
export function actText({ name, values }: Act): string {
  return [name, ...Object.values(values)].join(' ');
}

/** What an agent did on a turn, given its latest decision. One that is out of play does nothing. */
export function actsOf(
  decision: Decision | undefined,
  turn: number,
  places: readonly Place[],
  instantPlans = false,
): Act[] {
  if (!decision || ((decision.ticks || instantPlans) && decision.turn !== turn)) return [];
  const { ticks, action } = decision;
  const actOf = ({ place, origins, children }: Evaluation): Act => {
    const { node, children: below } = required(places[place]);
    const values = children.flatMap((child) => {
      const slot = slotIn(
        node,
        below.findIndex(({ index }) => index === child.place),
      );
      return slot ? [[slot.label, child.value.text] as const] : [];
    });
    return { name: labelOf(node), node, origins, values: Object.fromEntries(values) };
  };
  const stepOf = ({ evaluation, forced, isIdle }: StepOrigin): Act =>
    forced === undefined && !isIdle
      ? actOf(evaluation)
      : { name: WAIT, node: undefined, origins: evaluation.origins, values: {} };

  const planned = !ticks || action ? stepOriginsOf(decision) : [];
  const at = action ? action.done - 1 : turn - decision.turn;
  const steps = (instantPlans ? planned : planned.slice(at, at + 1)).map(stepOf);
  if (!ticks) return steps;

  const tasks = new Map<number, Evaluation>();
  for (const tick of ticks) {
    walk(tick, (each) => {
      const { node } = required(places[each.place]);
      if (node.kind !== 'call' || node.type !== 'task' || !isStubbed(node.fn)) return;
      // A run that only reports its end did its work on earlier turns.
      const { kind } = each.value;
      if (kind === 'running' || (kind === 'success' && each.isStart)) tasks.set(each.place, each);
    });
  }
  const acts = [...steps, ...Array.from(tasks.values(), actOf)];
  return acts.length > 0 ? acts : stepOriginsOf(decision).slice(0, 1).map(stepOf);
}
