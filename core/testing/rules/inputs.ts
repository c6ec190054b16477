import { Bench } from '../../bench/bench';
import type { BenchChange } from '../../bench/inputs';
import { entriesNamed } from '../../bench/keys';
import { isReading, stubbedIn } from '../../bench/stubs';
import { required } from '../../errors';
import { constantIn, walk } from '../../language/program/node';
import { expand, type Program } from '../../language/program/program';
import { numberValue } from '../../language/syntax/syntax';
import { type FunctionSpec, UNTYPED } from '../../language/vocabulary/vocabulary';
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

const MOST_VALUES = 40;
const SCRIPT_SHARE = 0.15;
const LONGEST_SCRIPT = 6;

/** The texts in a tree and its scripts, and each of their numbers with one to either side. */
function constantsIn(program: Program): { numbers: string[]; texts: string[] } {
  const [numbers, texts] = [new Set([0]), new Set<string>()];
  const note = (word: string): void => {
    const value = numberValue(word);
    if (value === undefined) texts.add(word);
    else
      for (const near of [value, value - 1, value + 1]) numbers.add(Number(near.toPrecision(12)));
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
  return {
    numbers: Array.from(numbers, String).slice(0, MOST_VALUES),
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
        ? numbers.filter((text) => +text >= least && +text <= greatest)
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
      takesScripts: !steady.has(fn.name),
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

export function drawChange({ of, name, texts, takesScripts }: Input, random: Random): Change {
  const length =
    takesScripts && random.chance(SCRIPT_SHARE) ? random.between(2, LONGEST_SCRIPT) : 1;
  return { of, name, text: Array.from({ length }, () => random.pick(texts)).join(',') };
}
