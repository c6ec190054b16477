import { getOrInsert } from '../../collections';
import { required } from '../../errors';
import { type Node, sizeOf, unshared, walk } from '../../language/program/node';
import { areAlike, printNode } from '../../language/program/print';
import type { TypeName } from '../../language/vocabulary/vocabulary';
import type { Random } from '../../random';
import { canonicalForm, formOfSimplified } from '../../simplify/canonical';
import { simplifyProgram } from '../../simplify/exact';
import { censusOf } from '../census';
import { type Candidate, heritageOf, MOVE_NAMES, type MoveName, type Team } from '../individual';
import { graft, lockedSize, locksIn, type Point } from '../points';
import { withTidyNumbers } from '../scales';
import type { Problem } from '../search';
import { donatedSubtrees, type TreeBuilders } from '../seeded-candidates';
import {
  isPlayable,
  keepsTasks,
  openPoints,
  programOf,
  teamOf,
  templateOf,
  withTree,
} from '../teams';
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

  /** One action or task, under a few conditions. Its members start alike. */
  randomTeam(random: Random): Team {
    const { primitives, settings } = this.problem;
    const context: MoveContext = { primitives, random, donation: () => undefined };
    const type = primitives.rootType;
    let tree = this.subtree(type, random);
    for (let wraps = random.below(MOST_FIRST_WRAPS + 1); wraps > 0; wraps--) {
      const site = { node: tree, type, unit: undefined };
      if (MOVES.wrap.suits(site, primitives)) tree = MOVES.wrap.apply(site, context) ?? tree;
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
    const points = this.pointsIn(parent, member).filter(
      (point) => (!point.unit || move.knowsUnits) && move.suits(point, primitives),
    );
    if (points.length === 0) return undefined;

    const weights = points.map(({ node }) => (move.favoursRoot ? Math.sqrt(sizeOf(node)) : 1));
    const point = required(points[random.weighted(weights)]);
    const donors: Donor[] = [];
    const donation = (suits: (node: Node) => boolean): Node | undefined => {
      const donor = this.pickDonor(random);
      const donations = donor ? this.donatedSubtrees(random.pick(donor.trees)).filter(suits) : [];
      if (!donor || donations.length === 0) return undefined;
      donors.push(donor);
      return random.pick(donations);
    };
    const subtree = move.apply(point, {
      primitives,
      random,
      donation,
      scale: primitives.scales?.at(point),
    });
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

/** Forms of the trees that live on, which would otherwise be worked out in every generation. */
const forms = new WeakMap<Node, string>();

/** Lets into a generation only what is within the limits, and equivalent to nothing already in it. */
export class OffspringFilter {
  private readonly seen = new Set<string>();
  /** What each text simplifies to. Moves often make the same child again. */
  private readonly results = new Map<string, Node>();

  constructor(private readonly problem: Problem) {}

  /** Takes a team exactly as it is, and says whether it is new. */
  register(trees: Team): boolean {
    const form = trees.map((tree) => this.formOf(tree)).join('\n');
    return this.seen.size < this.seen.add(form).size;
  }

  /** The child, simplified, if it may enter. It may always be as large as the team that it came from. */
  admit(child: Candidate, parent: Team = []): Candidate | undefined {
    const { problem } = this;
    if (!isPlayable(problem, child.trees)) return undefined;
    // A template's holes are found by their places, which simplifying would move.
    const template = templateOf(problem, child);
    const trees = template ? child.trees : this.simplified(child.trees, parent);
    const fits = trees.every((tree, member) => {
      const [outline, before] = [template?.[member], parent[member]];
      const fixed = outline ? sizeOf(outline) : lockedSize(tree);
      return sizeOf(tree) <= Math.max(problem.limits.nodes + fixed, before ? sizeOf(before) : 0);
    });
    return fits && keepsTasks(problem, trees, parent) && this.register(trees)
      ? { ...child, trees }
      : undefined;
  }

  private simplified(trees: Team, parent: Team): Team {
    return trees.map((tree, member) => {
      if (parent[member] && areAlike(parent[member], tree)) return tree;
      return getOrInsert(this.results, printNode(tree), () => this.simplify(tree));
    });
  }

  private simplify(tree: Node): Node {
    const { problem } = this;
    const options = { mayChange: () => false, deepest: problem.limits.depth };
    // The simplifier knows nodes by identity, so its path must not depend on which a tree shares.
    const simple = required(
      simplifyProgram(programOf(problem, [unshared(tree)]), options).program.trees[0],
    );
    let isAllowed = true;
    walk(simple, (node) => {
      if (node.kind !== 'call' || problem.primitives.has(node.fn)) return;
      isAllowed &&=
        !problem.primitives.find(node.fn.name) && censusOf(tree).functions.has(node.fn.name);
    });
    if (!isAllowed) return tree;
    if (problem.primitives.scales) {
      const tidy = withTidyNumbers(simple);
      if (tidy !== simple) return tidy;
    }
    if (this.isOwnForm(simple)) forms.set(simple, formOfSimplified([simple]));
    return simple;
  }

  /** Whether a canonical form, which sets locks and declarations aside, would find no more to do. */
  private isOwnForm(simple: Node): boolean {
    const { declarations, scenario } = this.problem;
    // A script can name vars, whose declarations are then a part of the form.
    const isPlain = ({ kind, children }: Node): boolean =>
      kind !== 'lock' && kind !== 'reference' && kind !== 'text' && children.every(isPlain);
    return (
      isPlain(simple) && !declarations.some(({ name }) => scenario.world.vocabulary.find(name))
    );
  }

  private formOf(tree: Node): string {
    return getOrInsert(forms, tree, () => canonicalForm(programOf(this.problem, [unshared(tree)])));
  }
}
