import { required } from '../../errors';
import { type Node, sizeOf, walk } from '../../language/node';
import { canonicalForm, formOfSimplified } from '../../simplify/canonical';
import { simplifyProgram } from '../../simplify/exact';
import { censusOf } from '../census';
import type { Candidate, Team } from '../individual';
import { holdsLock, lockedSize } from '../points';
import type { Problem } from '../search';
import { isPlayable, programOf, templateOf } from '../teams';

/** Forms of the trees that live on, which would otherwise be worked out in every generation. */
const forms = new WeakMap<Node, string>();

/** Lets into a generation only what is within the limits, and equivalent to nothing already in it. */
export class Nursery {
  private readonly seen = new Set<string>();

  constructor(private readonly problem: Problem) {}

  /** Takes a team exactly as it is, and says whether it is new. */
  enrol(trees: Team): boolean {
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
    return fits && this.enrol(trees) ? { ...child, trees } : undefined;
  }

  private simplified(trees: Team, parent: Team): Team {
    const results = new Map<string, Node>();
    return trees.map((tree, member) => {
      const { text } = censusOf(tree);
      if (parent[member] && censusOf(parent[member]).text === text) return tree;
      const result = results.get(text) ?? this.simplify(tree);
      results.set(text, result);
      return result;
    });
  }

  private simplify(tree: Node): Node {
    const { problem } = this;
    const options = { mayChange: () => false, deepest: problem.limits.depth };
    const simple = required(
      simplifyProgram(programOf(problem, [unshared(tree)]), options).program.trees[0],
    );
    const had = censusOf(tree).functions;
    let isAllowed = true;
    walk(simple, (node) => {
      if (node.kind === 'call')
        isAllowed &&= had.has(node.fn.name) || !!problem.palette.find(node.fn.name);
    });
    if (!isAllowed) return tree;
    if (problem.declarations.length === 0 && !holdsLock(simple))
      forms.set(simple, formOfSimplified([simple]));
    return simple;
  }

  private formOf(tree: Node): string {
    const form = forms.get(tree) ?? canonicalForm(programOf(this.problem, [unshared(tree)]));
    forms.set(tree, form);
    return form;
  }
}

/** The simplifier knows nodes by identity, so its path must not depend on which a tree happens to share. */
function unshared(node: Node): Node {
  return { ...node, children: node.children.map(unshared) };
}
