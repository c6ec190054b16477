import { required } from '../../errors';
import { call, type Node, withChildren } from '../../language/program/node';
import { TASKS } from '../../language/vocabulary/tasks';
import type { FunctionSpec, TypeName } from '../../language/vocabulary/vocabulary';
import type { Random } from '../../random';
import { traitsOf } from '../../simplify/tasks/traits';
import { FAILS } from '../../simplify/tasks/statuses';
import { fillSlot } from '../builders';
import type { PrimitiveSet } from '../primitive-set';
import { wrapperWeightOf } from '../task-set';

/** A list gains a child about as often as it gains a parent. */
const INSERTION_SHARE = 0.5;
/** What comes first has the say, so that is mostly where the new child goes. */
const AHEAD_SHARE = 0.75;
/** An action fails by itself when its target is missing, so not every new branch needs a condition. */
const GUARDED_SHARE = 0.6;

/** The allowed functions that can hold a task. */
export function taskWrappersOf(primitives: PrimitiveSet): FunctionSpec[] {
  return primitives.of('task').inner.filter(({ role }) => role !== undefined);
}

/** The first place in a list of any length that is no port. */
export function firstMemberOf(node: Node): number | undefined {
  if (node.kind !== 'call' || node.type !== 'task') return undefined;
  const { repeats, slots } = node.fn;
  return repeats && !repeats.most ? slots.findIndex(({ named }) => !named) : undefined;
}

/** Gives a branch a new parent, or a list a new child. `fresh` makes the other new subtrees. */
export function wrapTask(
  node: Node,
  primitives: PrimitiveSet,
  random: Random,
  fresh: (type: TypeName) => Node,
): Node {
  /** A fallback gets another option, and a sequence a guard or another step. */
  const memberOf = (list: FunctionSpec): Node => {
    if (!random.chance(GUARDED_SHARE)) return fresh('task');
    const guard = fresh('condition');
    if (traitsOf(call(list)).order?.goesOn !== FAILS) return guard;
    const sequence = [TASKS.ReactiveSequence, TASKS.Sequence].find((fn) => primitives.has(fn));
    return sequence ? call(sequence, [guard, fresh('task')]) : guard;
  };

  const first = firstMemberOf(node);
  if (node.kind === 'call' && first !== undefined && random.chance(INSERTION_SHARE)) {
    const place = first + random.below(node.children.length - first + 1);
    return withChildren(node, node.children.toSpliced(place, 0, memberOf(node.fn)));
  }
  const wrappers = taskWrappersOf(primitives);
  const fn = required(wrappers[random.weighted(wrappers.map(wrapperWeightOf))]);
  const places = [...fn.slots.keys()].filter((index) => fn.slots[index]?.type === 'task');
  const place = random.chance(AHEAD_SHARE) ? places.at(-1) : random.pick(places);
  const children = fn.slots.map((slot, index) => {
    if (index === place) return node;
    return slot.type === 'task' ? memberOf(fn) : fillSlot(primitives, random, slot, fresh);
  });
  return call(fn, children);
}
