import { sum } from '../analysis/moments';
import { isMark, type Node, sizeOf, withChildren } from '../language/program/node';
import { type Program, writtenRoots } from '../language/program/program';
import { isBehaviourType } from '../language/vocabulary/vocabulary';
import { type OnProgress, reportingPart } from '../steps';
import {
  contextAt,
  enterChild,
  isReachable,
  type NodeContext,
  Reasoner,
} from './reasoning/context';
import { alwaysPresentVars } from './reasoning/vars';
import {
  mapRoots,
  type Remark,
  type Rewrite,
  type RewriteOptions,
  type Rewriting,
} from './rewriting';
import { type RuleLists, rulesFor } from './rules/rules';

/**
 * A program that plays the same episodes in every scenario, with no more nodes. Each rewrite takes
 * a node away, so this ends, and it ends on a pass that finds nothing, so a second call does nothing.
 */
export function simplifyProgram(original: Program, options: RewriteOptions = {}): Rewriting {
  const rewrites: Rewrite[] = [];
  let reasoner = new Reasoner(original);
  let settled = new Settled(reasoner);
  for (let program = original, isFresh = true, passes = 0; ; passes++) {
    const found = rewrites.length;
    const onVisit = options.onProgress && visitCounter(program, passes, options.onProgress);
    const pass = new Pass(rewrites, settled, options.allows, onVisit);
    const next = mapRoots(program, options, (root, context) => pass.root(root, context), reasoner);
    const { wasNearLimit } = reasoner.knowledge;
    if (rewrites.length === found && (isFresh || !wasNearLimit))
      return { program, rewrites, remarks: [...pass.remarks.values()] };
    // The next pass goes on from what this one worked out, unless a second call might disagree.
    const isRedefined = next.declarations.some((each, at) => each !== program.declarations[at]);
    const knowsMore = alwaysPresentVars(next).size > reasoner.evaluator.presentVars.size;
    isFresh = isRedefined || knowsMore || wasNearLimit;
    if (isFresh) {
      reasoner = new Reasoner(next, isRedefined ? undefined : reasoner.shapes);
      settled = new Settled(reasoner);
    }
    program = next;
  }
}

const VISITS_BETWEEN_REPORTS = 1000;
/** Nothing tells how many passes there will be, but each takes about this much of the time that is left. */
const SHARE_OF_PASS = 0.6;

function visitCounter(program: Program, earlierPasses: number, whole: OnProgress): () => void {
  const after = (passes: number): number => 1 - (1 - SHARE_OF_PASS) ** passes;
  const report = reportingPart(after(earlierPasses), after(earlierPasses + 1), whole);
  const nodes = sum(writtenRoots(program).map(sizeOf));
  let visits = 0;
  return () => {
    if (++visits % VISITS_BETWEEN_REPORTS === 0) report(Math.min(1, visits / nodes));
  };
}

class Pass {
  readonly remarks = new Map<Node, Remark>();
  /** What a rewrite moves is not visited again until the next pass, which keeps a pass linear. */
  private readonly finished = new Set<Node>();

  constructor(
    private readonly rewrites: Rewrite[],
    private readonly settled: Settled,
    private readonly allows?: RewriteOptions['allows'],
    private readonly onVisit?: () => void,
  ) {}

  root(root: Node, context: NodeContext): Node {
    this.finished.clear();
    return this.visit(root, context, false);
  }

  private visit(start: Node, context: NodeContext, isMoved: boolean): Node {
    if (!isMoved) this.onVisit?.();
    // A test that grows by an operand at each level of a chain is better seen once, when complete.
    const canWait = isMoved && (!isBehaviourType(start.type) || this.finished.has(start));
    if (canWait || !isOpen(start) || !isReachable(context)) return start;
    if (this.settled.has(start, context)) return this.finishAll(start);
    const { claims, knowledge, shapes } = context.reasoner;
    let node = start;
    for (let round = 0; isOpen(node); round++) {
      const { facts } = claims;
      for (let next; (next = this.rewrite(node, context, 'early'));) node = next;
      if (!isOpen(node)) break;
      const outside = knowledge.mark();
      const children: Node[] = [];
      for (const child of node.children) {
        const inner = enterChild(node, children, context, outside);
        children.push(this.visit(child, inner, isMoved || round > 0));
      }
      knowledge.forgetSince(outside);
      const tried = node;
      node = withChildren(node, children);
      // The early rules would find what they did before, but they have yet to remark on marks.
      const isAsTried = node === tried && facts === claims.facts && shapes.of(node).marks === 0;
      const next = this.rewrite(node, context, isAsTried ? 'late' : 'all');
      if (!next) break;
      node = next;
    }
    if (node === start && !isMoved) this.settled.add(node, context);
    if (isBehaviourType(node.type)) this.finished.add(node);
    return node;
  }

