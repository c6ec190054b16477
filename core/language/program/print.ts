import { required } from '../../errors';
import type { Node } from './node';
import type { Declaration, Program } from './program';

/** A node's own word, without brackets or children. */
export function labelOf(node: Node): string {
  switch (node.kind) {
    case 'call':
      return node.fn.name;
    case 'literal':
      return String(node.type === 'condition' ? node.value === 1 : node.value);
    case 'reference':
      return node.name;
    case 'hole':
      return '?';
    default:
      return node.kind;
  }
}

/** A tree on one line. Two trees are the same exactly when these texts are. */
export function printNode(node: Node): string {
  // Joined at the end, since a text that is added to keeps every piece, at many times its size.
  const pieces: string[] = [];
  gather(node, pieces);
  return pieces.join('');
}

function gather(node: Node, pieces: string[]): void {
  if (node.children.length === 0) return void pieces.push(labelOf(node));
  pieces.push('(', labelOf(node));
  for (const child of node.children) {
    pieces.push(' ');
    gather(child, pieces);
  }
  pieces.push(')');
}

/** Whether two trees would print the same. It stops at their first difference. */
export function areAlike(a: Node, b: Node): boolean {
  if (a === b) return true;
  if (a.children.length !== b.children.length || labelOf(a) !== labelOf(b)) return false;
  return a.children.every((child, index) => areAlike(child, required(b.children[index])));
}

export function printDeclaration(declaration: Declaration): string {
  const { name } = declaration;
  if (declaration.kind === 'define') return `(define ${name} ${printNode(declaration.body)})`;
  if (declaration.kind === 'var') return `(var ${name} ${declaration.initial})`;
  return `(param ${name} ${declaration.value} ${declaration.least} ${declaration.greatest})`;
}

/** The resolved text, a form to a line: it needs no other tree file. Archives and jobs store this. */
export function printProgram({ vocabulary, declarations, trees }: Program): string {
  const name = vocabulary.source ? `"${vocabulary.world}"` : vocabulary.world;
  const world = vocabulary.implicit ? [] : [`(world ${name})`];
  return [...world, ...declarations.map(printDeclaration), ...trees.map(printNode), ''].join('\n');
}
