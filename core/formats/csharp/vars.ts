import { getOrInsert } from '../../collections';
import { required } from '../../errors';
import { Blackboard, type Entry } from '../../tasks/blackboard';
import { isThing, type Value } from '../../tasks/values';
import type { ExportedTree } from '../exported-tree';
import { joinNotes } from '../imported-tree';
import { Namer } from '../namer';
import type { Names } from './names';
import { VALUE_PARTS } from './runtime/values';
import { block, docComment, literal, OBJECT_MEMBERS, pascalCased } from './syntax';
import type { GameTypes } from './types';

/** A value that is written in a tree or a script. */
export function valueCode(value: Value): string {
  if (isThing(value)) throw new Error('Expected a value that can be written');
  if (typeof value !== 'bigint') return literal(value);
  const digits = Number.isSafeInteger(Number(value)) ? '' : `, "${value}"`;
  return `Whole(${literal(Number(value))}${digits})`;
}

/** The `param`s, as a class whose fields the game can change. */
export class ParamFields {
  private readonly fields = new Map<string, { readonly field: string; readonly node: string }>();
  private readonly declarations: string[] = [];

  constructor(
    tree: ExportedTree,
    private readonly names: Names,
  ) {
    const namer = new Namer([...OBJECT_MEMBERS, names.params]);
    for (const each of tree.declarations) {
      if (each.kind !== 'param') continue;
      const field = namer.take(pascalCased(each.name));
      this.fields.set(each.name, { field, node: names.local(each.name) });
      const help = joinNotes(tree.noteOn(each), `From ${each.least} to ${each.greatest}.`);
      const declaration = `public double ${field} = ${literal(each.value)};`;
      this.declarations.push([...docComment(help), declaration].join('\n'));
    }
  }

  get count(): number {
    return this.fields.size;
  }

  nodeOf(name: string): string {
    return required(this.fields.get(name)).node;
  }

  numberOf(name: string): string {
    return `Params.${required(this.fields.get(name)).field}`;
  }

  nodes(): string[] {
    return [...this.fields].map(
      ([name, { node }]) =>
        `private Expr ${node} => Param(${literal(name)}, () => ${this.numberOf(name)});`,
    );
  }

  publicClass(): string {
    const help = docComment('The numbers of the tree that the game can change, at any time.');
    const heading = [...help, '[Serializable]', `public sealed class ${this.names.params}`];
    return block(heading, this.declarations);
  }
}

/** Every blackboard is worked out as the tree is exported, and each of its entries becomes a field. */
export class VarFields {
  readonly root: Blackboard;
  private readonly fields = new Map<Entry, string>();
  private readonly firstValues = new Map<Blackboard, ReadonlyMap<string, string>>();

  constructor(
    private readonly tree: ExportedTree,
    private readonly names: Names,
  ) {
    // An agent has every var of the files that its tree uses, whether or not a node names it.
    this.root = Blackboard.of(tree.document);
    for (const entry of this.root.entries.values()) this.fieldOf(entry);
  }

  fieldOf(entry: Entry): string {
    return getOrInsert(this.fields, entry, () => this.names.local(entry.name));
  }

  /** For keys of a SubTree that start at a `param`, whose value is not known until the game runs. */
  startAt(board: Blackboard, codeByKey: ReadonlyMap<string, string>): void {
    this.firstValues.set(board, codeByKey);
  }

  declarations(): string[] {
    return [...this.fields].map(([{ board }, field]) => {
      const note = board === this.root ? '' : " // A SubTree's own.";
      return `private readonly Var ${field};${note}`;
    });
  }

  /** The constructor's statements that make them. */
  assignments(): string[] {
    return [...this.fields].map(([{ name, type, value, board, isDeclared }, field]) => {
      const first =
        this.firstValues.get(board)?.get(name) ?? (value === undefined ? [] : valueCode(value));
      const given = [literal(name), literal(type), first, isDeclared ? [] : 'isDeclared: false'];
      return `${field} = new Var(${given.flat().join(', ')});`;
    });
  }

  /** A typed property for each of the root's. */
  properties(types: GameTypes): string[] {
    const { tree } = this;
    const converters = Object.keys(VALUE_PARTS).filter((name) => /^(?:As|Of|To)[A-Z]/.test(name));
    const namer = new Namer([...OBJECT_MEMBERS, ...converters, ...types.reserved, 'Blackboard']);
    const notes = new Map(tree.declarations.map((each) => [each.name, tree.noteOn(each)]));
    return [...this.root.entries.values()].map((entry) => {
      const [type, field] = [types.of(entry.type), `_tree.${this.fieldOf(entry)}`];
      const heading = `public ${type.orMissing} ${namer.take(pascalCased(entry.name))}`;
      const accessors = [
        `get => ${type.from(`${field}.Read()`)};`,
        `set => ${field}.Write(${type.to('value', '_cell')});`,
      ];
      const help = docComment(notes.get(entry.name) ?? `The var ${entry.name}.`);
      return block([...help, heading], [accessors.join('\n')]);
    });
  }
}
