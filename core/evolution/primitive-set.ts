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
import { BUILTINS, COMMON_FUNCTIONS } from '../language/vocabulary/builtins';
import {
  type FunctionSpec,
  isBehaviourType,
  type Range,
  type Slot,
  type TypeName,
  UNTYPED,
  type Vocabulary,
} from '../language/vocabulary/vocabulary';
import type { Random } from '../random';
import { listed, nearestName, shortened, withArticle } from '../wording';
import type { SearchHints } from '../worlds/world';
import { drawAt, Scales } from './scales';
import { Amounts, isInTaskSet } from './task-set';

export const FUNCTION_SETS = ['thesis', 'all', 'tasks'] as const;
type SetName = (typeof FUNCTION_SETS)[number];

const IS_MEMBER: Readonly<Record<SetName, (fn: FunctionSpec) => boolean>> = {
  thesis: ({ origin }) => origin === 'thesis',
  all: ({ origin }) => origin === 'thesis' || origin === 'added',
  tasks: isInTaskSet,
};

/** A named set, or a list of the names of functions and of named sets. */
export type FunctionSet = SetName | readonly string[];

type LeafMaker = (random: Random) => Node;

export interface Choices {
  /** A kind of literal counts as one, however many values it can take. */
  readonly leaves: readonly LeafMaker[];
  readonly inner: readonly FunctionSpec[];
}

/** What evolution builds new subtrees from. */
export interface PrimitiveSet {
  /** That of the trees that it makes from scratch. */
  readonly rootType: 'action' | 'task';
  readonly functions: readonly FunctionSpec[];
  /** Every leaf but the literals. */
  readonly namedLeaves: readonly Node[];
  /** Sentences on the functions of a named set that no tree can call, and which are left out. */
  readonly warnings: readonly string[];
  readonly amounts: Amounts;
  /** Of a user's world. Ours draw every literal from one range. */
  readonly scales: Scales | undefined;
  /** References to the `var`s of a type. An untyped slot takes them all. */
  varsOf(type: TypeName): readonly Node[];
  /**
   * What a tree of this type can start with. Given a depth, that is what can be finished within it,
   * or failing that, soonest. There is nothing for a type that the functions cannot build.
   */
  of(type: TypeName, depth?: number): Choices;
  /** A seed may hold values of a type that it cannot, such as texts. */
  canMake(type: TypeName): boolean;
  /** A value for a number literal. */
  drawNumber(random: Random): number;
  /** An allowed function. */
  find(name: string | undefined): FunctionSpec | undefined;
  /** Whether this very function is allowed. A user's own may have the name of a built-in one. */
  has(fn: FunctionSpec): boolean;
}

/** Two decimals keep literals readable, and are finer than anything that they are compared with. */
const LITERAL_STEPS = 100;

export function roundLiteral(value: number): number {
  return Math.round(value * LITERAL_STEPS) / LITERAL_STEPS;
}

