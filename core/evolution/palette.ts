import { required } from '../errors';
import { call, conditionLiteral, type Node, numberLiteral, reference } from '../language/node';
import type { Declaration } from '../language/program';
import type { FunctionSpec, TypeName, Vocabulary } from '../language/vocabulary';
import type { Random } from '../random';

export const FUNCTION_SETS = ['thesis', 'all'] as const;
export type FunctionSet = (typeof FUNCTION_SETS)[number];

type LeafMaker = (random: Random) => Node;

export interface Choices {
  /** A kind of literal counts as one, however many values it can take. */
  readonly leaves: readonly LeafMaker[];
  readonly inner: readonly FunctionSpec[];
}

/** What evolution builds new subtrees from. */
export interface Palette {
  /** References to the `var`s that `Set` may name. */
  readonly vars: readonly Node[];
  of(type: TypeName): Choices;
}

/** Two decimals keep literals readable, and are finer than anything that they are compared with. */
const LITERAL_STEPS = 100;

export function paletteOf(
  vocabulary: Vocabulary,
  declarations: readonly Declaration[],
  { functions, team }: { readonly functions: FunctionSet; readonly team: number },
): Palette {
  const vars = declarations
    .filter(({ kind }) => kind === 'var' && functions === 'all')
    .map(({ name }) => reference(name, 'var', 'number'));
  const defines = declarations
    .filter((declaration) => declaration.kind === 'define')
    .map(({ name, body }) => reference(name, 'define', body.type));
  const allowed = vocabulary.functions.filter(
    (fn) =>
      (functions === 'all' || fn.origin === 'thesis') &&
      !fn.onRequest &&
      (team > 1 || !fn.needsTeam) &&
      (vars.length > 0 || fn.slots.every(({ written }) => written !== 'var')),
  );
  const fixedLeaves = [
    ...allowed.filter(({ slots }) => slots.length === 0).map((fn) => call(fn)),
    ...defines,
    ...vars,
  ];
  const choicesOf = (type: TypeName): Choices => ({
    leaves: [
      ...fixedLeaves.filter((leaf) => leaf.type === type).map((leaf) => () => leaf),
      ...literalsOf(type, vocabulary),
    ],
    inner: allowed.filter((fn) => fn.type === type && fn.slots.length > 0),
  });
  const byType = new Map(vocabulary.types.map((type) => [type, choicesOf(type)]));
  return { vars, of: (type) => required(byType.get(type), `the type ${type}`) };
}

function literalsOf(type: TypeName, { literalRange: [least, greatest] }: Vocabulary): LeafMaker[] {
  if (type === 'condition') return [(random) => conditionLiteral(random.chance(0.5))];
  if (type !== 'number') return [];
  return [
    (random) => {
      const value = least + random.fraction() * (greatest - least);
      return numberLiteral(Math.round(value * LITERAL_STEPS) / LITERAL_STEPS);
    },
  ];
}
