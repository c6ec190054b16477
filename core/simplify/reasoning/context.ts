import { required } from '../../errors';
import { call, type Node, slotIn, unshared } from '../../language/program/node';
import type { Builtin } from '../../language/vocabulary/builtins';
import type { Vocabulary } from '../../language/vocabulary/vocabulary';
import { childOf, isThesisTree, negation } from '../nodes';
import { type Flow, type Relevance, semanticsOf } from './builtins';
import { ALWAYS, type Claim, Claims } from './claims';
import { Knowledge, type Mark } from './knowledge';
import { Shapes } from './shapes';
import { type Scope, SymbolicEvaluator } from './symbolic-evaluator';
import type { SymbolicValue } from './symbolic-values';
import { type Placement, placementBelow, TaskFacts } from './task-facts';

/** What every reasoner about a vocabulary starts from. It costs more than a small tree does. */
interface SharedFacts {
  readonly evaluator: SymbolicEvaluator;
  readonly named: ReadonlyMap<Claim, Node>;
}

const sharedFacts = new WeakMap<Vocabulary, SharedFacts>();

function sharedFactsOf(vocabulary: Vocabulary): SharedFacts {
  const known = sharedFacts.get(vocabulary);
  if (known) return known;
  const empty = { vocabulary, declarations: [] };
  const evaluator = new SymbolicEvaluator(empty, new Claims(), new Shapes(empty));
  const named = new Map<Claim, Node>();
  for (const fn of vocabulary.functions) {
    if (fn.type !== 'condition' || fn.slots.length > 0) continue;
    const { yes, no } = evaluator.of(call(fn), 0);
    if (yes === -no) named.set(yes, call(fn)).set(no, negation(call(fn)));
  }
  sharedFacts.set(vocabulary, { evaluator, named });
  return { evaluator, named };
}

/** All that is worked out about the nodes of one program. */
export class Reasoner {
  readonly claims: Claims;
  readonly knowledge: Knowledge;
  readonly evaluator: SymbolicEvaluator;
  readonly tasks: TaskFacts;
  private readonly named: ReadonlyMap<Claim, Node>;
  /** The simplifier knows nodes by identity, so no other reasoner's may stand in its trees. */
  private readonly given = new Map<Node, Node>();

  constructor(
    program: Scope,
    readonly shapes = new Shapes(program),
  ) {
    const { evaluator, named } = sharedFactsOf(program.vocabulary);
    this.claims = new Claims(evaluator.claims);
    this.knowledge = new Knowledge(this.claims);
    this.evaluator = new SymbolicEvaluator(program, this.claims, shapes, evaluator);
    this.tasks = new TaskFacts(this.evaluator);
    this.named = named;
  }

  /** A condition of the vocabulary, or its negation, that is true here exactly when a claim is. */
  conditionFor(claim: Claim): Node | undefined {
    const model = this.named.get(claim) ?? this.named.get(this.knowledge.remainderOf(claim));
    if (model && !this.given.has(model)) this.given.set(model, unshared(model));
    return model && this.given.get(model);
  }
}

/** A place in a tree. The reasoner's knowledge holds what the enclosing branches have settled. */
export interface NodeContext {
  readonly reasoner: Reasoner;
  readonly epoch: number;
  readonly relevance: Relevance;
  readonly placement: Placement;
  /** The greatest depth that a subtree here may have. */
  readonly room: number;
  /** The tree is of thesis functions, and must stay so. */
  readonly thesis: boolean;
}

/** The `relevance` is `plan` for a whole tree, and `all` for the body of a `define`. */
export function contextAt(
  root: Node,
  reasoner: Reasoner,
  relevance: Relevance,
  room: number,
): NodeContext {
  const placement = relevance === 'plan' ? 'root' : 'unknown';
  return { reasoner, epoch: 0, relevance, placement, room, thesis: isThesisTree(root) };
}

export function symbolicValueOf(node: Node, { reasoner, epoch }: NodeContext): SymbolicValue {
  return reasoner.evaluator.of(node, epoch);
}

/** The context of a `Do`'s step. Every step but the first may find a longer plan. */
export function stepContext(context: NodeContext, index: number): NodeContext {
  const { reasoner, epoch, room, thesis } = context;
  return {
    reasoner,
    epoch: epoch + Math.sign(index),
    relevance: 'plan',
    placement: 'plain',
    room,
    thesis,
  };
}

