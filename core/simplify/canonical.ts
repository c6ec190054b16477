import type { Node } from '../language/program/node';
import { identityOf, labelOf, printDeclaration } from '../language/program/print';
import { expand, type Program, withoutUnusedDeclarations } from '../language/program/program';
import { simplifyProgram } from './exact';
import { semanticsOf } from './reasoning/builtins';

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
  // A variant has the type of its first child, so its children cannot change places.
  const isListed = node.kind === 'call' && !node.fn.base;
  if (isListed && (semanticsOf(node).isSymmetric || node.fn.facts?.metric)) {
    return `(${labelOf(node)} ${node.children.map(written).toSorted().join(' ')})`;
  }
  let text = `(${identityOf(node)}`;
  for (const child of node.children) text += ` ${written(child)}`;
  return `${text})`;
}
