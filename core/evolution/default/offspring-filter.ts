import { getOrInsert } from '../../collections';
import { required } from '../../errors';
import { type Node, sizeOf, unshared, walk } from '../../language/program/node';
import { areAlike, printNode } from '../../language/syntax/print';
import { canonicalForm, formOfSimplified } from '../../simplify/canonical';
import { simplifyProgram } from '../../simplify/exact';
import { censusOf } from '../census';
import type { Candidate, Team } from '../individual';
import { lockedSize } from '../points';
import type { Problem } from '../search';
import { isPlayable, programOf, templateOf } from '../teams';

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
    return fits && this.register(trees) ? { ...child, trees } : undefined;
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
      if (node.kind !== 'call' || problem.primitives.find(node.fn.name)) return;
      isAllowed &&= censusOf(tree).functions.has(node.fn.name);
    });
    if (!isAllowed) return tree;
    if (this.isOwnForm(simple)) forms.set(simple, formOfSimplified([simple]));
    return simple;
  }

  /** Whether a canonical form, which sets locks and declarations aside, would find no more to do. */
  private isOwnForm(simple: Node): boolean {
    const { declarations, scenario } = this.problem;
    const isPlain = ({ kind, children }: Node): boolean =>
      kind !== 'lock' && kind !== 'reference' && children.every(isPlain);
    return (
      isPlain(simple) && !declarations.some(({ name }) => scenario.world.vocabulary.find(name))
    );
  }

  private formOf(tree: Node): string {
    return getOrInsert(forms, tree, () => canonicalForm(programOf(this.problem, [unshared(tree)])));
  }
}
