import { getOrInsert } from '../../collections';
import { required } from '../../errors';
import {
  call,
  type Node,
  numberLiteral,
  sizeOf,
  walk,
  withChildren,
} from '../../language/program/node';
import { BUILTINS } from '../../language/vocabulary/builtins';
import {
  type FunctionSpec,
  isBehaviourType,
  leastChildren,
  slotAt,
  type TypeName,
  UNTYPED,
} from '../../language/vocabulary/vocabulary';
import type { Random } from '../../random';
import type { Scale } from '../../worlds/world';
import { callWith, fillSlot } from '../builders';
import type { MoveName } from '../individual';
import type { Site } from '../points';
import { canStandFor, type PrimitiveSet, roundLiteral } from '../primitive-set';
import { drawAt, nudgedAt } from '../scales';
import { smallTree, threshold } from './small-trees';
import { firstMemberOf, taskWrappersOf, wrapTask } from './task-wrap';

/** What a move has to hand. */
export interface MoveContext {
  readonly primitives: PrimitiveSet;
  readonly random: Random;
  /** A subtree of another individual that passes the test, if that individual has one. */
  readonly donation: (suits: (node: Node) => boolean) => Node | undefined;
  /** In a user's world, that of a literal at the move's site, if anything there tells it. */
  readonly scale?: Scale;
}

/** A way of changing a tree at one place. It knows types and a vocabulary's facts, but no names. */
export interface Move {
  suits(site: Site, primitives: PrimitiveSet): boolean;
  /** It adds a rule, which has more effect near the root, so larger subtrees are picked more often. */
  readonly favoursRoot?: boolean;
  /** It also changes times and counts, which other moves would fill with any number. */
  readonly knowsUnits?: boolean;
  /** What to put in the node's place. */
  apply(site: Site, context: MoveContext): Node | undefined;
}

const GUARD_SHARE = 0.75;
/** A rule can harm when it always fires and help when it seldom does, so some start with a second test. */
const NARROWED_SHARE = 0.45;
const REPEAT_SHARE = 0.25;
const DONATION_SHARE = 0.33;
/** The most nodes in a subtree that is reused as a part of a rule, or is given a guard. */
const SMALL_SIZE = 8;
/** How often an action is wrapped as in a list of priorities, where the functions allow that. */
const PRIORITY_SHARE = 0.8;
/** A rule that is good until some reading passes a level, such as fetching more of something, is common. */
const THRESHOLD_GUARD_SHARE = 0.6;
/** Often enough to show in a few episodes, and seldom enough that the old action still does its work. */
const MIXED_PERCENT = [20, 55] as const;
/** An action fails by itself when its target is missing, so not every new rule needs a condition. */
const BARE_RULE_SHARE = 0.35;
/** A nudged number changes by up to this factor, either way. */
const GREATEST_NUDGE = 2.5;
/** How often an action that stands for a task is wrapped as an action. */
const ACTION_WRAP_SHARE = 0.25;
/** A list can be long, so a move mostly drops or moves one child, and keeps the rest. */
const WITHIN_LIST_SHARE = 0.75;

