import { Extents } from '../../language/program/extents';
import { isMark, type Node } from '../../language/program/node';
import { identityOf } from '../../language/program/print';
import type { Program } from '../../language/program/program';
import { baseOf } from '../../language/vocabulary/variants';
import type { FunctionSpec, Vocabulary } from '../../language/vocabulary/vocabulary';
import { mix } from '../../random';
import { paired } from './maps';

/** How a subtree is written. */
export interface Shape {
  /** The same for two subtrees exactly when they are written alike. No two holes are alike. */
  readonly id: number;
  /** Its written nodes. */
  readonly size: number;
  /** Its nodes and its depth once `define`s are expanded, which is what the limits count. */
  readonly expanded: number;
  readonly depth: number;
  /** How many `off`s and `lock`s are written in it. */
  readonly marks: number;
  /** A hash of which those are, in any order, since a rewrite may copy one as it drops another. */
  readonly markHash: number;
  /** Its value may depend on how many actions the plan holds. */
  readonly rerolls: boolean;
  /** It calls a function that a declaration or the vocabulary hides, so the file cannot say it. */
  readonly hidden: boolean;
}

export class Shapes {
  private readonly known = new Map<Node | FunctionSpec, Shape>();
  private readonly byId: (Shape | undefined)[] = [];
  /** An id for each label, and for each id followed by one more child's. */
  private readonly ids = new Map<string | number, number>();
  private readonly extents = new Extents();
  private readonly vocabulary: Vocabulary;
  /** In lower case, with the names of the arguments of `define`s. */
  private readonly declared = new Set<string>();

  constructor({ vocabulary, declarations }: Pick<Program, 'vocabulary' | 'declarations'>) {
    this.vocabulary = vocabulary;
    for (const declaration of declarations) {
      this.declared.add(declaration.name.toLowerCase());
      if (declaration.kind !== 'define') continue;
      for (const { label } of declaration.slots ?? []) this.declared.add(label.toLowerCase());
      this.extents.declare(declaration);
    }
  }

  of(node: Node): Shape {
    // A leaf is known by its function, which spares the map half of all nodes.
    const key = node.kind === 'call' && node.children.length === 0 ? node.fn : node;
    return this.known.get(key) ?? this.learn(key, node);
  }

  alike(a: Node, b: Node): boolean {
    return this.of(a).id === this.of(b).id;
  }

  private learn(key: Node | FunctionSpec, node: Node): Shape {
    let id = this.idOf(this.labelOf(node));
    for (const child of node.children) id = this.idOf(paired(id, this.of(child).id));
    const shape = (this.byId[id] ??= this.measure(node, id));
    this.known.set(key, shape);
    return shape;
  }

  /** Names may hide one another, so a word alone does not say what a node is. */
  private labelOf(node: Node): string {
    if (node.kind === 'hole') return `?${this.ids.size}`;
    if (node.kind === 'reference') return `${node.name} ${node.to} ${node.type}`;
    return node.kind === 'call' && this.isUnlisted(node.fn)
      ? `${node.fn.name} hidden`
      : identityOf(node);
  }

  private isUnlisted(fn: FunctionSpec): boolean {
    // Only a user's vocabulary can have a function of its own under a built-in's name.
    return this.vocabulary.source !== undefined && this.vocabulary.find(fn.name) !== baseOf(fn);
  }

  private idOf(key: string | number): number {
    let id = this.ids.get(key);
    if (id === undefined) this.ids.set(key, (id = this.byId.push(undefined) - 1));
    return id;
  }

  private measure(node: Node, id: number): Shape {
    const own = isMark(node) ? 0 : 1;
    // A file that uses this one may give a define another body, and any argument.
    const isOpen = node.kind === 'reference' && (node.to === 'define' || node.to === 'argument');
    const rerolls =
      node.kind === 'call' ? node.fn.facts?.rerolls === true : isOpen || node.kind === 'hole';
    const hidden =
      node.kind === 'call' &&
      (this.isUnlisted(node.fn) ||
        (this.declared.size > 0 && this.declared.has(node.fn.name.toLowerCase())));
    const [marks, markHash] = isMark(node) ? [1, mix(id + 1)] : [0, 0];
    const shape = { id, size: own, expanded: own, depth: own, marks, markHash, rerolls, hidden };
    for (const child of node.children) {
      const inner = this.of(child);
      shape.size += inner.size;
      shape.expanded += inner.expanded;
      shape.depth = Math.max(shape.depth, own + inner.depth);
      shape.marks += inner.marks;
      shape.markHash = (shape.markHash + inner.markHash) | 0;
      shape.rerolls ||= inner.rerolls;
      shape.hidden ||= inner.hidden;
    }
    if (node.kind === 'reference' && node.to === 'define')
      ({ size: shape.expanded, depth: shape.depth } = this.extents.of(node));
    return shape;
  }
}
