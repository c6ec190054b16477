import { required } from '../../errors';
import { errorsOf, type TreeDocument } from '../../language/checking/document';
import { type Node, slotIn, walk } from '../../language/program/node';
import { printProgram } from '../../language/program/print';
import { expand, hasTasks, type Param, type Program } from '../../language/program/program';
import type { Random } from '../../random';
import { Amounts, type Unit } from '../task-set';

export interface Gene extends Param {
  /** Of a time or a count: a turn, or 1. Values between its multiples would behave no differently. */
  readonly step?: number;
  readonly unit?: Unit;
}

/** A value of a gene, with its unit if it is a time. */
export function geneText({ unit }: Gene, value: number): string {
  return unit === 'seconds' ? `${value}s` : String(value);
}

export function rangeText(gene: Gene): string {
  return `${geneText(gene, gene.least)} to ${geneText(gene, gene.greatest)}`;
}

/** A value that is not whole is rounded to this many digits of its range, so that it reads well. */
const DIGITS = 3;
/** The most that `toFixed` takes. */
const MOST_DECIMALS = 100;

const NO_PARAM_ADVICE =
  'Declare a number with its bounds, such as (param threshold 5 0 20), and write its name in the tree in place of the number.';

/** The `param`s that a tree can reach and that have room to move, wherever they are declared. */
export function genesOf(program: Program): Gene[] {
  const { declarations, trees } = program;
  const reached = new Set<string>();
  const search = (node: Node): void => {
    if (node.kind === 'reference') reached.add(node.name);
    if (node.kind !== 'off') node.children.forEach(search);
  };
  trees.forEach(search);
  for (const each of declarations.toReversed()) {
    if (each.kind === 'define' && reached.has(each.name)) search(each.body);
  }
  const [units, amounts] = [unitsOf(program), new Amounts(program.vocabulary)];
  return declarations
    .filter((each) => each.kind === 'param')
    .filter(({ name, least, greatest }) => reached.has(name) && least < greatest)
    .map((param) => {
      const [gene, unit] = [withValue(param, param.value), units.get(param.name)];
      if (!unit) return gene;
      const step = amounts.stepOf(unit);
      return { ...gene, unit, ...(param.greatest - param.least >= step && { step }) };
    });
}

/** The unit of each `param` whose every use has that one. */
function unitsOf(program: Program): Map<string, Unit | undefined> {
  const units = new Map<string, Unit | undefined>();
  if (!hasTasks(program)) return units;
  const declarations = program.declarations.filter(({ kind }) => kind !== 'param');
  for (const tree of expand({ ...program, declarations })) {
    walk(tree, (node) => {
      for (const [index, child] of node.children.entries()) {
        if (child.kind !== 'reference' || child.to !== 'param') continue;
        const unit = slotIn(node, index)?.unit;
        const agrees = !units.has(child.name) || units.get(child.name) === unit;
        units.set(child.name, agrees ? unit : undefined);
      }
    });
  }
  return units;
}

/** Why a program cannot be tuned, if it cannot. */
export function untunable(program: Program, name: string): string | undefined {
  if (genesOf(program).length > 0) return undefined;
  return program.declarations.some(({ kind }) => kind === 'param')
    ? `${name} has no param to tune: each is unused, switched off or has equal bounds. ${NO_PARAM_ADVICE}`
    : `${name} has no param to tune. ${NO_PARAM_ADVICE}`;
}

export function withValue({ name, least, greatest }: Param, value: number): Param {
  return { kind: 'param', name, value, least, greatest };
}

export function areSame(a: readonly Param[], b: readonly Param[]): boolean {
  return a.every(({ value }, place) => value === required(b[place]).value);
}

/** A gene written in whole numbers stays whole. One from 0 to 1 is more likely a share than a switch. */
function isWhole({ value, least, greatest, step = 1 }: Gene): boolean {
  return step === 1 && [value, least, greatest].every(Number.isSafeInteger) && greatest - least > 1;
}

function rounded({ least, greatest, step }: Gene, value: number): number {
  if (step) return Number((Math.round(value / step) * step).toFixed(DIGITS));
  // Read from the text, since engines may differ in a logarithm's last digit.
  const magnitude = Number((greatest - least).toExponential().split('e')[1] ?? DIGITS);
  const decimals = Math.max(0, DIGITS - magnitude);
  return decimals > MOST_DECIMALS ? value : Number(value.toFixed(decimals));
}

/** Adding zero turns -0 into 0, which would otherwise not survive the archive. */
function within({ least, greatest }: Param, value: number): number {
  return Math.min(greatest, Math.max(least, value)) + 0;
}

/** Any value of the gene's range, each as likely. */
export function drawn(gene: Gene, random: Random): number {
  const { least, greatest } = gene;
  if (isWhole(gene)) return least + random.below(greatest - least + 1);
  const along = random.fraction();
  return within(gene, rounded(gene, least * (1 - along) + greatest * along));
}

/** Moves a value by up to a share of the gene's range. A whole gene moves by 1 at least, and a time by a turn. */
export function nudged(gene: Gene, value: number, share: number, random: Random): number {
  const reach = share * gene.greatest - share * gene.least;
  const sign = random.chance(0.5) ? 1 : -1;
  if (!isWhole(gene)) {
    const distance = Math.max(gene.step ?? 0, reach * random.fraction());
    return within(gene, rounded(gene, value + sign * distance));
  }
  return within(gene, Math.round(value) + sign * (1 + random.below(Math.floor(reach))));
}

/**
 * Whether a file still means what was tuned, as it was or with one of the run's own `results` in it.
 * After any other edit, nothing says that tuned values would make it better.
 */
export function isAsTuned(
  present: TreeDocument,
  tuned: Program,
  results: readonly (readonly Param[])[],
): boolean {
  const textOf = (program: Program, values: readonly Param[]): string => {
    const declarations = program.declarations
      .map((each) => values.find(({ name }) => name === each.name) ?? each)
      .toSorted((a, b) => (a.name < b.name ? -1 : 1));
    // The two name a user's world by different paths.
    return printProgram({ ...program, vocabulary: tuned.vocabulary, declarations });
  };
  if (errorsOf(present).length > 0) return false;
  const now = textOf(present, []);
  return [[], ...results].some((values) => textOf(tuned, values) === now);
}