export const MOVES: Readonly<Record<MoveName, Move>> = {
  crossover: {
    suits: () => true,
    apply: ({ type }, { donation }) => donation((node) => canStandFor(type, node)),
  },
  mutation: {
    knowsUnits: true,
    suits: () => true,
    apply(site, context) {
      const { primitives, random } = context;
      if (!primitives.canMake(site.type)) return undefined;
      return fillSlot(primitives, random, site, (type) =>
        atScale(smallTree(primitives, random, type), context),
      );
    },
  },
  point: {
    suits: (site, primitives) =>
      site.node.children.length === 0 || peersOf(site, primitives).length > 0,
    apply(site, context) {
      const { primitives, random } = context;
      const { children } = site.node;
      if (children.length > 0) return call(random.pick(peersOf(site, primitives)), children);
      const { leaves } = primitives.of(site.type);
      return leaves.length > 0 ? atScale(random.pick(leaves)(random), context) : undefined;
    },
  },
  constant: {
    knowsUnits: true,
    suits: ({ node, type }) => node.kind === 'literal' && type === 'number',
    apply({ node, unit }, { primitives, random, scale }) {
      if (node.kind !== 'literal') return undefined;
      if (primitives.scales && !unit) return numberLiteral(nudgedAt(scale, node.value, random));
      // Plain arithmetic, since powers and logarithms may round otherwise on another machine.
      const factor = 1 + (GREATEST_NUDGE - 1) * random.fraction() * random.fraction();
      const grows = random.chance(0.5);
      const scaled = grows ? node.value * factor : node.value / factor;
      const value = unit
        ? primitives.amounts.scaled(unit, node.value, grows ? factor : 1 / factor)
        : roundLiteral(scaled + 2 * random.fraction() - 1);
      return Number.isFinite(value) ? numberLiteral(value) : undefined;
    },
  },
  wrap: {
    favoursRoot: true,
    suits: (site, primitives) => isBehaviourType(site.type) && canWrap(site, primitives),
    apply(site, context) {
      const { node, type } = site;
      const { primitives, random } = context;
      const asTask = type === 'task' && taskWrappersOf(primitives).length > 0;
      const asAction = node.type === 'action' && wrappersOf('action', primitives).length > 0;
      if (!asTask || (asAction && random.chance(ACTION_WRAP_SHARE))) return wrap(site, context);
      return wrapTask(node, primitives, random, (wanted) => freshTree(wanted, context));
    },
  },
  guard: {
    suits: ({ node }, primitives) =>
      node.type === 'action' && primitives.has(BUILTINS.When) && sizeOf(node) <= SMALL_SIZE,
    apply({ node }, context) {
      const { primitives, random } = context;
      // In a user's world, most new conditions are thresholds already.
      const isThreshold = !primitives.scales && random.chance(THRESHOLD_GUARD_SHARE);
      const test = isThreshold ? threshold(primitives, random) : undefined;
      return call(BUILTINS.When, [test ?? freshTree('condition', context), node]);
    },
  },
  mix: {
    suits: (site, primitives) =>
      MOVES.guard.suits(site, primitives) &&
      primitives.has(BUILTINS.Select) &&
      primitives.has(BUILTINS.Chance),
    apply({ node }, context) {
      const percent = (): Node => numberLiteral(context.random.between(...MIXED_PERCENT));
      const test = callWith(context.primitives, context.random, BUILTINS.Chance, percent);
      const rule = call(BUILTINS.When, [test, freshTree('action', context)]);
      return call(BUILTINS.Select, [rule, node]);
    },
  },
  refine: {
    suits: (site, primitives) => !isBehaviourType(site.type) && canWrap(site, primitives),
    apply: wrap,
  },
  borrow: {
    favoursRoot: true,
    suits: canWrap,
    apply({ node, type }, { random, donation }) {
      const rule = donation(
        (other) =>
          canStandFor(type, other) && canStandFor(other.type, node) && alikeBelow(other).length > 0,
      );
      return rule && withChild(rule, random.pick(alikeBelow(rule)), node);
    },
  },
  hoist: {
    suits: ({ node }) => alikeBelow(node).length > 0,
    apply({ node }, { random }) {
      const isList = node.kind === 'call' && node.type !== 'task' && node.fn.repeats;
      const first = isList ? 0 : (firstMemberOf(node) ?? Infinity);
      const members = node.children.length - first;
      if (members > 2 && random.chance(WITHIN_LIST_SHARE))
        return withChildren(node, node.children.toSpliced(first + random.below(members), 1));
      return node.children[random.pick(alikeBelow(node))];
    },
  },
  reorder: {
    suits: ({ node }) => alikeBelow(node).length > 0,
    apply({ node: upper }, { random }) {
      const places = alikeBelow(upper);
      const place = random.pick(places);
      const lower = required(upper.children[place]);
      const isSelect = upper.kind === 'call' && upper.fn === BUILTINS.Select;
      if (isSelect && random.chance(WITHIN_LIST_SHARE)) {
        const rest = upper.children.toSpliced(place, 1);
        return withChildren(upper, rest.toSpliced(random.below(rest.length + 1), 0, lower));
      }
      const isInList =
        upper.type === 'task' && places.length > 1 && random.chance(WITHIN_LIST_SHARE);
      if (isInList || lower.type !== upper.type || alikeBelow(lower).length === 0) {
        const other = random.pick(places);
        return withChild(withChild(upper, place, required(upper.children[other])), other, lower);
      }
      const inner = random.pick(alikeBelow(lower));
      return withChild(lower, inner, withChild(upper, place, required(lower.children[inner])));
    },
  },
};

/** A new subtree for a move's site. If it is a number, it is drawn again for that place. */
function atScale(fresh: Node, { scale, random }: MoveContext): Node {
  const isNumber = fresh.kind === 'literal' && fresh.type === 'number';
  return scale && isNumber ? numberLiteral(drawAt(scale, random)) : fresh;
}

function canWrap({ node, type }: Site, primitives: PrimitiveSet): boolean {
  return wrappersOf(type, primitives).length > 0 || wrappersOf(node.type, primitives).length > 0;
}

function freshTree(type: TypeName, { primitives, random, donation }: MoveContext): Node {
  const isDonated = random.chance(DONATION_SHARE);
  const suits = (other: Node): boolean => canStandFor(type, other) && sizeOf(other) <= SMALL_SIZE;
  const donated = isDonated ? donation(suits) : undefined;
  return donated ?? smallTree(primitives, random, type);
}

