import { required } from '../../errors';
import { call, type Node, numberLiteral, slotIn } from '../../language/program/node';
import type { Program } from '../../language/program/program';
import {
  type Facts,
  type FunctionSpec,
  type Pattern,
  type Range,
  UNTYPED,
} from '../../language/vocabulary/vocabulary';
import { childOf } from '../nodes';
import { semanticsOf } from './builtins';
import { ALWAYS, type Claim, type Claims, NEVER } from './claims';
import { Layer } from './maps';
import type { Shapes } from './shapes';
import {
  exceeds,
  identityKeyOf,
  presenceOf,
  symbolicCondition,
  type SymbolicValue,
  symbolicValue,
} from './symbolic-values';
import { alwaysPresentVars } from './vars';

/** What names stand for. Without the `trees`, nothing is known of what is done to the `var`s. */
export type Scope = Pick<Program, 'vocabulary' | 'declarations'> & Partial<Pick<Program, 'trees'>>;

const ANY_FINITE: Range = [-Number.MAX_VALUE, Number.MAX_VALUE];

/**
 * Turns nodes into claims, by the vocabulary's facts. An `epoch` stands for the length of the plan:
 * a function that rerolls is one value within an epoch, and an unrelated one in the next.
 */
export class SymbolicEvaluator {
  /** By epoch, and then by shape. */
  private readonly known: Map<number, SymbolicValue>[] = [];
  /** The first epoch's, which is nearly all, in an array. */
  private readonly early: (SymbolicValue | undefined)[] = [];
  private readonly keys: Layer<string, number>;
  /** Of the calls that have no children, in the first epoch. */
  private readonly leaves: Layer<FunctionSpec, SymbolicValue>;
  private readonly bodies = new Map<string, Node>();
  /** The names of the `var`s that are never missing. */
  readonly presentVars: ReadonlySet<string>;

  /**
   * Only the `define`s that `program` declares are seen through. Others are unknowns. Given a
   * `base` that `claims` began from, it goes on from what that has worked out.
   */
  constructor(
    private readonly program: Scope,
    readonly claims: Claims,
    private readonly shapes: Shapes,
    base?: SymbolicEvaluator,
  ) {
    this.keys = new Layer(base?.keys);
    this.leaves = new Layer(base?.leaves);
    const { vocabulary, declarations, trees } = program;
    this.presentVars = trees ? alwaysPresentVars({ vocabulary, declarations, trees }) : new Set();
    for (const declaration of declarations) {
      if (declaration.kind !== 'define') continue;
      this.bodies.set(declaration.name, this.resolve(declaration.body));
    }
    if (base) return;
    // Facts work in both directions, so each must be on record before anything is assumed.
    for (const fn of vocabulary.functions) {
      if (fn.facts?.implies && fn.slots.length === 0) this.of(call(fn), 0);
    }
  }

  /** What a lock or the name of a `define` stands for. */
  resolve(node: Node): Node {
    if (node.kind === 'lock') return this.resolve(childOf(node, 0));
    const isName = node.kind === 'reference' && node.to === 'define' && !node.slots;
    return (isName ? this.bodies.get(node.name) : undefined) ?? node;
  }

  /** For a use of a `define` with arguments, its body, in which those are unknowns. */
  templateOf(node: Node): Node | undefined {
    return node.kind === 'reference' && node.slots ? this.bodies.get(node.name) : undefined;
  }

  of(written: Node, epoch: number): SymbolicValue {
    const node = this.resolve(written);
    if (node.kind !== 'call' || node.children.length > 0 || epoch > 0)
      return this.byShape(node, epoch);
    let symbolic = this.leaves.get(node.fn);
    if (!symbolic) this.leaves.set(node.fn, (symbolic = this.byShape(node, epoch)));
    return symbolic;
  }

  private byShape(node: Node, epoch: number): SymbolicValue {
    const { id, rerolls } = this.shapes.of(node);
    if (!rerolls || epoch === 0) {
      while (this.early.length <= id) this.early.push(undefined);
      return (this.early[id] ??= this.work(node, 0, id));
    }
    const known = (this.known[epoch] ??= new Map());
    let symbolic = known.get(id);
    if (!symbolic) known.set(id, (symbolic = this.work(node, epoch, id)));
    return symbolic;
  }

  keyOf(name: string): number {
    let key = this.keys.get(name);
    if (key === undefined) this.keys.set(name, (key = this.keys.size + 1));
    return key;
  }

