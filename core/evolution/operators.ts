import { sum } from '../analysis/moments';
import { required } from '../errors';
import { depthOf, type Node, sizeOf } from '../language/node';
import { expand } from '../language/program';
import { LIMITS } from '../limits';
import type { Random } from '../random';
import type { Scenario } from '../worlds/world';
import { buildTree } from './builders';
import { bestOf, type Score } from './individual';
import { graft, pickPoint, type Point } from './points';
import type { Problem } from './search';

type Team = readonly Node[];

export interface OperatorSettings {
  /** How often the chosen node is an inner one, rather than a leaf. */
  readonly innerShare: number;
  readonly mutationDepth: number;
  readonly depthLimit: number;
}

interface Site {
  readonly team: Team;
  readonly member: number;
  readonly point: Point;
}

/** Subtree operators as ECJ has them: each tries once, and gives no child where that try fails. */
export class SubtreeOperators {
  constructor(
    private readonly problem: Problem,
    private readonly settings: OperatorSettings,
  ) {}

  /** Swaps subtrees that are picked without regard to type, so a mismatch is common. */
  crossover(a: Team, b: Team, random: Random): [Team | undefined, Team | undefined] {
    const first = this.pickSite(a, random);
    const second = this.pickSite(b, random);
    if (!first || first.point.node.type !== second?.point.node.type) return [undefined, undefined];
    return [this.replace(first, second.point.node), this.replace(second, first.point.node)];
  }

  mutate(team: Team, random: Random): Team | undefined {
    const site = this.pickSite(team, random);
    if (!site) return undefined;
    const { palette } = this.problem;
    const { type } = site.point.node;
    return this.replace(
      site,
      buildTree(palette, random, type, 'grow', this.settings.mutationDepth),
    );
  }

  private pickSite(team: Team, random: Random): Site | undefined {
    const member = random.below(team.length);
    const point = pickPoint(required(team[member]), random, this.settings.innerShare);
    return point && { team, member, point };
  }

  private replace({ team, member, point }: Site, subtree: Node): Team | undefined {
    const tree = graft(point, subtree);
    if (depthOf(tree) > this.settings.depthLimit) return undefined;
    const child = team.with(member, tree);
    return this.isPlayable(child) ? child : undefined;
  }

  /** The language's own limits count what each named leaf stands for. */
  private isPlayable(trees: Team): boolean {
    const { declarations, scenario } = this.problem;
    const { vocabulary } = scenario.world;
    const whole = declarations.length > 0 ? expand({ vocabulary, declarations, trees }) : trees;
    const tooDeep = whole.some((tree) => depthOf(tree) > LIMITS.depth);
    return !tooDeep && sum(whole.map(sizeOf)) <= LIMITS.nodes;
  }
}

/** The slot of the best of `size` draws, with replacement. The first drawn wins a tie. */
export function tournament(
  scores: readonly Score[],
  better: Scenario['better'],
  size: number,
  random: Random,
): number {
  const slots = Array.from({ length: size }, () => random.below(scores.length));
  const entrants = slots.map((slot) => required(scores[slot]));
  return required(slots[bestOf(entrants, better)]);
}
