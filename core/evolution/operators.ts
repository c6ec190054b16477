import { required } from '../errors';
import type { Node } from '../language/program/node';
import type { Random } from '../random';
import type { Scenario } from '../worlds/world';
import { buildTree, fillSlot } from './builders';
import { bestOf, type Candidate, type Score, type Team } from './individual';
import { graft, pickPoint, type Point } from './points';
import { canStandFor } from './primitive-set';
import type { Problem } from './search';
import { isPlayable, keepsTasks, openPoints, withTree } from './teams';

export interface OperatorSettings {
  /** How often the chosen node is an inner one, rather than a leaf. */
  readonly innerShare: number;
  readonly mutationDepth: number;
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
  crossover(a: Candidate, b: Candidate, random: Random): [Team | undefined, Team | undefined] {
    const first = this.pickSite(a, random);
    const second = this.pickSite(b, random);
    if (!first || !second) return [undefined, undefined];
    return [this.replace(first, second.point.node), this.replace(second, first.point.node)];
  }

  mutate(parent: Candidate, random: Random): Team | undefined {
    const site = this.pickSite(parent, random);
    if (!site) return undefined;
    const { primitives } = this.problem;
    const { type, unit } = site.point;
    if (!primitives.canMake(type)) return undefined;
    const grow = (): Node =>
      buildTree(primitives, random, type, 'grow', this.settings.mutationDepth);
    return this.replace(site, fillSlot(primitives, random, { type, unit }, grow));
  }

  private pickSite(parent: Candidate, random: Random): Site | undefined {
    const member = random.below(parent.trees.length);
    const points = openPoints(this.problem, parent, member);
    const point = pickPoint(points, random, this.settings.innerShare);
    return point && { team: parent.trees, member, point };
  }

  private replace({ team, member, point }: Site, subtree: Node): Team | undefined {
    if (!canStandFor(point.type, subtree)) return undefined;
    const child = withTree(this.problem.settings, team, member, graft(point, subtree));
    return isPlayable(this.problem, child) && keepsTasks(this.problem, child, team)
      ? child
      : undefined;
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