  private finishAll(node: Node): Node {
    if (!isBehaviourType(node.type) || !isOpen(node)) return node;
    this.finished.add(node);
    for (const child of node.children) this.finishAll(child);
    return node;
  }

  private rewrite(before: Node, context: NodeContext, turn: keyof RuleLists): Node | undefined {
    if (before.kind !== 'call') return undefined;
    const { shapes } = context.reasoner;
    const { early, late, all } = rulesFor(before.fn);
    for (const rule of turn === 'early' ? early : turn === 'late' ? late : all) {
      const after = rule.rewrite(before, context);
      if (!after || after === before) continue;
      const old = shapes.of(before);
      const fresh = shapes.of(after);
      if (fresh.size >= old.size || fresh.expanded > old.expanded) continue;
      if (fresh.hidden || fresh.depth > Math.max(old.depth, context.room)) continue;
      if (!this.canReplace(before, after, context) || this.allows?.(before, after) === false)
        continue;
      if (fresh.marks === old.marks && fresh.markHash === old.markHash) {
        const { name, reason, merges } = rule;
        this.rewrites.push({ rule: name, reason, merges, before, after });
        return after;
      }
      if (turn !== 'early' && !this.remarks.has(before)) {
        const reason = `${rule.reason} It stays, because part of it is locked or switched off.`;
        this.remarks.set(before, { node: before, reason });
      }
    }
    return undefined;
  }

  /** Whether a node's place takes another that does the same, and cannot tell the two apart. */
  private canReplace(before: Node, after: Node, context: NodeContext): boolean {
    // An untyped var would mean something else in the place of a number or a condition.
    if (before.type !== 'task') return after.type === before.type;
    const { reasoner, placement, room } = context;
    if (!reasoner.tasks.areInterchangeable(before, after, placement)) return false;
    if (after.type === 'task') return true;
    if (placement !== 'root') return placement !== 'unknown';
    if (after.type !== 'action') return false;
    // An action tree's failure counts as a Wait, so the task stays if that would change the action.
    const trial = new Pass([], new Settled(reasoner));
    return trial.root(after, contextAt(after, reasoner, 'plan', room)) === after;
  }
}

/** No rule applies to a leaf, and what is locked or off is left alone. */
function isOpen(node: Node): boolean {
  return node.children.length > 0 && !isMark(node);
}

/** All that the rules saw of a subtree's surroundings. */
interface Occurrence {
  readonly context: NodeContext;
  readonly situation: number;
  readonly facts: number;
}

/** The subtrees in which a pass found nothing to do. A later pass skips those that stand as they did. */
export class Settled {
  /** The latest of each shape. */
  private readonly occurrences: (Occurrence | undefined)[] = [];

  constructor(private readonly reasoner: Reasoner) {}

  has(node: Node, context: NodeContext): boolean {
    const { shapes, knowledge, claims } = this.reasoner;
    const last =
      context.reasoner === this.reasoner ? this.occurrences.at(shapes.of(node).id) : undefined;
    if (last?.situation !== knowledge.situation || last.facts !== claims.facts) return false;
    const { epoch, relevance, placement, thesis, room } = last.context;
    // More room allows no more to a subtree that had enough to stand in one line.
    const isAsRoomy = context.room <= room || shapes.of(node).expanded <= room;
    return (
      isAsRoomy &&
      epoch === context.epoch &&
      relevance === context.relevance &&
      placement === context.placement &&
      thesis === context.thesis
    );
  }

  add(node: Node, context: NodeContext): void {
    const { shapes, knowledge, claims } = this.reasoner;
    const { id, marks } = shapes.of(node);
    // The last pass must come upon every mark, since its remarks are the ones that are given.
    if (context.reasoner !== this.reasoner || marks > 0) return;
    while (this.occurrences.length <= id) this.occurrences.push(undefined);
    this.occurrences[id] = { context, situation: knowledge.situation, facts: claims.facts };
  }
}