/** Whether evolution may put a node where it wants this type. It keeps conditions apart from tasks. */
export function canStandFor(type: TypeName, node: Pick<Node, 'type'>): boolean {
  return node.type === type || (type === 'task' && node.type === 'action');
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
        (fn) => IS_MEMBER[named](fn) && !fn.onRequest && (team > 1 || !fn.needsTeam),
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
  hints?: SearchHints,
): PrimitiveSet {
  const vars = declarations
    .filter((each) => each.kind === 'var')
    .filter(() => functions !== 'thesis')
    .map(({ name, type }) => reference(name, 'var', type));
  const varsOf = memoised((type: TypeName) =>
    vars.filter((each) => type === UNTYPED || each.type === type),
  );
  const defines = declarations
    .filter((declaration) => declaration.kind === 'define')
    .map(({ name, body }) => reference(name, 'define', body.type));
  const needsVar = ({ written, type }: Slot): boolean => written === 'var' || type === UNTYPED;
  const named = new Set([functions].flat().map((name) => vocabulary.find(name)));
  // Where the seed changes nothing else, a run plays each tree once, and luck would pass for merit.
  const isLeftOut = (fn: FunctionSpec): boolean =>
    hints?.ignoresSeed === true && fn === BUILTINS.Chance && !named.has(fn);
  const offered = functionsIn(vocabulary, functions, team).filter(
    (fn) => (vars.length > 0 || !fn.slots.some(needsVar)) && !isLeftOut(fn),
  );
  const rootType = offered.some(({ type }) => type === 'task') ? 'task' : 'action';
  const fixedLeaves = [
    ...offered.filter(({ slots }) => slots.length === 0).map((fn) => call(fn)),
    ...defines,
    ...vars,
  ];
  const drawNumber = (random: Random): number =>
    hints ? drawAt(undefined, random) : drawWithin(vocabulary.literalRange, random);
  const choicesOf = (type: TypeName): Choices => ({
    leaves: [
      ...(type === UNTYPED ? vars : fixedLeaves.filter((leaf) => canStandFor(type, leaf))).map(
        (leaf) => () => leaf,
      ),
      ...literalsOf(type, drawNumber),
    ],
    inner: offered.filter((fn) => canStandFor(type, fn) && fn.slots.length > 0),
  });
  const byType = new Map([...vocabulary.types, UNTYPED].map((type) => [type, choicesOf(type)]));
  const least = leastDepths(byType);
  const stranded = hints ? strandedIn(offered, named, least) : [];
  const allowed = offered.filter((fn) => !stranded.includes(fn));
  assertBuildable(allowed, least, rootType);
  const within = memoised((type: TypeName) => {
    const { leaves, inner } = byType.get(type) ?? choicesOf(type);
    return memoised((depth: number): Choices => {
      const room = Math.max(depth, least.get(type) ?? 0);
      return {
        leaves,
        inner: inner.filter((fn) => allowed.includes(fn) && depthNeeded(fn, least) <= room),
      };
    });
  });
  const byName = new Map<string | undefined, FunctionSpec>(allowed.map((fn) => [fn.name, fn]));
  return {
    rootType,
    functions: allowed,
    namedLeaves: fixedLeaves,
    warnings: stranded.map((fn) => strandedText(fn, least)),
    amounts: new Amounts(vocabulary),
    scales: hints && new Scales(hints),
    varsOf,
    drawNumber,
    of: (type, depth = Infinity) => within(type)(depth),
    canMake: (type) => least.has(type),
    find: (name) => byName.get(name),
    has: (fn) => byName.get(fn.name) === (fn.base ?? fn),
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

/** Those of a named set whose slots nothing can fill, such as a text's, if the user has other behaviours. */
function strandedIn(
  offered: readonly FunctionSpec[],
  named: ReadonlySet<FunctionSpec | undefined>,
  least: Depths,
): FunctionSpec[] {
  const stranded = offered.filter((fn) => !named.has(fn) && depthNeeded(fn, least) === Infinity);
  const canAct = offered.some(
    (fn) => isBehaviourType(fn.type) && !COMMON_FUNCTIONS.includes(fn) && !stranded.includes(fn),
  );
  return canAct ? stranded : [];
}

function strandedText({ name, slots }: FunctionSpec, least: Depths): string {
  const { type } = required(slots.find((slot) => !least.has(slot.type)));
  return `Evolution leaves out ${name}, since it needs ${withArticle(type)}, and the allowed functions can make none.`;
}

function assertBuildable(
  allowed: readonly FunctionSpec[],
  least: Depths,
  rootType: TypeName,
): void {
  const needing = (type: TypeName): string[] =>
    allowed.filter(({ slots }) => slots.some((slot) => slot.type === type)).map(({ name }) => name);
  const slotTypes = allowed.flatMap(({ slots }) => slots.map(({ type }) => type));
  // An action may be lacking only for want of an argument, which is then the cause to name.
  const lacking = [
    ...slotTypes.filter((type) => !isBehaviourType(type)),
    rootType,
    ...slotTypes,
  ].find((type) => !least.has(type));
  if (lacking === undefined) return;
  const users = lacking === rootType ? ['every tree'] : needing(lacking);
  throw new InputError(
    `The allowed functions cannot form a tree: ${listed(users)} ${users.length > 1 ? 'need' : 'needs'} ` +
      `${withArticle(lacking)}, and they can make none.`,
  );
}

function drawWithin([least, greatest]: Range, random: Random): number {
  return roundLiteral(least + random.fraction() * (greatest - least));
}

function literalsOf(type: TypeName, drawNumber: (random: Random) => number): LeafMaker[] {
  if (type === 'condition') return [(random) => conditionLiteral(random.chance(0.5))];
  return type === 'number' ? [(random) => numberLiteral(drawNumber(random))] : [];
}
