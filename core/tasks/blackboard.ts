import { getOrInsert } from '../collections';
import type { Program, Var } from '../language/program/program';
import { type TypeName, UNTYPED } from '../language/vocabulary/vocabulary';
import { withArticle } from '../wording';
import { asType, shownValue, typeOfValue, type Value, ValueError } from './values';

/** One `var` of one agent. Each SubTree that does not share it has another. */
export class Entry {
  value: Value | undefined;
  /** How often it has been written, which is how a node tells that it was updated. */
  version = 0;
  /** A script's `=` needs an entry that exists, and its `:=` makes one. A declared var always does. */
  exists = false;
  /**
   * For a key that nothing declares, the type that BehaviorTree.CPP would convert a text to as it
   * stores one. It is that of the first port to name the key, or none for one that a script made.
   */
  takesTextAs: TypeName | undefined = undefined;
  private portType: TypeName | undefined = undefined;
  private isInOwnPort = false;

  constructor(
    readonly name: string,
    readonly type: TypeName,
    readonly board: Blackboard,
    private readonly initial: Value | undefined,
    readonly isDeclared: boolean,
  ) {
    this.reset();
  }

  reset(): void {
    this.value = this.initial;
    this.version = this.initial === undefined ? 0 : 1;
    const portType = this.portType ?? (this.isInOwnPort ? 'text' : undefined);
    this.exists = this.isDeclared || this.initial !== undefined || portType !== undefined;
    this.takesTextAs = this.initial === undefined ? portType : typeOfValue(this.initial);
  }

  /** Makes it exist from the start, as naming it in a port does. */
  namedInPort(type: TypeName): void {
    if (this.isDeclared || this.initial !== undefined || this.portType !== undefined) return;
    this.portType = type;
    this.reset();
  }

  /** Likewise for a port of the user's own node, whose type is not known, so that a text stays as it is. */
  namedInOwnPort(): void {
    if (this.exists) return;
    this.isInOwnPort = true;
    this.reset();
  }

  /** Stores a value from outside the tree, as a program would. */
  give(value: Value | undefined): void {
    if (value !== undefined) this.takesTextAs ??= typeOfValue(value);
    this.write(value);
  }

  /** Stores a value that is known to be of its type. */
  write(value: Value | undefined): void {
    const before = this.value;
    this.value = value;
    this.version++;
    this.exists = true;
    this.board.root.onWrite?.(this, before);
  }

  /** Stores any value that can be taken for one of its type. */
  assign(value: Value): void {
    const typed = asType(value, this.type);
    if (typed !== undefined) return this.write(typed);
    const holds = withArticle(this.type);
    throw new ValueError(`${this.name} holds ${holds}, and cannot be ${shownValue(value)}.`);
  }

  /** Leaves it as if it had never been written. */
  remove(): void {
    this.write(undefined);
    this.version = 0;
    this.exists = this.isDeclared;
    this.takesTextAs = undefined;
  }
}

/** An entry that had no value, or did not exist, when that was needed. */
export class UnsetError extends ValueError {
  constructor(
    readonly entry: Entry,
    message: string,
  ) {
    super(message);
  }
}

/** How a SubTree's blackboard is joined to the one outside it. */
export interface Remapping {
  /** Keys inside, each with the one outside that it stands for. */
  readonly shared: ReadonlyMap<string, string>;
  /** Keys of its own, each with its first value. */
  readonly given: ReadonlyMap<string, Value>;
  /** Any other key is shared too, unless it starts with `_`. */
  readonly sharesAll: boolean;
}

/** The `var`s that a tree or a SubTree sees. Keys are looked up as a tree is built, not as it runs. */
export class Blackboard {
  readonly root: Blackboard;
  /** Those that it holds itself. */
  readonly entries = new Map<string, Entry>();
  /** Those of the SubTrees directly within it. */
  readonly inner: Blackboard[] = [];
  /** On the root, it is told of each write to any blackboard of the tree. */
  onWrite: ((entry: Entry, before: Value | undefined) => void) | undefined = undefined;

  private constructor(
    private readonly declared: ReadonlyMap<string, Var>,
    private readonly outer?: { readonly board: Blackboard; readonly remapping: Remapping },
  ) {
    this.root = outer?.board.root ?? this;
  }

  /** The root's, for one agent. */
  static of({ declarations }: Pick<Program, 'declarations'>): Blackboard {
    const vars = declarations.filter((each) => each.kind === 'var').filter(({ isKey }) => !isKey);
    const board = new Blackboard(new Map(vars.map((each) => [each.name, each])));
    for (const { name } of vars) board.entry(name);
    return board;
  }

  within(remapping: Remapping): Blackboard {
    const board = new Blackboard(this.declared, { board: this, remapping });
    this.inner.push(board);
    return board;
  }

  /** A key that starts with `@` is the root's. One that nothing declares is untyped. */
  entry(key: string): Entry {
    if (key.startsWith('@')) return this.root.entry(key.slice(1));
    const given = this.outer?.remapping.given.get(key);
    if (this.outer && given === undefined) {
      const { board, remapping } = this.outer;
      const isShared = remapping.sharesAll && !key.startsWith('_');
      const outside = remapping.shared.get(key) ?? (isShared ? key : undefined);
      if (outside !== undefined) return board.entry(outside);
    }
    return getOrInsert(this.entries, key, () => {
      const { type = UNTYPED, initial } = this.declared.get(key) ?? {};
      return new Entry(key, type, this, given ?? initial, this.declared.has(key));
    });
  }

  reset(): void {
    for (const entry of this.entries.values()) entry.reset();
    for (const board of this.inner) board.reset();
  }
}

/** Every `var` of a tree, under the name that the debugger shows: `x`, or `x in SubTree 2`. */
export function namedEntriesOf(root: Blackboard): [name: string, entry: Entry][] {
  const within = (board: Blackboard): Blackboard[] => [board, ...board.inner.flatMap(within)];
  return within(root).flatMap(({ entries }, number) =>
    Array.from(entries.values(), (entry): [string, Entry] => [
      number === 0 ? entry.name : `${entry.name} in SubTree ${number}`,
      entry,
    ]),
  );
}
