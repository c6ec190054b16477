import { required } from '../../errors';
import { call, type Node, unshared } from '../../language/program/node';
import type { Program } from '../../language/program/program';
import type { Builtin } from '../../language/vocabulary/builtins';
import type { Vocabulary } from '../../language/vocabulary/vocabulary';
import { childOf, is, isThesisTree, negation } from '../nodes';
import { ALWAYS, type Claim, Claims } from './claims';
import { Knowledge, type Mark } from './knowledge';
import { Shapes } from './shapes';
import { SymbolicEvaluator } from './symbolic-evaluator';
import type { SymbolicValue } from './symbolic-values';

/** Which of a node's results its place can tell apart. */
export type Relevance =
  | 'all'
  /** An action whose failure becomes a Wait, so that the two are the same. */
  | 'plan'
  /** A condition of which it matters only whether it is true, or only whether it is false. */
  | 'yes'
  | 'no';

/** What every reasoner about a vocabulary starts from. It costs more than a small tree does. */
interface SharedFacts {
  readonly evaluator: SymbolicEvaluator;
  readonly named: ReadonlyMap<Claim, Node>;
}

const sharedFacts = new WeakMap<Vocabulary, SharedFacts>();

function sharedFactsOf(vocabulary: Vocabulary): SharedFacts {
  const known = sharedFacts.get(vocabulary);
  if (known) return known;
  const evaluator = new SymbolicEvaluator(
    { vocabulary, declarations: [] },
    new Claims(),
    new Shapes([]),
  );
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
  private readonly named: ReadonlyMap<Claim, Node>;
  /** The simplifier knows nodes by identity, so no other reasoner's may stand in its trees. */
  private readonly given = new Map<Node, Node>();

  constructor(
    program: Pick<Program, 'vocabulary' | 'declarations'>,
    readonly shapes = new Shapes(program.declarations),
  ) {
    const { evaluator, named } = sharedFactsOf(program.vocabulary);
    this.claims = new Claims(evaluator.claims);
    this.knowledge = new Knowledge(this.claims);
    this.evaluator = new SymbolicEvaluator(program, this.claims, shapes, evaluator);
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
  /** The greatest depth that a subtree here may have. */
  readonly room: number;
  /** The tree is of thesis functions, and must stay so. */
  readonly thesis: boolean;
}

export function contextAt(
  root: Node,
  reasoner: Reasoner,
  relevance: Relevance,
  room: number,
): NodeContext {
  return { reasoner, epoch: 0, relevance, room, thesis: isThesisTree(root) };
}

export function symbolicValueOf(node: Node, { reasoner, epoch }: NodeContext): SymbolicValue {
  return reasoner.evaluator.of(node, epoch);
}

/** The context of a `Do`'s step. Every step but the first may find a longer plan. */
export function stepContext(context: NodeContext, index: number): NodeContext {
  const { reasoner, epoch, room, thesis } = context;
  return { reasoner, epoch: epoch + Math.sign(index), relevance: 'plan', room, thesis };
}

/** The context of any child. It is written out, as V8 gives a spread object a shape of its own. */
function contextBelow(node: Node, index: number, context: NodeContext): NodeContext {
  const { reasoner, epoch, room, thesis } = context;
  const inner = {
    reasoner,
    epoch,
    relevance: relevanceOf(node, index, context),
    room: room - 1,
    thesis,
  };
  return is(node, 'Do') ? stepContext(inner, index) : inner;
}

/** The claim that an operand leaves the result of its `And` or `Or` open, as far as `side` goes. */
export function leavesOpen(junction: Builtin, operand: SymbolicValue, side: 'yes' | 'no'): Claim {
  const isDecisive = (junction === 'Or') === (side === 'yes');
  return isDecisive ? -operand[side] : operand[side];
}

const OPPOSITE: Readonly<Record<Relevance, Relevance>> = {
  all: 'all',
  plan: 'plan',
  yes: 'no',
  no: 'yes',
};

function relevanceOf(node: Node, index: number, { relevance }: NodeContext): Relevance {
  if (is(node, 'Not')) return OPPOSITE[relevance];
  if (is(node, 'And') || is(node, 'Or')) return relevance;
  if (is(node, 'Select')) return index === node.children.length - 1 ? relevance : 'all';
  if (is(node, 'When')) return index === 0 ? 'yes' : relevance;
  if (!is(node, 'IfElse')) return 'all';
  if (index > 0) return relevance;
  if (relevance === 'plan' && is(childOf(node, 2), 'Wait')) return 'yes';
  return relevance === 'plan' && is(childOf(node, 1), 'Wait') ? 'no' : 'all';
}

/** What must have been so of `child` for the later children of a list to matter. */
function passedBy(node: Node, child: Node, context: NodeContext): Claim {
  if (is(node, 'Select')) return -symbolicValueOf(child, context).present;
  const { relevance } = context;
  const side = relevance === 'yes' || relevance === 'no' ? relevance : undefined;
  if (is(node, 'And')) return leavesOpen('And', symbolicValueOf(child, context), side ?? 'no');
  return is(node, 'Or') ? leavesOpen('Or', symbolicValueOf(child, context), side ?? 'yes') : ALWAYS;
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
  if (index > 0 && (is(node, 'IfElse') || is(node, 'When'))) {
    const { yes, no } = symbolicValueOf(required(earlier[0]), context);
    knowledge.forgetSince(outside);
    knowledge.assume(index === 1 ? yes : no);
  } else if (index > 0) {
    knowledge.assume(passedBy(node, required(earlier[index - 1]), context));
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
