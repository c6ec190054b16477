import {
  call,
  conditionLiteral,
  marked,
  type Node,
  numberLiteral,
  reference,
} from '#core/language/program/node';
import type { Declaration, Program } from '#core/language/program/program';
import {
  type FunctionSpec,
  leastChildren,
  slotAt,
  type Vocabulary,
} from '#core/language/vocabulary/vocabulary';
import type { Random } from '#core/random';

export interface ProgramShape {
  readonly team?: number;
  /** The depth at which only leaves are drawn, where a type has any. */
  readonly depth?: number;
  /** `thesis` leaves out the added functions, the declarations and the marks. */
  readonly functions?: 'all' | 'thesis';
}

const VARS = ['first', 'second'];

/** A well-typed program with no holes, drawn from `random` alone. */
export function randomProgram(
  vocabulary: Vocabulary,
  random: Random,
  { team = 1, depth = 5, functions = 'all' }: ProgramShape = {},
): Program {
  const isFull = functions === 'all';
  const allowed = vocabulary.functions.filter(
    ({ origin }) => origin === 'thesis' || (isFull && origin === 'added'),
  );
  const declarations: Declaration[] = [];
  const references: Node[] = [];

  const number = (): number => {
    const [least, greatest] = vocabulary.literalRange;
    const value = least + random.fraction() * (greatest - least);
    // Whole numbers make comparisons tie.
    return random.chance(0.7) ? Math.round(value) : value;
  };

  const childrenOf = (fn: FunctionSpec, levels: number): Node[] => {
    const count = leastChildren(fn) + (fn.repeats && isFull ? random.below(3) : 0);
    return Array.from({ length: count }, (_, index) => {
      const slot = slotAt(fn, index);
      if (!slot) throw new Error(`${fn.name} has no slot ${index}`);
      if (slot.written === 'var') return reference(random.pick(VARS), 'var', 'number');
      return slot.written === 'salt' ? numberLiteral(random.below(3)) : grow(slot.type, levels - 1);
    });
  };

  const grow = (type: string, levels: number): Node => {
    const named = references.filter((node) => node.type === type);
    if (named.length > 0 && random.chance(0.1)) return random.pick(named);
    if (type === 'number' && random.chance(0.4)) return numberLiteral(number());
    if (type === 'condition' && random.chance(0.05)) return conditionLiteral(random.chance(0.5));
    const ofType = allowed.filter((fn) => fn.type === type);
    const leaves = ofType.filter(({ slots }) => slots.length === 0);
    // Actions with targets outnumber those that branch, which would leave most trees tiny.
    const branches = ofType.filter(({ slots }) => slots.some((slot) => slot.type === 'action'));
    let choices = ofType;
    if (levels <= 1 && leaves.length > 0) choices = leaves;
    else if (levels > 2 && branches.length > 0 && random.chance(0.7)) choices = branches;
    const fn = random.pick(choices);
    const node = call(fn, childrenOf(fn, levels));
    if (!isFull || !random.chance(0.04)) return node;
    return marked(type === 'action' && random.chance(0.5) ? 'off' : 'lock', node);
  };

  const declare = (declaration: Declaration, type: string): void => {
    declarations.push(declaration);
    references.push(reference(declaration.name, declaration.kind, type));
  };

  if (isFull) {
    for (const name of VARS)
      declare({ kind: 'var', name, type: 'number', initial: number() }, 'number');
    const [least, greatest] = vocabulary.literalRange;
    declare({ kind: 'param', name: 'knob', value: number(), least, greatest }, 'number');
    const type = random.pick(vocabulary.types.filter((each) => each !== 'task' && each !== 'text'));
    declare({ kind: 'define', name: 'Part', body: grow(type, 3) }, type);
  }
  const trees = Array.from({ length: team }, () => grow('action', depth));
  return { vocabulary, declarations, trees };
}