  private work(node: Node, epoch: number, shape: number): SymbolicValue {
    if (node.kind === 'literal') {
      if (node.type === 'number') return this.constant(node.value);
      return symbolicCondition(this.claims, ALWAYS, node.value === 1 ? ALWAYS : NEVER);
    }
    if (node.kind === 'call') return this.ofCall(node, node.fn, epoch);
    const key = this.keyOf(`${shape} at ${epoch}`);
    if (node.kind === 'reference' && node.to === 'param')
      return symbolicValue(ALWAYS, { key, range: ANY_FINITE });
    // A branch that is off counts as unknown too, so what surrounds it still suits it once it is on.
    const isPresent = node.kind === 'text' || this.isAlwaysPresent(node);
    const present = isPresent ? ALWAYS : this.claims.atom(`${key} is present`);
    if (node.type !== 'condition' && node.type !== UNTYPED) return symbolicValue(present, { key });
    const truth = symbolicCondition(this.claims, present, this.claims.atom(`${key} is true`));
    return node.type === UNTYPED ? { ...truth, key } : truth;
  }

  isAlwaysPresent(node: Node): boolean {
    return node.kind === 'reference' && node.to === 'var' && this.presentVars.has(node.name);
  }

  /** What a call is given in one slot. `of` takes an untyped var for a condition, as a test does. */
  private argumentOf(node: Node, index: number, epoch: number): SymbolicValue {
    const child = childOf(node, index);
    const symbolic = this.of(child, epoch);
    if (child.kind !== 'reference' && child.type !== UNTYPED) return symbolic;
    const { type, direction } = required(slotIn(node, index));
    // A var that is only written to need not have a value.
    if (direction) return symbolicValue(ALWAYS, symbolic);
    if (child.type !== UNTYPED || type === 'condition') return symbolic;
    const key = this.keyOf(`${symbolic.key} as ${type}`);
    return symbolicValue(this.claims.atom(`${key} is present`), { key });
  }

  private constant(value: number): SymbolicValue {
    const whole = Number.isInteger(value);
    return symbolicValue(ALWAYS, { key: this.keyOf(`= ${value}`), range: [value, value], whole });
  }

  private ofCall(node: Node, fn: FunctionSpec, epoch: number): SymbolicValue {
    const { flow, value } = semanticsOf(node);
    // No step can make its list fail, and each has an epoch of its own.
    if (value && flow === 'steps') return value([], this, fn);
    const { means, sameAs, presentWith } = fn.facts ?? {};
    if (means !== undefined) return this.of(this.instance(means, node.children), epoch);
    if (sameAs && presentWith) {
      return symbolicValue(this.holds(presentWith), this.of(this.instance(sameAs), epoch));
    }
    const children: SymbolicValue[] = [];
    while (children.length < node.children.length)
      children.push(this.argumentOf(node, children.length, epoch));
    return value?.(children, this, fn) ?? this.byFacts(fn, children, epoch);
  }

  private byFacts(
    fn: FunctionSpec,
    children: readonly SymbolicValue[],
    epoch: number,
  ): SymbolicValue {
    const { claims } = this;
    const facts = fn.facts ?? {};
    const keys = children.map(identityKeyOf);
    if (facts.metric) keys.sort();
    let name = facts.rerolls ? `${fn.name} at ${epoch}` : fn.name;
    for (const each of keys) name += ` ${each}`;
    const key = this.keyOf(name);
    const own = this.ownPresence(fn, children[0], key);
    const present = claims.all([own, ...children.map(presenceOf)]);

    if (facts.metric && keys[0] === keys[1]) return symbolicValue(present, this.constant(0));
    if (fn.type === 'condition') {
      return symbolicCondition(
        claims,
        present,
        this.implying(claims.atom(`${key} is true`), facts),
      );
    }
    const range = facts.rangeBySort?.[children[0]?.sort ?? ''] ?? facts.range;
    const symbolic = symbolicValue(present, { key, range, whole: facts.whole, sort: facts.sort });
    if (facts.implies) {
      this.implying(
        fn.type === 'number' ? exceeds(claims, symbolic, this.constant(0)) : own,
        facts,
      );
    }
    return symbolic;
  }

  /** The claim that a call has a value, or does not fail, given that its arguments have values. */
  private ownPresence(fn: FunctionSpec, argument: SymbolicValue | undefined, key: number): Claim {
    const { presentWith, accepts } = fn.facts ?? {};
    if (presentWith) return this.holds(presentWith);
    if (accepts && argument?.sort) return argument.sort === accepts ? ALWAYS : NEVER;
    return accepts || fn.canBeMissing ? this.claims.atom(`${key} is present`) : ALWAYS;
  }

  private implying(premise: Claim, { implies = [] }: Facts): Claim {
    for (const name of implies) this.claims.imply(premise, this.holds(name));
    return premise;
  }

  private holds(name: string): Claim {
    return this.of(this.instance(name), 0).yes;
  }

  private instance(pattern: Pattern, given: readonly Node[] = []): Node {
    if (typeof pattern === 'number') return numberLiteral(pattern);
    const [name, ...rest] = typeof pattern === 'string' ? [pattern] : pattern;
    if (name.startsWith('$')) return required(given[Number(name.slice(1)) - 1], name);
    const children = rest.map((child) => this.instance(child, given));
    return call(required(this.program.vocabulary.find(name), name), children);
  }
}
