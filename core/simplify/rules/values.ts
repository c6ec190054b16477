import { conditionLiteral, type Node, numberLiteral } from '../../language/program/node';
import { is } from '../nodes';
import { ALWAYS, NEVER } from '../reasoning/claims';
import { type NodeContext, symbolicValueOf } from '../reasoning/context';
import { sameCondition, sameValue } from '../reasoning/equivalence';
import { constantOf } from '../reasoning/symbolic-values';
import type { Rule } from '../rewriting';

const TRUTHS = [true, false].map(conditionLiteral);

/** The literal that a condition is here, as far as its place can tell. */
function settled(node: Node, context: NodeContext): Node | undefined {
  return TRUTHS.find((value) => sameCondition(node, value, context));
}

/** `Chance` is written with literals too, but its answer comes from a roll. */
export function isOfLiterals(node: Node): boolean {
  if (is(node, 'Chance')) return false;
  return node.kind === 'literal' || (node.children.length > 0 && node.children.every(isLiteral));
}

function isLiteral({ kind }: Node): boolean {
  return kind === 'literal';
}

/** Whether a comparison has only one possible answer wherever it has any. */
export function isOneSided(node: Node, context: NodeContext): boolean {
  if (node.children.length === 0 || node.children[0]?.type === 'condition') return false;
  const { yes, no } = symbolicValueOf(node, context);
  return yes === NEVER || no === NEVER;
}

/** Rules that work a number or a condition out. */
export const VALUE_RULES: readonly Rule[] = [
  {
    name: 'constant-number',
    reason: 'This number is always the same.',
    example: ['(Face (Cell (Add 1 2) 4))', '(Face (Cell 3 4))'],
    on: ['number'],
    rewrite(node, context) {
      const symbolic = symbolicValueOf(node, context);
      const value = constantOf(symbolic);
      if (value === undefined || !Number.isFinite(value)) return undefined;
      return context.reasoner.knowledge.proves(symbolic.present) ? numberLiteral(value) : undefined;
    },
  },
  {
    name: 'zero-term',
    reason: 'Adding or subtracting 0 changes nothing.',
    example: ['(Face (Cell (Add 0 Turn) 4))', '(Face (Cell Turn 4))'],
    on: ['Add', 'Subtract'],
    rewrite: (node, context) => node.children.find((child) => sameValue(node, child, context)),
  },
  {
    name: 'constant-condition',
    reason: 'This condition is made of constants.',
    example: ['(define Test (Greater 2 1))', '(define Test true)'],
    on: ['condition'],
    rewrite: (node, context) => (isOfLiterals(node) ? settled(node, context) : undefined),
  },
  {
    name: 'out-of-range',
    reason: 'The ranges of these numbers allow only one answer.',
    example: ['(define Test (Equal (Health Me) 0))', '(define Test false)'],
    on: ['condition'],
    rewrite: (node, context) => (isOneSided(node, context) ? settled(node, context) : undefined),
  },
  {
    name: 'settled-condition',
    reason: 'This condition can have only one answer here.',
    example: ['(define Test (And ExitKnown (Not ExitKnown)))', '(define Test false)'],
    on: ['condition'],
    rewrite: settled,
  },
  {
    name: 'named-condition',
    reason: 'A shorter condition says the same here.',
    example: ['(When (Greater (Ammo Me) 0.5) LookLeft)', '(When HaveIAmmo LookLeft)'],
    on: ['condition'],
    rewrite(node, context) {
      const { yes, no } = symbolicValueOf(node, context);
      const claim = context.relevance === 'no' ? -no : yes;
      const named = claim === ALWAYS ? undefined : context.reasoner.conditionFor(claim);
      return named && sameCondition(node, named, context) ? named : undefined;
    },
  },
];
