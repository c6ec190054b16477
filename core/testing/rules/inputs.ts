import { Bench } from '../../bench/bench';
import type { BenchChange } from '../../bench/inputs';
import { entriesNamed } from '../../bench/keys';
import { isReading, stubbedIn } from '../../bench/stubs';
import { required } from '../../errors';
import { constantIn, slotIn, walk } from '../../language/program/node';
import { expand, type Program } from '../../language/program/program';
import { numberValue } from '../../language/syntax/syntax';
import { type FunctionSpec, isBehaviourType, UNTYPED } from '../../language/vocabulary/vocabulary';
import type { Random } from '../../random';

/* What a search may tell a tree on the bench. */

export type Change = Omit<BenchChange, 'tick'>;

/** A leaf, or a key that only the user's program sets. */
export interface Input extends Pick<BenchChange, 'of' | 'name'> {
  /** As a user would type them. The plainest is first. */
  readonly texts: readonly string[];
  /** Its calls within one tick may get different answers. */
  readonly takesScripts: boolean;
  /** With no value, the ticks would stop with an error. */
  readonly isNeeded: boolean;
}

const MOST_VALUES = 80;
const SCRIPT_SHARE = 0.15;
const LONGEST_SCRIPT = 6;

/** The texts in a tree and its scripts, and their numbers, with one to either side of each and one between close neighbours. */
function constantsIn(program: Program): { numbers: string[]; texts: string[] } {
  const [written, texts] = [new Set<number>(), new Set<string>()];
  const note = (word: string): void => {
    const value = numberValue(word);
    if (value === undefined) texts.add(word);
    else written.add(value);
  };
  for (const tree of expand(program)) {
    walk(tree, (node) => {
      const constant = constantIn(node);
      if (constant === undefined || typeof constant === 'boolean') return;
      if (node.type !== 'script') return note(String(constant));
      for (const [number, text] of String(constant).matchAll(
        /'([^']*)'|(?<![\w.])-?\d+(?:\.\d+)?/g,
      ))
        note(text ?? number);
    });
  }
  const sorted = [...written].toSorted((a, b) => a - b);
  const between = sorted.flatMap((value, at) => {
    const next = sorted[at + 1] ?? Infinity;
    return next - value <= 1 ? (value + next) / 2 : [];
  });
  const near = [0, ...[...written].flatMap((value) => [value, value - 1, value + 1]), ...between];
  return {
    numbers: [...new Set(near.map((value) => String(Number(value.toPrecision(12)))))].slice(
      0,
      MOST_VALUES,
    ),
    texts: [...texts]
      .filter((text) => text.trim() !== '' && !text.includes(','))
      .slice(0, MOST_VALUES),
  };
}

/** `steady` names the leaves that the rule itself asks, which must answer it as they answer the tree. */
export function inputsOf(program: Program, steady: ReadonlySet<string>): Input[] {
  const { numbers, texts } = constantsIn(program);
  const valuesOf = (type: string): string[] => {
    if (type === 'number') return numbers;
    if (type === 'condition') return ['true', 'false'];
    return type === UNTYPED ? [...numbers, ...texts] : [...texts, 'other'];
  };
  const answersOf = (fn: FunctionSpec): string[] => {
    const { name, type, canBeMissing, facts } = fn;
    if (type === 'task') return steady.has(name) ? ['S', 'F'] : ['S', 'F', 'R'];
    if (type === 'action') return canBeMissing || facts?.accepts ? ['S', 'F'] : ['S'];
    if (!isReading(fn)) return ['S', 'F'];
    const [least, greatest] = facts?.range ?? [-Infinity, Infinity];
    const present =
      type === 'number'
        ? numbers.filter(
            (text) =>
              +text >= least && +text <= greatest && (!facts?.whole || Number.isInteger(+text)),
          )
        : type === 'text'
          ? valuesOf(type)
          : ['S'];
    return canBeMissing ? [...present, type === 'number' || type === 'text' ? '?' : 'F'] : present;
  };

  const leaves = new Map(
    stubbedIn(program)
      .toReversed()
      .map((fn) => [fn.name, fn]),
  );
  const { board, keys } = new Bench(program);
  return [
    ...Array.from(leaves.values(), (fn): Input => ({
      of: 'stub',
      name: fn.name,
      texts: answersOf(fn),
      takesScripts: !steady.has(fn.name) && (isBehaviourType(fn.type) || fn.slots.length > 0),
      isNeeded: false,
    })),
    ...keys.unset().map((name): Input => ({
      of: 'var',
      name,
      texts: valuesOf(required(entriesNamed(name, board)[0]).type),
      takesScripts: false,
      isNeeded: true,
    })),
  ].filter((input) => input.isNeeded || input.texts.length > 1);
}

/** The longest time that is written in a tree, in milliseconds. */
export function longestTimeIn(program: Program): number {
  let longest = 0;
  for (const tree of expand(program)) {
    walk(tree, (node) => {
      for (const [at, child] of node.children.entries())
        if (slotIn(node, at)?.unit === 'seconds')
          longest = Math.max(longest, 1000 * Number(constantIn(child)) || 0);
    });
  }
  return longest;
}

export function drawChange({ of, name, texts, takesScripts }: Input, random: Random): Change {
  const length =
    takesScripts && random.chance(SCRIPT_SHARE) ? random.between(2, LONGEST_SCRIPT) : 1;
  return { of, name, text: Array.from({ length }, () => random.pick(texts)).join(',') };
}
