import { getOrInsert } from '../../collections';
import { required } from '../../errors';
import { type Node, sizeOf } from '../../language/program/node';
import { areAlike } from '../../language/syntax/print';
import type { TypeName } from '../../language/vocabulary/vocabulary';
import type { Random } from '../../random';
import { type Candidate, heritageOf, MOVE_NAMES, type MoveName, type Team } from '../individual';
import { graft, locksIn, type Point } from '../points';
import type { Problem } from '../search';
import { donatedSubtrees, type TreeBuilders } from '../seeded-candidates';
import { openPoints, teamOf, withTree } from '../teams';
import { type MoveContext, MOVES } from './moves';
import { type DefaultValues, valuesOf } from './settings';
import { smallTree } from './small-trees';

const MOVE_TRIES = 12;
const MOST_FIRST_WRAPS = 3;
/** What works for one member mostly works for all, so members with equal trees tend to change together. */
const TOGETHER_SHARE = 0.7;

/** An individual or a seed that subtrees can be taken from. */
export interface Donor extends Pick<Candidate, 'trees' | 'ancestry'> {
  /** In the generation before, if it is there. */
  readonly slot?: number;
}

/**
 * Makes children by small, typed changes. It compares trees as written, never by identity, since a run
 * that was resumed from the archive shares no nodes.
 */
export class Breeder implements TreeBuilders {
  private readonly values: DefaultValues;
  private readonly weights: readonly number[];
  private readonly donations = new Map<Node, Node[]>();

  constructor(
    private readonly problem: Problem,
    private readonly pickDonor: (random: Random) => Donor | undefined,
  ) {
    this.values = valuesOf(problem.settings.search);
    this.weights = MOVE_NAMES.map((name) => this.values[name]);
  }

  subtree(type: TypeName, random: Random): Node {
    return smallTree(this.problem.primitives, random, type);
  }

  /** One act, under a few decisions. Its members start alike. */
  randomTeam(random: Random): Team {
    const { primitives, settings } = this.problem;
    const context: MoveContext = { primitives, random, donation: () => undefined };
    let tree = this.subtree('action', random);
    for (let wraps = random.below(MOST_FIRST_WRAPS + 1); wraps > 0; wraps--) {
      if (MOVES.wrap.suits(tree, primitives)) tree = MOVES.wrap.apply(tree, context) ?? tree;
    }
    return teamOf(settings, () => tree);
  }

  mutated(candidate: Candidate, random: Random): Team | undefined {
    return this.childOf(candidate, random)?.trees;
  }

  /** It keeps the `parents` that it was given, adds its donors, and is named for its first move. */
  childOf(parent: Candidate, random: Random): Candidate | undefined {
    let child = this.moved(parent, random);
    while (child && random.chance(this.values.secondMove)) {
      child = { ...(this.moved(child, random) ?? child), operator: child.operator };
    }
    return child;
  }

  private moved(parent: Candidate, random: Random): Candidate | undefined {
    for (let tries = 0; tries < MOVE_TRIES; tries++) {
      const name = MOVE_NAMES[random.weighted(this.weights)];
      const child = name && this.tryMove(name, parent, random);
      if (child) return child;
    }
    return undefined;
  }

  private tryMove(operator: MoveName, parent: Candidate, random: Random): Candidate | undefined {
    const { primitives, settings } = this.problem;
    const move = MOVES[operator];
    const member = random.below(parent.trees.length);
    const points = this.pointsIn(parent, member).filter(({ node }) => move.suits(node, primitives));
    if (points.length === 0) return undefined;

    const weights = points.map(({ node }) => (move.favoursTrunk ? Math.sqrt(sizeOf(node)) : 1));
    const point = required(points[random.weighted(weights)]);
    const donors: Donor[] = [];
    const donation = (suits: (node: Node) => boolean): Node | undefined => {
      const donor = this.pickDonor(random);
      const donations = donor ? this.donatedSubtrees(random.pick(donor.trees)).filter(suits) : [];
      if (!donor || donations.length === 0) return undefined;
      donors.push(donor);
      return random.pick(donations);
    };
    const subtree = move.apply(point.node, { primitives, random, donation });
    if (!subtree || !keepsLocks(point.node, subtree)) return undefined;

    if (areAlike(point.node, subtree)) return undefined;
    const [old, tree] = [required(parent.trees[member]), graft(point, subtree)];
    const trees = random.chance(TOGETHER_SHARE)
      ? parent.trees.map((each) => (areAlike(each, old) ? tree : each))
      : withTree(settings, parent.trees, member, tree);
    const parents = new Set([...parent.parents, ...donors.flatMap(({ slot }) => slot ?? [])]);
    const { seed, ancestry } = heritageOf(parent, ...donors);
    return { seed, ancestry, trees, operator, parents: [...parents] };
  }

  private pointsIn(candidate: Candidate, member: number): Point[] {
    const { inner, leaves, held } = openPoints(this.problem, candidate, member);
    return inner.concat(leaves, held);
  }

  private donatedSubtrees(tree: Node): Node[] {
    return getOrInsert(this.donations, tree, donatedSubtrees);
  }
}

function keepsLocks(before: Node, after: Node): boolean {
  const kept = locksIn(after);
  return [...locksIn(before).keys()].every((lock) => kept.has(lock));
}
