import { required } from '../../errors';
import { portWord } from '../vocabulary/variants';
import type { Slot } from '../vocabulary/vocabulary';
import type { NodeModel } from '../xml/models';
import { literalOf, type Node, slotIn } from './node';
import type { Declaration, Program, Var } from './program';

/** A node's own word, without brackets or children. */
export function labelOf(node: Node): string {
  switch (node.kind) {
    case 'call':
      return node.fn.name;
    case 'literal':
      return String(node.type === 'condition' ? node.value === 1 : node.value);
    case 'text':
      return quoted(node.value);
    case 'reference':
      return node.name;
    case 'hole':
      return '?';
    default:
      return node.kind;
  }
}

/** A text as it is written in a tree file, where a quote in it is doubled and it has one line. */
export function quoted(text: string): string {
  return `"${text.replaceAll('"', '""').replaceAll(/\r\n?|\n/g, ' ')}"`;
}

/** A node's word as it is written in a slot, where a time has its unit. */
export function labelIn(node: Node, slot: Slot | undefined): string {
  return slot?.unit === 'seconds' && node.kind === 'literal' ? `${node.value}s` : labelOf(node);
}

/** All that tells a node from another with the same children: its word, and the ports that it names. */
export function identityOf(node: Node): string {
  if (node.kind !== 'call' || !node.fn.base) return labelOf(node);
  const ports = node.fn.slots.map((slot) => (slot.named ? portWord(slot) : '_'));
  return [node.fn.name, ...ports].join(' ');
}

/** A tree on one line. Two trees are the same exactly when these texts are. */
export function printNode(node: Node): string {
  // Joined at the end, since a text that is added to keeps every piece, at many times its size.
  const pieces: string[] = [];
  gather(node, pieces);
  return pieces.join('');
}

function gather(node: Node, pieces: string[], own?: Slot): void {
  if (node.children.length === 0) return void pieces.push(labelIn(node, own));
  pieces.push('(', labelOf(node));
  let index = 0;
  for (const child of node.children) {
    const slot = slotIn(node, index++);
    pieces.push(slot?.named ? ` ${portWord(slot)} ` : ' ');
    gather(child, pieces, slot);
  }
  pieces.push(')');
}

/** Those that are not like an earlier one. */
export function distinctTrees(trees: readonly Node[]): Node[] {
  return trees.filter((tree, at) => trees.findIndex((other) => areAlike(tree, other)) === at);
}

/** Whether two trees would print the same. It stops at their first difference. */
export function areAlike(a: Node, b: Node): boolean {
  if (a === b) return true;
  if (a.children.length !== b.children.length || identityOf(a) !== identityOf(b)) return false;
  return a.children.every((child, index) => areAlike(child, required(b.children[index])));
}

/** Such as `Patrol`, or `(Visit (post position))`. */
export function defineHeading(name: string, slots: readonly Slot[] | undefined): string {
  if (!slots) return name;
  return `(${name} ${slots.map(({ label, type }) => `(${label} ${type})`).join(' ')})`;
}

/** A `var`'s first value as it is written, or its type if it starts missing. */
export function firstValueText({ type, initial }: Pick<Var, 'type' | 'initial'>): string {
  return initial === undefined ? type : labelOf(literalOf(initial));
}

export function printDeclaration(declaration: Declaration): string {
  const { name } = declaration;
  if (declaration.kind === 'define')
    return `(define ${defineHeading(name, declaration.slots)} ${printNode(declaration.body)})`;
  if (declaration.kind === 'var') return `(var ${name} ${firstValueText(declaration)})`;
  return `(param ${name} ${declaration.value} ${declaration.least} ${declaration.greatest})`;
}

function printModel({ category, id, description, ports }: NodeModel): string {
  const texts = (fields: Record<string, string | undefined>): string[] =>
    Object.entries(fields).flatMap(([key, text]) => (text ? `:${key} ${quoted(text)}` : []));
  const lists = ports.map((port) => {
    const details = texts({ type: port.type, default: port.default, help: port.description });
    return `(${[port.direction, quoted(port.name), ...details].join(' ')})`;
  });
  return `(${[category, quoted(id), ...texts({ help: description }), ...lists].join(' ')})`;
}

/** The resolved text, a form to a line: it needs no other tree file. Archives and jobs store this. */
export function printProgram({ vocabulary, declarations, trees }: Program): string {
  const name = vocabulary.source ? `"${vocabulary.world}"` : vocabulary.world;
  const nodes = Array.from(vocabulary.models?.values() ?? [], printModel);
  const world = vocabulary.implicit ? [] : [`(world ${[name, ...nodes].join(' ')})`];
  return [...world, ...declarations.map(printDeclaration), ...trees.map(printNode), ''].join('\n');
}
