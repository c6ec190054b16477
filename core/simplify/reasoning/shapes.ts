import { required } from '../../errors';
import { isMark, type Node } from '../../language/program/node';
import { labelOf } from '../../language/program/print';
import type { Declaration } from '../../language/program/program';
import type { FunctionSpec } from '../../language/vocabulary/vocabulary';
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
  /** Its value may depend on how many actions the plan holds. */
  readonly rerolls: boolean;
  /** It calls a function that a declaration hides, so the file cannot say it. */
  readonly hidden: boolean;
}

export class Shapes {
  private readonly known = new Map<Node | FunctionSpec, Shape>();
  private readonly byId: (Shape | undefined)[] = [];
  /** An id for each label, and for each id followed by one more child's. */
  private readonly ids = new Map<string | number, number>();
  private readonly defines = new Map<string, Shape>();
  private readonly declared: ReadonlySet<string>;

  constructor(declarations: readonly Declaration[]) {
    this.declared = new Set(declarations.map(({ name }) => name.toLowerCase()));
    for (const declaration of declarations) {
      if (declaration.kind !== 'define') continue;
      this.defines.set(declaration.name, this.of(declaration.body));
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
    const label = node.kind === 'hole' ? `?${this.ids.size}` : labelOf(node);
    // A declaration may hide a function of the same name.
    let id = this.idOf(node.kind === 'reference' ? `${label}:` : label);
    for (const child of node.children) id = this.idOf(paired(id, this.of(child).id));
    const shape = (this.byId[id] ??= this.measure(node, id));
    this.known.set(key, shape);
    return shape;
  }

  private idOf(key: string | number): number {
    let id = this.ids.get(key);
    if (id === undefined) this.ids.set(key, (id = this.byId.push(undefined) - 1));
    return id;
  }

  private measure(node: Node, id: number): Shape {
    if (node.kind === 'reference' && node.to === 'define') {
      const { expanded, depth } = required(this.defines.get(node.name));
      // A file that uses this one may give the name another body.
      return { id, size: 1, expanded, depth, marks: 0, rerolls: true, hidden: false };
    }
    const own = isMark(node) ? 0 : 1;
    const rerolls = node.kind === 'call' ? node.fn.facts?.rerolls === true : node.kind === 'hole';
    const hidden =
      node.kind === 'call' &&
      this.declared.size > 0 &&
      this.declared.has(node.fn.name.toLowerCase());
    const shape = { id, size: own, expanded: own, depth: own, marks: 1 - own, rerolls, hidden };
    for (const child of node.children) {
      const inner = this.of(child);
      shape.size += inner.size;
      shape.expanded += inner.expanded;
      shape.depth = Math.max(shape.depth, own + inner.depth);
      shape.marks += inner.marks;
      shape.rerolls ||= inner.rerolls;
      shape.hidden ||= inner.hidden;
    }
    return shape;
  }
}
