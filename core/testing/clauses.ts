import { assertWhole } from '../analysis/episodes';
import { InputError } from '../errors';
import {
  type Atom,
  decimalValue,
  keywordOf,
  type List,
  type Syntax,
} from '../language/syntax/syntax';
import { didYouMean, listed, shortened } from '../wording';

/** The lists that follow a test's name, such as `(turn 3)`, by their first words. */
export class Clauses {
  private readonly lists: readonly List[];

  constructor(
    items: readonly Syntax[],
    private readonly owner: string,
    known: readonly string[],
  ) {
    this.lists = items.map((item) => {
      const key = keywordOf(item);
      if (item.kind === 'list' && key !== undefined && known.includes(key)) return item;
      const word = key ?? (item.kind === 'list' ? '()' : item.text);
      const advice = known.includes(word.toLowerCase())
        ? `Put it in brackets, as in (${word} …).`
        : (didYouMean(word, known) ?? `It takes ${listed(known, 'or')}, each in brackets.`);
      throw new InputError(`A ${owner} cannot have "${shortened(word)}" here. ${advice}`);
    });
  }

  /** Those with any of these keys, in the order in which they are written. */
  all(...keys: readonly string[]): List[] {
    return this.lists.filter((list) => keys.includes(keywordOf(list) ?? ''));
  }

  /** What follows the key. */
  items(key: string): Syntax[] | undefined {
    const [list, another] = this.all(key);
    if (another) throw new InputError(`(${key} …) is given twice.`);
    return list?.items.slice(1);
  }

  one(key: string): Syntax | undefined {
    const items = this.items(key);
    if (items && items.length !== 1) throw new InputError(`(${key} …) takes one value.`);
    return items?.[0];
  }

  atom(key: string): Atom | undefined {
    const item = this.one(key);
    if (item?.kind === 'list') throw new InputError(`(${key} …) takes no further brackets.`);
    return item;
  }

  whole(key: string, least: number, greatest: number): number | undefined {
    const atom = this.atom(key);
    return atom && wholeIn(atom.text, `(${key} …)`, least, greatest);
  }

  /** The one of these keys that is given. */
  either<Key extends string>(...keys: readonly Key[]): Key {
    const [only, other] = keys.filter((key) => this.all(key).length > 0);
    if (only && !other) return only;
    const choices = keys.map((key) => `(${key} …)`);
    throw new InputError(`A ${this.owner} needs just one of ${listed(choices)}.`);
  }

  needed<Value>(key: string, value: Value | undefined): Value {
    if (value === undefined) throw new InputError(`A ${this.owner} needs (${key} …).`);
    return value;
  }

  /** Refuses the first of these that is given, where it would have no effect. */
  refuse(keys: readonly string[], reason: string): void {
    const [idle] = this.all(...keys);
    if (idle) throw new InputError(`(${keywordOf(idle)} …) ${reason}`);
  }
}

export function wholeIn(text: string, what: string, least: number, greatest: number): number {
  // `1.000` is a thousand to many people.
  const value = /[.,]/.test(text) ? undefined : decimalValue(text);
  if (value === undefined)
    throw new InputError(
      `${what} takes a whole number with no separators, not "${shortened(text)}".`,
    );
  assertWhole(what, value, least, greatest);
  return value;
}

/** The texts of items that must not be lists. */
export function textsOf(items: readonly Syntax[], key: string): string[] {
  return items.map((item) => {
    if (item.kind === 'list') throw new InputError(`(${key} …) takes no further brackets.`);
    return item.text;
  });
}

/** Items that are written `NAME=VALUE`. */
export function pairsOf(items: readonly Syntax[], key: string): [name: string, value: string][] {
  return textsOf(items, key).map((text) => {
    const [, name, value = ''] = /^([^=]+)=(.*)$/.exec(text) ?? [];
    if (name !== undefined) return [name.trim(), value];
    throw new InputError(
      `(${key} …) takes a name, "=" and a value with no spaces between them, and not "${shortened(text)}".`,
    );
  });
}
