import { required } from '../errors';
import { constantIn, type Node, taskNameAt } from '../language/program/node';
import { areAlike } from '../language/program/print';
import { type Builtin, builtinOf } from '../language/vocabulary/builtins';
import { isBehaviourType, type Vocabulary } from '../language/vocabulary/vocabulary';
import type { Place } from '../tracing/unfold';

/* A tree of nested choices, as a flat list in which the first option that applies is taken. */

export interface Guard {
  readonly place: Place;
  /** Whether the condition must be true, or false. One that is missing is neither. */
  readonly holds: boolean;
  /** It is asked again on every tick, and halts what it guards. */
  readonly isWatched?: boolean;
}

export interface Option {
  readonly guards: readonly Guard[];
  /** One branch, or the steps of a sequence. */
  readonly body: readonly Place[];
  /** The branch that succeeds or runs just when this option is taken. */
  readonly branch: Place;
}

export function builtinAt({ node }: Place): Builtin | undefined {
  return node.kind === 'call' ? builtinOf(node.fn) : undefined;
}

const isFallback = ({ node }: Place): boolean => taskNameAt(node)?.endsWith('Fallback') === true;

export function isChoice(place: Place): boolean {
  const name = builtinAt(place);
  return name === 'Select' || name === 'When' || name === 'IfElse' || isFallback(place);
}

/** What must all be so for a condition to come out one way. There is nothing if it never can. */
function guardsFor(place: Place, holds: boolean): Guard[] | undefined {
  const name = builtinAt(place);
  const [a, b] = place.node.children.map(constantIn);
  const isComparison =
    typeof a === 'number' && typeof b === 'number' && (name === 'Greater' || name === 'Equal');
  const constant = isComparison ? (name === 'Greater' ? a > b : a === b) : constantIn(place.node);
  if (constant !== undefined) return constant === holds ? [] : undefined;
  if (name === 'Not') return guardsFor(required(place.children[0]), !holds);
  if (name !== (holds ? 'And' : 'Or')) return [{ place, holds }];
  const parts = place.children.map((child) => guardsFor(child, holds));
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}

/** The names of the conditions that hold, and of the values that are there, whenever these conditions hold. */
function impliedBy(holding: readonly Node[], vocabulary: Vocabulary): Set<string> {
  const names = new Set(holding.flatMap((node) => (node.kind === 'call' ? node.fn.name : [])));
  for (const name of names)
    for (const other of vocabulary.find(name)?.facts?.implies ?? []) names.add(other);
  return names;
}

const holdingIn = (guards: readonly Guard[]): Node[] =>
  guards.flatMap(({ place, holds }) => (holds ? place.node : []));

function areAtOdds(guards: readonly Guard[], vocabulary: Vocabulary): boolean {
  const implied = impliedBy(holdingIn(guards), vocabulary);
  return guards.some(({ place: { node }, holds }) => {
    if (holds || node.kind !== 'call') return false;
    if (node.children.length === 0) return implied.has(node.fn.name);
    return guards.some((other) => other.holds && areAlike(other.place.node, node));
  });
}

/** Whether it has a value, or for an action can be planned, whenever some conditions hold. */
function isSure(node: Node, holding: readonly Node[], vocabulary: Vocabulary): boolean {
  if (node.kind !== 'call') return node.kind === 'literal' || node.kind === 'text';
  const { fn, type, children } = node;
  const name = builtinOf(fn);
  if (name === 'Do' || name === 'Known' || name === 'Forget') return true;
  if (type === 'task' || fn.facts?.accepts || name === 'When') return false;
  // A later part of an And is asked only once the earlier ones hold.
  const isSureAt = (child: Node, at: number): boolean =>
    isSure(child, name === 'And' ? [...holding, ...children.slice(0, at)] : holding, vocabulary);
  if (name === 'Select') return children.some(isSureAt);
  if (!fn.canBeMissing && children.every(isSureAt)) return true;
  return impliedBy(holding, vocabulary).has(fn.facts?.presentWith ?? '');
}

/** Branches that can never be taken, such as those that are switched off, are left out. */
export function optionsOf(top: Place, vocabulary: Vocabulary): Option[] {
  const isSureUnder = (guards: readonly Guard[], { node }: Place): boolean =>
    isSure(node, holdingIn(guards), vocabulary);
  const within = (place: Place, guards: readonly Guard[]): Option[] => {
    const { node, children } = place;
    const under = (child: Place | undefined, more: readonly Guard[] | undefined): Option[] =>
      more ? within(required(child), [...guards, ...more]) : [];
    const [name, task] = [builtinAt(place), taskNameAt(node)];
    if (node.kind === 'off' || areAtOdds(guards, vocabulary)) return [];
    if (task === 'SubTree' && place !== top)
      return within(
        required(children.find((child) => isBehaviourType(child.node.type)) ?? children.at(-1)),
        guards,
      );
    if (name === 'When') return under(children[1], guardsFor(required(children[0]), true));
    if (name === 'IfElse') {
      const [test, then, otherwise] = [required(children[0]), required(children[1]), children[2]];
      const [met, unmet] = [guardsFor(test, true), guardsFor(test, false)];
      // If the first branch is sure to be taken, getting past it says all that its opposite would.
      const isImplied = met && isSureUnder(guards, test) && isSureUnder([...guards, ...met], then);
      if (!unmet || areAtOdds([...guards, ...unmet], vocabulary)) return under(then, met);
      return [...under(then, met), ...under(otherwise, isImplied ? [] : unmet)];
    }
    // One kind of fallback within another is broken off by other rules, and so is an option of its own.
    if (name === 'Select' || (isFallback(place) && task === taskNameAt(top.node))) {
      const last = children.findIndex(
        (child) => child.node.type === 'action' && isSureUnder(guards, child),
      );
      return children
        .slice(0, last < 0 ? undefined : last + 1)
        .flatMap((child) => within(child, guards));
    }
    const leading = children.findIndex((child) => child.node.type !== 'condition');
    const isWatched = task === 'ReactiveSequence';
    if (
      (task !== 'Sequence' && !isWatched) ||
      leading < 1 ||
      (isWatched && leading < children.length - 1)
    )
      return [{ guards, body: [place], branch: place }];
    const tests = children.slice(0, leading).map((child) => guardsFor(child, true));
    if (!tests.every((test) => test !== undefined)) return [];
    const own = tests.flat().map((guard) => ({ ...guard, isWatched }));
    return [{ guards: [...guards, ...own], body: children.slice(leading), branch: place }];
  };
  return within(top, []);
}
