import type { Node } from '../../language/node';
import { childOf, is, membersOf } from '../nodes';
import type { Claim } from './claims';
import { isReachable, meaningOf, type Scene, stepScene } from './scene';

/** How many pairs of nodes one proof may compare. Past that, the two count as different. */
const EFFORT = 48;
/** How deeply nested `Do`s are opened to line their steps up. */
const STEP_LEVELS = 8;

/** An action, or the failure that is left when there is none to take. */
type Outcome = Node | undefined;

/** Whether two conditions give the same here, as far as their place can tell. */
export function sameCondition(a: Node, b: Node, scene: Scene): boolean {
  const { reasoner, stake } = scene;
  const first = meaningOf(a, scene);
  const second = meaningOf(b, scene);
  return (
    (stake === 'no' || reasoner.knowledge.agree(first.yes, second.yes)) &&
    (stake === 'yes' || reasoner.knowledge.agree(first.no, second.no))
  );
}

/** Whether two numbers, positions or the like are the same here, or missing together. */
export function sameValue(a: Node, b: Node, scene: Scene): boolean {
  const first = meaningOf(a, scene);
  const second = meaningOf(b, scene);
  return first.key === second.key && scene.reasoner.knowledge.agree(first.present, second.present);
}

export function alwaysFails(action: Node, scene: Scene): boolean {
  return !scene.reasoner.knowledge.allows(meaningOf(action, scene).present);
}

export function neverFails(action: Node, scene: Scene): boolean {
  return scene.reasoner.knowledge.proves(meaningOf(action, scene).present);
}

/** Whether two actions plan the same here, and fail together wherever that shows. */
export function sameAction(a: Node, b: Node, scene: Scene): boolean {
  return new Proof().same(a, b, scene);
}

/** A proof by cases: it follows each way that the larger action can go, and compares what is left. */
class Proof {
  private effort = EFFORT;

  same(first: Outcome, second: Outcome, scene: Scene): boolean {
    const { meanings, shapes } = scene.reasoner;
    const a = first && meanings.resolve(first);
    const b = second && meanings.resolve(second);
    if (a === b || (a && b && shapes.alike(a, b))) return true;
    if (this.effort-- <= 0) return false;

    const weightOfA = a && decides(a) ? shapes.of(a).size : 0;
    const weightOfB = b && decides(b) ? shapes.of(b).size : 0;
    if (b && weightOfB > weightOfA) return this.byCases(b, a, scene);
    if (a && weightOfA > 0) return this.byCases(a, b, scene);
    if (a && b && is(a, 'Do') && is(b, 'Do')) return this.sameSteps(a, b, scene);
    if (a && b && sameCall(a, b, scene)) return true;
    return isIdle(a, scene) && isIdle(b, scene);
  }

  private byCases(node: Node, other: Outcome, scene: Scene): boolean {
    if (!is(node, 'Select')) {
      const { yes, no, present } = meaningOf(childOf(node, 0), scene);
      return (
        this.sameGiven(yes, node.children[1], other, scene) &&
        this.sameGiven(no, node.children[2], other, scene) &&
        this.sameGiven(-present, undefined, other, scene)
      );
    }
    const { knowledge } = scene.reasoner;
    const mark = knowledge.mark();
    const isSame = this.byOptions(node, other, scene);
    knowledge.forgetSince(mark);
    return isSame;
  }

  /** It leaves assumed that the options which it has passed failed. */
  private byOptions(select: Node, other: Outcome, scene: Scene): boolean {
    for (const option of select.children) {
      const { present } = meaningOf(option, scene);
      if (this.effort-- <= 0 || !this.sameGiven(present, option, other, scene)) return false;
      scene.reasoner.knowledge.assume(-present);
    }
    return this.sameGiven(-meaningOf(select, scene).present, undefined, other, scene);
  }

  private sameGiven(claim: Claim, a: Outcome, b: Outcome, scene: Scene): boolean {
    const { knowledge } = scene.reasoner;
    const mark = knowledge.mark();
    knowledge.assume(claim);
    const isSame = !isReachable(scene) || this.same(a, b, scene);
    knowledge.forgetSince(mark);
    return isSame;
  }

  private sameSteps(a: Node, b: Node, scene: Scene): boolean {
    const [first, second] = [membersOf(a, 'Do', STEP_LEVELS), membersOf(b, 'Do', STEP_LEVELS)];
    return (
      first.length === second.length &&
      first.every((step, index) => this.same(step, second[index], stepScene(scene, index)))
    );
  }
}

function isIdle(outcome: Outcome, scene: Scene): boolean {
  return !outcome || (scene.stake === 'plan' && is(outcome, 'Wait')) || alwaysFails(outcome, scene);
}

function decides(node: Node): boolean {
  return is(node, 'IfElse') || is(node, 'When') || is(node, 'Select');
}

function sameCall(a: Node, b: Node, scene: Scene): boolean {
  if (a.kind !== 'call' || b.kind !== 'call' || a.fn !== b.fn) return false;
  return a.children.every((child, index) =>
    child.type === 'condition'
      ? sameCondition(child, childOf(b, index), { ...scene, stake: 'all' })
      : sameValue(child, childOf(b, index), scene),
  );
}
