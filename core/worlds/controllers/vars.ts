import { getOrInsert } from '../../collections';
import { type TypeName, UNTYPED } from '../../language/vocabulary/vocabulary';
import type { Entry } from '../../tasks/blackboard';
import { asNumber, asTruth, asType, isThing, type Thing, type Value } from '../../tasks/values';

/** What an evaluator gives for a missing value of any type but `number`. */
export const MISSING = -1;

/** Turns the numbers that evaluators pass into the values that `var`s hold, and back. */
export interface Codec<Me> {
  decode(me: Me, number: number): Value | undefined;
  encode(me: Me, value: Value | undefined): number;
}

/** For a type of the world's whose numbers mean something only on the turn that gave them. */
export interface Identities<Me> {
  /** As for an `Implementation`: what `find` draws on. */
  readonly needs: number;
  /** What will name the same thing on a later turn. */
  idOf(me: Me, number: number): Thing['id'];
  /** Its number now, or `MISSING`. */
  find(me: Me, id: Thing['id']): number;
}

const LASTING: Identities<unknown> = {
  needs: 0,
  idOf: (_me, number) => number,
  find: (_me, id) => Number(id),
};

const NUMBERS: Codec<unknown> = {
  decode: (_me, number) => (Number.isNaN(number) ? undefined : number),
  encode: (_me, value) => (value === undefined ? NaN : (asNumber(value) ?? NaN)),
};

const CONDITIONS: Codec<unknown> = {
  decode: (_me, number) => (number === MISSING ? undefined : number === 1),
  encode: (_me, value) => Number((value === undefined ? undefined : asTruth(value)) ?? MISSING),
};

/** Numbers values in the order in which it meets them. */
export class Numbering<Item> {
  private readonly items: Item[] = [];
  private readonly numbers = new Map<Item, number>();

  numberOf(item: Item): number {
    return getOrInsert(this.numbers, item, () => this.items.push(item) - 1);
  }

  at(number: number): Item | undefined {
    return this.items[number];
  }

  clear(): void {
    if (this.items.length === 0) return;
    this.items.length = 0;
    this.numbers.clear();
  }
}

/** How one agent's evaluators reach its `var`s. */
export class Vars<Me> {
  /** Texts and untyped values, which keep their numbers for one decision. */
  private readonly numbering = new Numbering<Value>();
  private readonly codecs = new Map<TypeName, Codec<Me>>();
  private readonly pendingEntries: Entry[] = [];
  private readonly pendingValues: (Value | undefined)[] = [];
  private pending = 0;
  /** Most trees have no `var` and no text, and so nothing to do after each decision. */
  private isUnused = true;

  constructor(private readonly identitiesOf: (type: TypeName) => Identities<Me> | undefined) {}

  codecOf(type: TypeName): Codec<Me> {
    if (type === 'number') return NUMBERS;
    if (type === 'condition') return CONDITIONS;
    this.isUnused = false;
    return getOrInsert(this.codecs, type, () => this.newCodec(type));
  }

  private newCodec(type: TypeName): Codec<Me> {
    const isPlain = type === 'text' || type === UNTYPED;
    const identities = this.identitiesOf(type) ?? LASTING;
    const { numbering } = this;
    return {
      decode(me, number) {
        if (number === MISSING) return undefined;
        return isPlain ? numbering.at(number) : { type, id: identities.idOf(me, number) };
      },
      encode(me, value) {
        const typed = value === undefined ? undefined : asType(value, type);
        if (typed === undefined) return MISSING;
        return !isPlain && isThing(typed)
          ? identities.find(me, typed.id)
          : numbering.numberOf(typed);
      },
    };
  }

  /** A decision sees one snapshot, so what it stores takes effect only once it is over. */
  store(entry: Entry, value: Value | undefined): void {
    this.isUnused = false;
    this.pendingEntries[this.pending] = entry;
    this.pendingValues[this.pending++] = value;
  }

  endDecision(): void {
    if (this.isUnused) return;
    for (let index = 0; index < this.pending; index++)
      this.pendingEntries[index]!.write(this.pendingValues[index]);
    this.reset();
  }

  reset(): void {
    if (this.isUnused) return;
    this.pending = 0;
    this.numbering.clear();
  }
}
