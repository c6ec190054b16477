import { getOrInsert } from '../../collections';
import { required } from '../../errors';
import type { Site } from '../../language/edits/outline';
import { namesIn, type Node, numberLiteral } from '../../language/program/node';
import { alwaysPresentVars } from '../../simplify/reasoning/vars';
import type { ExportedTree } from '../exported-tree';
import { isSure } from '../functions';

/** A site, with arguments and `param`s written out. The one child of a `define`'s name is its body. */
export interface Item {
  readonly site: Site;
  readonly node: Node;
  readonly marks: readonly Node[];
  readonly note: string | undefined;
  readonly children: readonly Item[];
}

export const isDefine = (node: Node): node is Node & { kind: 'reference' } =>
  node.kind === 'reference' && node.to === 'define';

export const childOf = ({ children }: Item, index: number): Item => required(children.at(index));

/** What a value is, under any names of `define`s. */
export function valueOf(item: Item): Item {
  return isDefine(item.node) ? valueOf(childOf(item, 0)) : item;
}

/** A test of whether an item, or any within it, is so. It remembers its answers, since items are shared. */
export function anyWithin(isSo: (node: Node) => boolean): (item: Item) => boolean {
  const known = new WeakMap<Item, boolean>();
  const test = (item: Item): boolean =>
    getOrInsert(known, item, () => isSo(item.node) || item.children.some(test));
  return test;
}

/** The keys that a node names itself, and not through its children. */
export function keysAt(node: Node): string[] {
  return isDefine(node) ? [] : namesIn({ ...node, children: [] });
}

export class Items {
  private readonly bodies = new Map<string, Item>();
  private readonly sureties = new Map<Item, boolean>();
  private readonly params: ReadonlyMap<string, number>;
  private readonly present: { has(name: string): boolean };

  constructor(private readonly tree: ExportedTree) {
    this.params = new Map(
      tree.declarations.flatMap((each) => (each.kind === 'param' ? [[each.name, each.value]] : [])),
    );
    this.present = alwaysPresentVars(tree.document);
  }

  of(site: Site, given?: ReadonlyMap<string, Item>): Item {
    const { node, marks } = site;
    const children = site.children.map((child) => this.of(child, given));
    const item = { site, node, marks, note: this.tree.noteOn(site), children };
    if (node.kind !== 'reference' || node.to === 'var') return item;
    if (node.to === 'param')
      return { ...item, node: numberLiteral(required(this.params.get(node.name))) };
    if (node.to === 'argument') {
      const argument = required(given?.get(node.name));
      return { ...argument, marks: [...marks, ...argument.marks] };
    }
    if (!node.slots) return { ...item, children: [this.bodyOf(node.name)] };
    const labelled = node.slots.map(
      ({ label }, index) => [label, required(children[index])] as const,
    );
    return { ...item, children: [this.of(this.tree.bodyOf(node.name), new Map(labelled))] };
  }

  bodyOf(define: string): Item {
    return getOrInsert(this.bodies, define, () => this.of(this.tree.bodyOf(define)));
  }

  /** Whether any item so far has used a `define`. */
  has(define: string): boolean {
    return this.bodies.has(define);
  }

  /** Whether it always has a value or, as an action, always plans. */
  isSure(item: Item): boolean {
    return getOrInsert(this.sureties, item, ({ node, marks, children }) => {
      if (marks.some(({ kind }) => kind === 'off')) return false;
      const inner = children.map((child) => this.isSure(child));
      if (node.kind === 'call') return isSure(node.fn, inner);
      return node.kind === 'reference' && node.to === 'var'
        ? this.present.has(node.name)
        : !inner.includes(false);
    });
  }
}