/** The context of any child. It is written out, as V8 gives a spread object a shape of its own. */
function contextBelow(node: Node, index: number, context: NodeContext): NodeContext {
  if (node.type === 'task' || node.kind !== 'call') return contextApart(node, index, context);
  const { reasoner, epoch, room, thesis } = context;
  const { flow, relevance } = semanticsOf(node);
  return {
    reasoner,
    epoch: flow === 'steps' ? epoch + Math.sign(index) : epoch,
    relevance: relevance?.(context.relevance, index, node) ?? 'all',
    placement: 'plain',
    room: room - 1,
    thesis,
  };
}

/**
 * For a child of a task, or an argument of a `define`. A failure there is no Wait. And a task's
 * children learn nothing from each other, since they may run on different ticks.
 */
function contextApart(node: Node, index: number, context: NodeContext): NodeContext {
  const { reasoner, epoch, room, thesis } = context;
  const child = childOf(node, index);
  if (node.kind !== 'call') {
    // An argument may stand anywhere in its define: in any step, and at the limit of depth.
    const { depth } = reasoner.shapes.of(child);
    return { ...context, epoch: epoch + 1, relevance: 'all', placement: 'unknown', room: depth };
  }
  const slot = slotIn(node, index);
  const isTest = child.type === 'condition' && (slot?.type === 'task' || slot?.orScript);
  const placement = placementBelow(node, index, context.placement);
  return { reasoner, epoch, relevance: isTest ? 'yes' : 'all', placement, room: room - 1, thesis };
}

/** The claim that an operand leaves the result of its `And` or `Or` open, as far as `side` goes. */
export function leavesOpen(junction: Builtin, operand: SymbolicValue, side: 'yes' | 'no'): Claim {
  const isDecisive = (junction === 'Or') === (side === 'yes');
  return isDecisive ? -operand[side] : operand[side];
}

/** What must have been so of `child` for the later children of a list to matter. */
function passedBy(flow: Flow, child: Node, context: NodeContext): Claim {
  if (flow === 'options') return -symbolicValueOf(child, context).present;
  if (flow !== 'And' && flow !== 'Or') return ALWAYS;
  const { relevance } = context;
  const usual = flow === 'And' ? 'no' : 'yes';
  const side = relevance === 'yes' || relevance === 'no' ? relevance : usual;
  return leavesOpen(flow, symbolicValueOf(child, context), side);
}

/**
 * Assumes what must hold for the child after the `earlier` ones to matter, and gives its context.
 * `outside` marks what was known before the first.
 */
export function enterChild(
  node: Node,
  earlier: readonly Node[],
  context: NodeContext,
  outside: Mark,
): NodeContext {
  const { knowledge } = context.reasoner;
  const index = earlier.length;
  const { flow } = semanticsOf(node);
  if (index > 0 && flow === 'test') {
    const { yes, no } = symbolicValueOf(required(earlier[0]), context);
    knowledge.forgetSince(outside);
    knowledge.assume(index === 1 ? yes : no);
  } else if (index > 0) {
    knowledge.assume(passedBy(flow, required(earlier[index - 1]), context));
  }
  return contextBelow(node, index, context);
}

/**
 * Visits a call's children, each while what must hold for it to matter is assumed. `visit` may give
 * a child that does the same there, and the later children are then judged by that one.
 */
export function mapChildren(
  node: Node,
  context: NodeContext,
  visit: (child: Node, context: NodeContext, index: number) => Node,
): Node[] {
  const { knowledge } = context.reasoner;
  const outside = knowledge.mark();
  const children: Node[] = [];
  for (const child of node.children) {
    children.push(visit(child, enterChild(node, children, context, outside), children.length));
  }
  knowledge.forgetSince(outside);
  return children;
}

export function isReachable({ reasoner }: NodeContext): boolean {
  return reasoner.knowledge.allows(ALWAYS);
}

/** The innermost value within a node that can be missing here. */
export function missingValueIn(written: Node, context: NodeContext): Node | undefined {
  const { knowledge, evaluator } = context.reasoner;
  const canBeMissing = (node: Node): boolean =>
    !knowledge.proves(symbolicValueOf(node, context).present);
  if (!canBeMissing(written)) return undefined;
  let node = evaluator.resolve(written);
  for (let inner; (inner = node.children.find(canBeMissing));) node = evaluator.resolve(inner);
  return node;
}
