import { getOrInsert } from '../collections';
import { InputError, required } from '../errors';
import { functionFor } from '../language/checking/suggestions';
import {
  call,
  conditionLiteral,
  type Node,
  numberLiteral,
  reference,
} from '../language/program/node';
import type { Declaration } from '../language/program/program';
import type { FunctionSpec, TypeName, Vocabulary } from '../language/vocabulary/vocabulary';
import type { Random } from '../random';
import { listed, nearestName, shortened, withArticle } from '../wording';

export const FUNCTION_SETS = ['thesis', 'all'] as const;

/** A named set, or a list of the names of functions and of named sets. */
export type FunctionSet = (typeof FUNCTION_SETS)[number] | readonly string[];

type LeafMaker = (random: Random) => Node;

export interface Choices {
  /** A kind of literal counts as one, however many values it can take. */
  readonly leaves: readonly LeafMaker[];
  readonly inner: readonly FunctionSpec[];
}

/** What evolution builds new subtrees from. */
export interface PrimitiveSet {
  /** References to the `var`s that `Set` may name. */
  readonly vars: readonly Node[];
  /**
   * What a tree of this type can start with. Given a depth, that is what can be finished within it,
   * or failing that, soonest. There is nothing for a type that the functions cannot build.
   */
  of(type: TypeName, depth?: number): Choices;
  /** A value for a number literal. */
  drawNumber(random: Random): number;
  /** An allowed function. */
  find(name: string | undefined): FunctionSpec | undefined;
}

/** Two decimals keep literals readable, and are finer than anything that they are compared with. */
const LITERAL_STEPS = 100;

export function roundLiteral(value: number): number {
  return Math.round(value * LITERAL_STEPS) / LITERAL_STEPS;
}

/** The functions that a set names. One about allies is in a named set only for a team. */
export function functionsIn(
  vocabulary: Vocabulary,
  set: FunctionSet,
  team: number,
): FunctionSpec[] {
  const chosen = new Set(
    [set].flat().flatMap((name) => {
      const named = FUNCTION_SETS.find((each) => each === name.toLowerCase());
      if (!named) return functionNamed(vocabulary, name);
      return vocabulary.functions.filter(
        (fn) =>
          (fn.origin === 'thesis' || (named === 'all' && fn.origin === 'added')) &&
          !fn.onRequest &&
          (team > 1 || !fn.needsTeam),
      );
    }),
  );
  return vocabulary.functions.filter((fn) => chosen.has(fn));
}

function functionNamed(vocabulary: Vocabulary, name: string): FunctionSpec {
  const fn = vocabulary.find(name);
  if (fn) return fn;
  const nearest = functionFor(name, vocabulary) ?? nearestName(name, FUNCTION_SETS);
  const advice = nearest ? ` Did you mean ${nearest}?` : '';
  throw new InputError(
    `There is no function or set of functions called "${shortened(name)}".${advice}`,
  );
}

/** Throws an `InputError` for a set that cannot make a tree, naming what it lacks. */
export function primitiveSetOf(
  vocabulary: Vocabulary,
  declarations: readonly Declaration[],
  { functions, team }: { readonly functions: FunctionSet; readonly team: number },
): PrimitiveSet {
  const vars = declarations
    .filter((each) => each.kind === 'var' && each.type === 'number' && functions !== 'thesis')
    .map(({ name }) => reference(name, 'var', 'number'));
  const defines = declarations
    .filter((declaration) => declaration.kind === 'define')
    .map(({ name, body }) => reference(name, 'define', body.type));
  const allowed = functionsIn(vocabulary, functions, team).filter(
    (fn) => vars.length > 0 || fn.slots.every(({ written }) => written !== 'var'),
  );
  const fixedLeaves = [
    ...allowed.filter(({ slots }) => slots.length === 0).map((fn) => call(fn)),
    ...defines,
    ...vars,
  ];
  const choicesOf = (type: TypeName): Choices => ({
    leaves: [
      ...fixedLeaves.filter((leaf) => leaf.type === type).map((leaf) => () => leaf),
      ...literalsOf(type, vocabulary),
    ],
    inner: allowed.filter((fn) => fn.type === type && fn.slots.length > 0),
  });
  const byType = new Map(vocabulary.types.map((type) => [type, choicesOf(type)]));
  const least = leastDepths(byType);
  assertBuildable(allowed, least);
  const within = memoised((type: TypeName) => {
    const { leaves, inner } = required(byType.get(type), `the type ${type}`);
    return memoised((depth: number): Choices => {
      const room = Math.max(depth, least.get(type) ?? 0);
      return { leaves, inner: inner.filter((fn) => depthNeeded(fn, least) <= room) };
    });
  });
  const byName = new Map<string | undefined, FunctionSpec>(allowed.map((fn) => [fn.name, fn]));
  return {
    vars,
    drawNumber: (random) => drawNumber(vocabulary, random),
    of: (type, depth = Infinity) => within(type)(depth),
    find: (name) => byName.get(name),
  };
}

/** Breeding asks the same few questions for every node that it makes or weighs. */
function memoised<Key, Value>(work: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => getOrInsert(known, key, work);
}

type Depths = ReadonlyMap<TypeName, number>;

function depthNeeded({ slots }: FunctionSpec, least: Depths): number {
  return 1 + Math.max(...slots.map(({ type }) => least.get(type) ?? Infinity));
}

/** The depth of the shallowest tree of each type that has one. */
function leastDepths(byType: ReadonlyMap<TypeName, Choices>): Depths {
  const least = new Map<TypeName, number>();
  for (let depth = 1; depth <= byType.size; depth++) {
    for (const [type, { leaves, inner }] of byType) {
      const fits = leaves.length > 0 || inner.some((fn) => depthNeeded(fn, least) <= depth);
      if (fits && !least.has(type)) least.set(type, depth);
    }
  }
  return least;
}

function assertBuildable(allowed: readonly FunctionSpec[], least: Depths): void {
  const needing = (type: TypeName): string[] =>
    allowed.filter(({ slots }) => slots.some((slot) => slot.type === type)).map(({ name }) => name);
  const slotTypes = allowed.flatMap(({ slots }) => slots.map(({ type }) => type));
  // An action may be lacking only for want of an argument, which is then the cause to name.
  const lacking = [...slotTypes.filter((type) => type !== 'action'), 'action'].find(
    (type) => !least.has(type),
  );
  if (lacking === undefined) return;
  const users = lacking === 'action' ? ['every tree'] : needing(lacking);
  throw new InputError(
    `The allowed functions cannot form a tree: ${listed(users)} ${users.length > 1 ? 'need' : 'needs'} ` +
      `${withArticle(lacking)}, and they can make none.`,
  );
}

function drawNumber({ literalRange: [least, greatest] }: Vocabulary, random: Random): number {
  return roundLiteral(least + random.fraction() * (greatest - least));
}

function literalsOf(type: TypeName, vocabulary: Vocabulary): LeafMaker[] {
  if (type === 'condition') return [(random) => conditionLiteral(random.chance(0.5))];
  return type === 'number' ? [(random) => numberLiteral(drawNumber(vocabulary, random))] : [];
}