/** A new rule that fails hands over to the next priority, so the change stays small. */
function wrapAsPriority(node: Node, context: MoveContext): Node {
  const action = freshTree('action', context);
  const rule = context.random.chance(BARE_RULE_SHARE)
    ? action
    : call(BUILTINS.When, [freshTree('condition', context), action]);
  return call(BUILTINS.Select, [rule, node]);
}

function wrap({ node }: Site, context: MoveContext): Node | undefined {
  const { primitives, random } = context;
  const hasPriorities = primitives.has(BUILTINS.Select) && primitives.has(BUILTINS.When);
  if (node.type === 'action' && hasPriorities && random.chance(PRIORITY_SHARE))
    return wrapAsPriority(node, context);
  // A function of one child, such as a negation, has only one way to wrap, and others have many.
  const wrappers = wrappersOf(node.type, primitives);
  const fn = required(wrappers[random.weighted(wrappers.map(({ slots }) => slots.length ** 2))]);
  const places = [...fn.slots.keys()].filter((index) => isOpenTo(fn, index, node.type));
  const isGuard = node.type === 'action' && fn.slots[0]?.type === 'condition';
  const fresh = (type: TypeName): Node => freshTree(type, context);

  if (!isGuard && node.type === 'action' && random.chance(REPEAT_SHARE)) {
    if (places.length === fn.slots.length)
      return call(
        fn,
        places.map(() => node),
      );
  }
  const place = isGuard && random.chance(GUARD_SHARE) ? places.at(-1) : random.pick(places);
  const children = fn.slots.map((slot, index) =>
    index === place ? node : fillSlot(primitives, random, slot, fresh),
  );
  // An action that needs something to be there is most often worth taking just when it is.
  // Under a When, that test would change nothing.
  const needs = isGuard && fn !== BUILTINS.When ? needsOf(required(children[1]), primitives) : [];
  if (needs.length > 0 && random.chance(GUARD_SHARE)) {
    const need = random.pick(needs);
    const isNarrowed = random.chance(NARROWED_SHARE) && primitives.has(BUILTINS.And);
    children[0] = isNarrowed ? call(BUILTINS.And, [need, required(children[0])]) : need;
  }
  return call(fn, children);
}

/** The allowed conditions that say whether some value in this subtree is there to be had. */
function needsOf(subtree: Node, primitives: PrimitiveSet): Node[] {
  const needs: Node[] = [];
  walk(subtree, (node) => {
    const test = node.kind === 'call' ? primitives.find(node.fn.facts?.presentWith) : undefined;
    if (test?.type === 'condition') needs.push(call(test));
  });
  return needs;
}

function isOpenTo(fn: FunctionSpec, index: number, type: TypeName): boolean {
  const slot = slotAt(fn, index);
  return slot?.type === type && !slot.written;
}

/** By the functions of a type. Moves ask for them at every node of every parent. */
const knownWrappers = new WeakMap<readonly FunctionSpec[], readonly FunctionSpec[]>();

function wrappersOf(type: TypeName, primitives: PrimitiveSet): readonly FunctionSpec[] {
  return getOrInsert(knownWrappers, primitives.of(type).inner, (inner) =>
    inner.filter((fn) => fn.slots.some((_, index) => isOpenTo(fn, index, type))),
  );
}

/** The other allowed functions that could take the same children. */
function peersOf({ node, type }: Site, primitives: PrimitiveSet): FunctionSpec[] {
  if (node.kind !== 'call') return [];
  const takes = (fn: FunctionSpec, child: Node, index: number): boolean => {
    const [own, other] = [required(slotAt(node.fn, index)), slotAt(fn, index)];
    if (own.written || own.named || child.type === UNTYPED) return false;
    const isScriptLost = child.type === 'script' && own.orScript !== other?.orScript;
    return isOpenTo(fn, index, own.type) && own.unit === other?.unit && !isScriptLost;
  };
  const fits = (fn: FunctionSpec): boolean =>
    node.children.length >= leastChildren(fn) &&
    node.children.every((child, index) => takes(fn, child, index));
  return primitives.of(type).inner.filter((fn) => fn !== node.fn && fits(fn));
}

/** The places of the children that could stand where the node does. */
function alikeBelow(node: Node): number[] {
  if (node.kind !== 'call') return [];
  const { fn, type, children } = node;
  return [...children.keys()].filter(
    (index) => isOpenTo(fn, index, type) && canStandFor(type, required(children[index])),
  );
}

function withChild(node: Node, index: number, child: Node): Node {
  return withChildren(node, node.children.with(index, child));
}
