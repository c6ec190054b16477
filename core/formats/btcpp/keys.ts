import { getOrInsert } from '../../collections';
import { nameNote } from '../../language/edits/node-names';
import { labelOf, quoted } from '../../language/program/print';
import { literalOf } from '../../language/program/node';
import { mentionsIn, withKeysRenamed } from '../../language/script/parse';
import { KEYWORDS, nameProblem } from '../../language/syntax/forms';
import { decimalValue } from '../../language/syntax/syntax';
import { type TypeName, UNTYPED } from '../../language/vocabulary/vocabulary';
import { type ImportedNode, joinNotes } from '../imported-tree';
import { identifierOf, Namer } from '../namer';

interface Key {
  readonly at: number;
  /** Those of the world's slots that it fills. */
  readonly types: Set<TypeName>;
  name: string;
  note?: string;
  /** As it is written in a `var` form, or the three numbers of a `param`. */
  first?: readonly string[];
}

/**
 * The keys and the trees of an XML file, as declarations. One reading of the file gathers them, `settle`
 * names them apart from each other and from the functions in use, and a second reading has those names.
 */
export class Declarations {
  private readonly keys = new Map<string, Key>();
  private readonly trees = new Map<string, string>();
  private readonly functions = new Set<string>();

  function(name: string): string {
    this.functions.add(name);
    return name;
  }

  tree(id: string): string {
    return getOrInsert(this.trees, id, () => id);
  }

  /** The word for a key, which may start with `@`. */
  key(written: string, at: number, type: TypeName = UNTYPED): string {
    const key = this.entry(written, at);
    if (type !== UNTYPED) key.types.add(type);
    return written.startsWith('@') && key.first?.length !== 3 ? `@${key.name}` : key.name;
  }

  script(text: string, at: number): string {
    for (const { name } of mentionsIn(text)) this.key(name, at);
    return quoted(withKeysRenamed(text, (key) => this.key(key, at)));
  }

  start(key: string, at: number, first: readonly string[], note?: string): void {
    Object.assign(this.entry(key, at), { first, note });
  }

  typeOf(written: string): TypeName {
    const { first = [], types = [] } = this.keys.get(written.replace(/^@/, '')) ?? {};
    const [word] = first;
    if (word?.startsWith('"')) return 'text';
    if (word !== undefined) return decimalValue(word) === undefined ? 'condition' : 'number';
    const [type = UNTYPED, another] = types;
    return another ? UNTYPED : type;
  }

  /** Keys choose first, since a running tree shows them. Only in a world would one hide a function. */
  settle(isInWorld: boolean): void {
    const namer = new Namer([...KEYWORDS, ...(isInWorld ? this.functions : [])]);
    const nameFor = (theirs: string): string =>
      namer.take(nameProblem(theirs) ? identifierOf(theirs) : theirs);
    const isLegal = ([theirs]: [string, Key]): number => Number(!nameProblem(theirs));
    for (const [theirs, key] of [...this.keys].toSorted((a, b) => isLegal(b) - isLegal(a)))
      key.name = nameFor(theirs);
    if (!isInWorld) for (const name of this.functions) namer.take(name);
    for (const id of this.trees.keys()) this.trees.set(id, nameFor(id));
  }

  forms(): ImportedNode[] {
    return Array.from(this.keys, ([theirs, { name, at, first, note }]) => ({
      word: first?.length === 3 ? 'param' : 'var',
      at,
      note: joinNotes(name === theirs ? undefined : nameNote('key', theirs), note),
      children: [name, ...(first ?? [this.typeOf(theirs)])].map((word) => ({ word, at })),
    }));
  }

  private entry(written: string, at: number): Key {
    const name = written.replace(/^@/, '');
    return getOrInsert(this.keys, name, () => ({ at, name, types: new Set() }));
  }
}

/** Each key and its word, if a script does nothing but give keys written values. */
export function firstValuesIn(script: string): [key: string, word: string][] | undefined {
  const statements = [
    ...script.matchAll(/\s*(\w+) := ('[^']*'|true|false|-?\d[\d.e+-]*)(?:;|$)/gy),
  ];
  if (statements.map(([whole]) => whole).join('') !== script) return undefined;
  return statements.map(([, key = '', value = '']) => {
    const constant = value.startsWith("'") ? value.slice(1, -1) : decimalValue(value);
    return [key, constant === undefined ? value : labelOf(literalOf(constant))];
  });
}
