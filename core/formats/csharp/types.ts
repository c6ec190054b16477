import { required } from '../../errors';
import {
  COMMON_TYPES,
  type TypeName,
  UNTYPED,
  type Vocabulary,
} from '../../language/vocabulary/vocabulary';
import type { Names } from './names';
import { literal, pascalCased } from './syntax';

/** How values of one type pass between the game and the tree. Each function wraps an expression. */
export interface GameType {
  readonly sure: string;
  readonly orMissing: string;
  /** From a `Value` that is not missing. */
  readonly fromSure: (value: string) => string;
  readonly from: (value: string) => string;
  /** To a `Value`. A `ValueCell` holds it, if it is of a type of the game's. */
  readonly to: (item: string, cell: string) => string;
}

function nullable(name: string, member: string, convert: string, take: string): GameType {
  return {
    sure: name,
    orMissing: `${name}?`,
    fromSure: (value) => `${value}.${member}`,
    from: (value) => `${convert}(${value})`,
    to: (item) => `${take}(${item})`,
  };
}

function reference(name: string, from: GameType['from'], to: GameType['to']): GameType {
  return { sure: name, orMissing: name, fromSure: from, from, to };
}

const PLAIN_TYPES = new Map<TypeName, GameType>([
  ['number', nullable('double', 'Number', 'AsNumber', 'OfNumber')],
  ['condition', nullable('bool', 'IsTrue', 'AsTruth', 'OfTruth')],
  [
    'text',
    reference(
      'string',
      (value) => `${value}.Text`,
      (item) => item,
    ),
  ],
  [
    UNTYPED,
    reference(
      'object',
      (value) => `ToObject(${value})`,
      (item, cell) => `OfObject(${item}, ${cell})`,
    ),
  ],
]);

/** The C# types of a vocabulary's. Each of the game's own is a type parameter, for the game to choose. */
export class GameTypes {
  private readonly parameters: ReadonlyMap<TypeName, string>;
  private readonly used = new Set<TypeName>();

  constructor({ types }: Vocabulary, names: Names) {
    const own = types.filter((type) => !COMMON_TYPES.includes(type));
    this.parameters = new Map(own.map((type) => [type, names.member(`T${pascalCased(type)}`)]));
  }

  /** What no member of a generic type may be called. */
  get reserved(): string[] {
    return [...this.parameters.values()];
  }

  /** Those that have been asked for, in the vocabulary's order, such as `<TPosition, TAgent>`. */
  get generics(): string {
    const names = [...this.parameters].flatMap(([type, name]) => (this.used.has(type) ? name : []));
    return names.length > 0 ? `<${names.join(', ')}>` : '';
  }

  of(type: TypeName): GameType {
    const plain = PLAIN_TYPES.get(type);
    if (plain) return plain;
    const name = required(this.parameters.get(type), type);
    this.used.add(type);
    return {
      sure: name,
      orMissing: `Maybe<${name}>`,
      fromSure: (value) => `ToThing<${name}>(${value}).Value`,
      from: (value) => `ToThing<${name}>(${value})`,
      to: (item, cell) => `${cell}.PutThing<${name}>(${literal(type)}, ${item})`,
    };
  }
}

/** The public types that stand beside the tree's class, where it needs them. */
export const PUBLIC_PARTS = {
  Status: `
/// <summary>What a tick of a task gives.</summary>
public enum Status
{
    /// <summary>It goes on, and wants to be ticked again.</summary>
    Running = 1,
    /// <summary>It has done its job.</summary>
    Success,
    /// <summary>It could not do its job.</summary>
    Failure,
    /// <summary>It did not run, and its parent passes over it.</summary>
    Skipped,
}`,

  Maybe: `
/// <summary>A value of one of the game's types, or nothing. Any such value converts to one.</summary>
public readonly struct Maybe<T>
{
    // In a debug build, comparing a struct with null would box it.
    private static readonly bool CanBeNull = default(T) == null;

    /// <summary>Holds a value. A null one is missing.</summary>
    public Maybe(T value) => (Value, HasValue) = (value, !CanBeNull || value != null);

    /// <summary>No value.</summary>
    public static Maybe<T> Missing => default;

    /// <summary>Whether it is not missing.</summary>
    public bool HasValue { get; }

    /// <summary>The value, or the type's default if it is missing.</summary>
    public T Value { get; }

    /// <summary>Holds a value. A null one is missing.</summary>
    public static implicit operator Maybe<T>(T value) => new Maybe<T>(value);
}`,

  Output: `
/// <summary>An output port of a task.</summary>
public sealed class Output<T>
{
    private readonly Action<T> _write;

    internal Output(Action<T> write) => _write = write;

    /// <summary>Stores a value in the var that the tree gives for this port, if it gives one.</summary>
    public void Write(T value) => _write(value);
}`,

  TreeException: `
/// <summary>A fault that only running the tree could show, such as a script that reads a missing var.</summary>
public sealed class TreeException : Exception
{
    internal TreeException(string message) : base(message) { }
}`,
};
