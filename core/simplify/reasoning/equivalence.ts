import { type Node, slotIn } from '../../language/program/node';
import { UNTYPED } from '../../language/vocabulary/vocabulary';
import { childOf, is, membersOf } from '../nodes';
import { semanticsOf } from './builtins';
import type { Claim } from './claims';
import { isReachable, type NodeContext, stepContext, symbolicValueOf } from './context';

/** How many pairs of nodes one proof may compare. Past that, the two count as different. */
const EFFORT = 48;
/** How deeply nested `Do`s are opened to line their steps up. */
const STEP_LEVELS = 8;

/** An action, or the failure that is left when there is none to take. */
type Outcome = Node | undefined;

/** Whether two conditions give the same here, as far as their place can tell. */
export function sameCondition(a: Node, b: Node, context: NodeContext): boolean {
  const { reasoner, relevance } = context;
  const first = symbolicValueOf(a, context);
  const second = symbolicValueOf(b, context);
  return (
    (relevance === 'no' || reasoner.knowledge.agree(first.yes, second.yes)) &&
    (relevance === 'yes' || reasoner.knowledge.agree(first.no, second.no))
  );
}

/** Whether two numbers, positions or the like are the same here, or missing together. */
export function sameValue(a: Node, b: Node, context: NodeContext): boolean {
  const first = symbolicValueOf(a, context);
  const second = symbolicValueOf(b, context);
  return (
    first.key === second.key && context.reasoner.knowledge.agree(first.present, second.present)
  );
}

export function alwaysFails(action: Node, context: NodeContext): boolean {
  return !context.reasoner.knowledge.allows(symbolicValueOf(action, context).present);
}

export function neverFails(action: Node, context: NodeContext): boolean {
  return context.reasoner.knowledge.proves(symbolicValueOf(action, context).present);
}

/** Whether two actions plan the same here, and fail together wherever that shows. */
export function sameAction(a: Node, b: Node, context: NodeContext): boolean {
  return new Proof().same(a, b, context);
}

/** A proof by cases: it follows each way that the larger action can go, and compares what is left. */
class Proof {
  private effort = EFFORT;

  same(first: Outcome, second: Outcome, context: NodeContext): boolean {
    const { evaluator, shapes } = context.reasoner;
    const a = first && evaluator.resolve(first);
    const b = second && evaluator.resolve(second);
    if (a === b || (a && b && shapes.alike(a, b))) return true;
    if (this.effort-- <= 0) return false;

    const weightOfA = a && decides(a) ? shapes.of(a).size : 0;
    const weightOfB = b && decides(b) ? shapes.of(b).size : 0;
    if (b && weightOfB > weightOfA) return this.byCases(b, a, context);
    if (a && weightOfA > 0) return this.byCases(a, b, context);
    if (a && b && is(a, 'Do') && is(b, 'Do')) return this.sameSteps(a, b, context);
    if (a && b && sameCall(a, b, context)) return true;
    return isIdle(a, context) && isIdle(b, context);
  }

  private byCases(node: Node, other: Outcome, context: NodeContext): boolean {
    if (semanticsOf(node).flow === 'test') {
      const { yes, no, present } = symbolicValueOf(childOf(node, 0), context);
      return (
        this.sameGiven(yes, node.children[1], other, context) &&
        this.sameGiven(no, node.children[2], other, context) &&
        this.sameGiven(-present, undefined, other, context)
      );
    }
    const { knowledge } = context.reasoner;
    const mark = knowledge.mark();
    const isSame = this.byOptions(node, other, context);
    knowledge.forgetSince(mark);
    return isSame;
  }

  /** It leaves assumed that the options which it has passed failed. */
  private byOptions(select: Node, other: Outcome, context: NodeContext): boolean {
    for (const option of select.children) {
      const { present } = symbolicValueOf(option, context);
      if (this.effort-- <= 0 || !this.sameGiven(present, option, other, context)) return false;
      context.reasoner.knowledge.assume(-present);
    }
    return this.sameGiven(-symbolicValueOf(select, context).present, undefined, other, context);
  }

  private sameGiven(claim: Claim, a: Outcome, b: Outcome, context: NodeContext): boolean {
    const { knowledge } = context.reasoner;
    const mark = knowledge.mark();
    knowledge.assume(claim);
    const isSame = !isReachable(context) || this.same(a, b, context);
    knowledge.forgetSince(mark);
    return isSame;
  }

  private sameSteps(a: Node, b: Node, context: NodeContext): boolean {
    const [first, second] = [membersOf(a, 'Do', STEP_LEVELS), membersOf(b, 'Do', STEP_LEVELS)];
    return (
      first.length === second.length &&
      first.every((step, index) => this.same(step, second[index], stepContext(context, index)))
    );
  }
}

function isIdle(outcome: Outcome, context: NodeContext): boolean {
  return (
    !outcome ||
    (context.relevance === 'plan' && is(outcome, 'Wait')) ||
    alwaysFails(outcome, context)
  );
}

function decides(node: Node): boolean {
  const { flow } = semanticsOf(node);
  return flow === 'test' || flow === 'options';
}

function sameCall(a: Node, b: Node, context: NodeContext): boolean {
  if (a.kind !== 'call' || b.kind !== 'call' || a.fn !== b.fn) return false;
  return a.children.every((child, index) => {
    const other = childOf(b, index);
    // Two vars may hold the same and still be two, and an untyped one means what its slot makes of it.
    if (slotIn(a, index)?.written === 'var' || child.type === UNTYPED || child.type !== other.type)
      return context.reasoner.shapes.alike(child, other);
    return child.type === 'condition'
      ? sameCondition(child, other, { ...context, relevance: 'all' })
      : sameValue(child, other, context);
  });
}
