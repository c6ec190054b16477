import { episodeSeeds } from '../analysis/episodes';
import { sum } from '../analysis/moments';
import { required } from '../errors';
import { depthOf, type Node, sizeOf } from '../language/program/node';
import { expand, type Program } from '../language/program/program';
import { LIMITS } from '../limits';
import { isCondition } from '../simplify/nodes';
import type { Candidate, Team } from './individual';
import { hasLiveHole, type Points, pointsOf } from './points';
import type { Problem, RunSettings, Trial } from './search';

/** A tree for each member, or where they are to share, the first member's for all. */
export function teamOf({ team, sharedTree }: RunSettings, make: (member: number) => Node): Team {
  const first = make(0);
  return Array.from({ length: team }, (_, member) =>
    sharedTree || member === 0 ? first : make(member),
  );
}

/** The team with a new tree for one member, and so for all if they share. */
export function withTree(
  { sharedTree }: RunSettings,
  team: Team,
  member: number,
  tree: Node,
): Team {
  return sharedTree ? team.map(() => tree) : team.with(member, tree);
}

/** The trees with holes that a candidate's line began with, if it did. */
export function templateOf({ seedTeams }: Problem, { seed }: Candidate): Team | undefined {
  const trees = seed === undefined ? undefined : seedTeams.find(({ file }) => file === seed)?.trees;
  return trees?.some(hasLiveHole) ? trees : undefined;
}

/** Where one of a candidate's trees may be changed. */
export function openPoints(problem: Problem, candidate: Candidate, member: number): Points {
  const template = templateOf(problem, candidate)?.[member];
  return pointsOf(required(candidate.trees[member]), template, problem.primitives.rootType);
}

/** A task tree has only task trees for children, and a run of tasks makes no others from scratch. */
export function keepsTasks({ primitives }: Problem, child: Team, parent: Team): boolean {
  return child.every(
    ({ type }, member) =>
      type === 'task' || (parent[member]?.type ?? primitives.rootType) !== 'task',
  );
}

export function programOf({ declarations, scenario }: Problem, trees: Team): Program {
  return { vocabulary: scenario.world.vocabulary, declarations, trees };
}

export function trialOf(problem: Problem, trees: Team, seed: number, episodes: number): Trial {
  return { program: programOf(problem, trees), seeds: episodeSeeds(seed, episodes) };
}

/** No condition, and within the preset's depth, and the language's limits, which count what each named leaf stands for. */
export function isPlayable(problem: Problem, trees: Team): boolean {
  if (trees.some((tree) => depthOf(tree) > problem.limits.depth || isCondition(tree))) return false;
  const whole = problem.declarations.length > 0 ? expand(programOf(problem, trees)) : trees;
  const tooDeep = whole.some((tree) => depthOf(tree) > LIMITS.depth);
  return !tooDeep && sum(whole.map(sizeOf)) <= LIMITS.nodes;
}
