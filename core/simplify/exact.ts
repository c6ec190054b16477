import { type Node, withChildren } from '../language/node';
import type { Program } from '../language/program';
import { isReachable, mapChildren, type Scene } from './reasoning/scene';
import { Shapes } from './reasoning/shapes';
import {
  mapRoots,
  type Remark,
  type Rewrite,
  type RewriteOptions,
  type Rewriting,
} from './rewriting';
import { rulesFor } from './rules/rules';

/**
 * A program that plays the same episodes in every scenario, with no more nodes. Each rewrite takes
 * a node away, so this ends, and it ends on a pass that finds nothing, so a second call does nothing.
 */
export function simplifyProgram(original: Program, options: RewriteOptions = {}): Rewriting {
  const rewrites: Rewrite[] = [];
  let shapes = new Shapes(original.declarations);
  for (let program = original; ;) {
    const found = rewrites.length;
    const pass = new Pass(rewrites);
    const next = mapRoots(program, options, (root, scene) => pass.root(root, scene), shapes);
    if (rewrites.length === found)
      return { program, rewrites, remarks: [...pass.remarks.values()] };
    // A shape depends on the declarations and on nothing else that a pass can change.
    if (next.declarations.some((each, at) => each !== program.declarations[at]))
      shapes = new Shapes(next.declarations);
    program = next;
  }
}

class Pass {
  readonly remarks = new Map<Node, Remark>();
  /** What a rewrite moves is not visited again until the next pass, which keeps a pass linear. */
  private readonly finished = new Set<Node>();

  constructor(private readonly rewrites: Rewrite[]) {}

  root(root: Node, scene: Scene): Node {
    this.finished.clear();
    return this.visit(root, scene, false);
  }

  private visit(start: Node, scene: Scene, isMoved: boolean): Node {
    // A test that grows by an operand at each level of a chain is better seen once, when complete.
    const canWait = isMoved && (start.type !== 'action' || this.finished.has(start));
    if (canWait || !isOpen(start) || !isReachable(scene)) return start;
    let node = start;
    for (let round = 0; isOpen(node); round++) {
      for (let next; (next = this.rewrite(node, scene, true));) node = next;
      if (!isOpen(node)) break;
      const moved = isMoved || round > 0;
      const children = mapChildren(node, scene, (child, inner) => this.visit(child, inner, moved));
      node = withChildren(node, children);
      const next = this.rewrite(node, scene, false);
      if (!next) break;
      node = next;
    }
    this.finished.add(node);
    return node;
  }

  private rewrite(before: Node, scene: Scene, earlyOnly: boolean): Node | undefined {
    if (before.kind !== 'call') return undefined;
    const { shapes } = scene.reasoner;
    for (const rule of rulesFor(before.fn)) {
      if (earlyOnly && !rule.early) continue;
      const after = rule.rewrite(before, scene);
      if (!after) continue;
      const [old, fresh] = [shapes.of(before), shapes.of(after)];
      if (fresh.size >= old.size || fresh.expanded > old.expanded) continue;
      if (fresh.hidden || fresh.depth > Math.max(old.depth, scene.room)) continue;
      if (fresh.marks === old.marks) {
        this.rewrites.push({ rule: rule.name, reason: rule.reason, before, after });
        return after;
      }
      if (!earlyOnly && !this.remarks.has(before)) {
        const reason = `${rule.reason} It stays, because part of it is locked or switched off.`;
        this.remarks.set(before, { node: before, reason });
      }
    }
    return undefined;
  }
}

/** No rule applies to a leaf, and what is locked or off is left alone. */
function isOpen(node: Node): boolean {
  return node.kind === 'call' && node.children.length > 0;
}
