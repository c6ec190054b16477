import { required } from '../../errors';
import { call, type Node, unshared } from '../../language/node';
import type { Program } from '../../language/program';
import type { Vocabulary } from '../../language/vocabulary';
import { type Builtin, childOf, is, isThesisTree, negation } from '../nodes';
import { ALWAYS, type Claim, Claims } from './claims';
import { Knowledge, type Mark } from './knowledge';
import type { Meaning } from './meaning';
import { Meanings } from './meanings';
import { Shapes } from './shapes';

/** Which of a node's results its place can tell apart. */
export type Stake =
  | 'all'
  /** An action whose failure becomes a Wait, so that the two are the same. */
  | 'plan'
  /** A condition of which it matters only whether it is true, or only whether it is false. */
  | 'yes'
  | 'no';

/** What every reasoner about a vocabulary starts from. It costs more than a small tree does. */
interface Groundwork {
  readonly meanings: Meanings;
  readonly named: ReadonlyMap<Claim, Node>;
}

const laid = new WeakMap<Vocabulary, Groundwork>();

function groundworkOf(vocabulary: Vocabulary): Groundwork {
  const known = laid.get(vocabulary);
  if (known) return known;
  const meanings = new Meanings({ vocabulary, declarations: [] }, new Claims(), new Shapes([]));
  const named = new Map<Claim, Node>();
  for (const fn of vocabulary.functions) {
    if (fn.type !== 'condition' || fn.slots.length > 0) continue;
    const { yes, no } = meanings.of(call(fn), 0);
    if (yes === -no) named.set(yes, call(fn)).set(no, negation(call(fn)));
  }
  laid.set(vocabulary, { meanings, named });
  return { meanings, named };
}

/** All that is worked out about the nodes of one program. */
export class Reasoner {
  readonly claims: Claims;
  readonly knowledge: Knowledge;
  readonly meanings: Meanings;
  private readonly named: ReadonlyMap<Claim, Node>;
  /** The simplifier knows nodes by identity, so no other reasoner's may stand in its trees. */
  private readonly given = new Map<Node, Node>();

  constructor(
    program: Pick<Program, 'vocabulary' | 'declarations'>,
    readonly shapes = new Shapes(program.declarations),
  ) {
    const { meanings, named } = groundworkOf(program.vocabulary);
    this.claims = new Claims(meanings.claims);
    this.knowledge = new Knowledge(this.claims);
    this.meanings = new Meanings(program, this.claims, shapes, meanings);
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
export interface Scene {
  readonly reasoner: Reasoner;
  readonly epoch: number;
  readonly stake: Stake;
  /** The greatest depth that a subtree here may have. */
  readonly room: number;
  /** The tree is of thesis functions, and must stay so. */
  readonly thesis: boolean;
}

export function sceneAt(root: Node, reasoner: Reasoner, stake: Stake, room: number): Scene {
  return { reasoner, epoch: 0, stake, room, thesis: isThesisTree(root) };
}

export function meaningOf(node: Node, { reasoner, epoch }: Scene): Meaning {
  return reasoner.meanings.of(node, epoch);
}

/** The scene of a `Do`'s step. Every step but the first may find a longer plan. */
export function stepScene(scene: Scene, index: number): Scene {
  const { reasoner, epoch, room, thesis } = scene;
  return { reasoner, epoch: epoch + Math.sign(index), stake: 'plan', room, thesis };
}

/** The scene of any child. It is written out, as V8 gives a spread object a shape of its own. */
function sceneBelow(node: Node, index: number, scene: Scene): Scene {
  const { reasoner, epoch, room, thesis } = scene;
  const inner = { reasoner, epoch, stake: stakeOf(node, index, scene), room: room - 1, thesis };
  return is(node, 'Do') ? stepScene(inner, index) : inner;
}

/** The claim that an operand leaves the result of its `And` or `Or` open, as far as `side` goes. */
export function leavesOpen(junction: Builtin, operand: Meaning, side: 'yes' | 'no'): Claim {
  const isDecisive = (junction === 'Or') === (side === 'yes');
  return isDecisive ? -operand[side] : operand[side];
}

const OPPOSITE: Readonly<Record<Stake, Stake>> = { all: 'all', plan: 'plan', yes: 'no', no: 'yes' };

function stakeOf(node: Node, index: number, { stake }: Scene): Stake {
  if (is(node, 'Not')) return OPPOSITE[stake];
  if (is(node, 'And') || is(node, 'Or')) return stake;
  if (is(node, 'Select')) return index === node.children.length - 1 ? stake : 'all';
  if (is(node, 'When')) return index === 0 ? 'yes' : stake;
  if (!is(node, 'IfElse')) return 'all';
  if (index > 0) return stake;
  if (stake === 'plan' && is(childOf(node, 2), 'Wait')) return 'yes';
  return stake === 'plan' && is(childOf(node, 1), 'Wait') ? 'no' : 'all';
}

/** What must have been so of `child` for the later children of a list to matter. */
function passedBy(node: Node, child: Node, scene: Scene): Claim {
  if (is(node, 'Select')) return -meaningOf(child, scene).present;
  const { stake } = scene;
  const side = stake === 'yes' || stake === 'no' ? stake : undefined;
  if (is(node, 'And')) return leavesOpen('And', meaningOf(child, scene), side ?? 'no');
  return is(node, 'Or') ? leavesOpen('Or', meaningOf(child, scene), side ?? 'yes') : ALWAYS;
}

/**
 * Assumes what must hold for the child after the `earlier` ones to matter, and gives its scene.
 * `outside` marks what was known before the first.
 */
export function enterChild(
  node: Node,
  earlier: readonly Node[],
  scene: Scene,
  outside: Mark,
): Scene {
  const { knowledge } = scene.reasoner;
  const index = earlier.length;
  if (index > 0 && (is(node, 'IfElse') || is(node, 'When'))) {
    const { yes, no } = meaningOf(required(earlier[0]), scene);
    knowledge.forgetSince(outside);
    knowledge.assume(index === 1 ? yes : no);
  } else if (index > 0) {
    knowledge.assume(passedBy(node, required(earlier[index - 1]), scene));
  }
  return sceneBelow(node, index, scene);
}

/**
 * Visits a call's children, each while what must hold for it to matter is assumed. `visit` may give
 * a child that does the same there, and the later children are then judged by that one.
 */
export function mapChildren(
  node: Node,
  scene: Scene,
  visit: (child: Node, scene: Scene, index: number) => Node,
): Node[] {
  const { knowledge } = scene.reasoner;
  const outside = knowledge.mark();
  const children: Node[] = [];
  for (const child of node.children) {
    children.push(visit(child, enterChild(node, children, scene, outside), children.length));
  }
  knowledge.forgetSince(outside);
  return children;
}

export function isReachable({ reasoner }: Scene): boolean {
  return reasoner.knowledge.allows(ALWAYS);
}

/** The innermost value within a node that can be missing here. */
export function missingValueIn(written: Node, scene: Scene): Node | undefined {
  const { knowledge, meanings } = scene.reasoner;
  const canBeMissing = (node: Node): boolean => !knowledge.proves(meaningOf(node, scene).present);
  if (!canBeMissing(written)) return undefined;
  let node = meanings.resolve(written);
  for (let inner; (inner = node.children.find(canBeMissing));) node = meanings.resolve(inner);
  return node;
}
