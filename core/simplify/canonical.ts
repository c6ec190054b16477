import type { Node } from '../language/program/node';
import { labelOf, printDeclaration } from '../language/program/print';
import { expand, type Program, withoutUnusedDeclarations } from '../language/program/program';
import { BUILTINS } from '../language/vocabulary/builtins';
import type { FunctionSpec } from '../language/vocabulary/vocabulary';
import { simplifyProgram } from './exact';

const UNORDERED: readonly FunctionSpec[] = [BUILTINS.And, BUILTINS.Or, BUILTINS.Equal];

/**
 * A text that two programs share only if they play the same episodes. The reverse holds as far as
 * the exact simplifier can show it.
 */
export function canonicalForm(program: Program): string {
  const declarations = program.declarations.filter(({ kind }) => kind === 'var');
  const simple = simplifyProgram({ ...program, declarations, trees: expand(program) }).program;
  const { declarations: vars, trees } = withoutUnusedDeclarations(simple);
  return [...vars.map(printDeclaration), formOfSimplified(trees)].join('\n');
}

/** `canonicalForm`, for trees that are already simplified and have no declaration or lock. */
export function formOfSimplified(trees: readonly Node[]): string {
  return trees.map(written).join('\n');
}

function written(node: Node): string {
  if (node.kind === 'off') return '(off)';
  if (node.children.length === 0) return labelOf(node);
  if (node.kind === 'call' && (UNORDERED.includes(node.fn) || node.fn.facts?.metric)) {
    return `(${labelOf(node)} ${node.children.map(written).toSorted().join(' ')})`;
  }
  let text = `(${labelOf(node)}`;
  for (const child of node.children) text += ` ${written(child)}`;
  return `${text})`;
}
