import { sum } from '../analysis/moments';
import { InputError, required } from '../errors';
import { depthOf, type Node, withChildren } from '../language/program/node';
import { printNode } from '../language/program/print';
import type { TypeName } from '../language/vocabulary/vocabulary';
import type { Random } from '../random';
import { isCondition } from '../simplify/nodes';
import { counted, shortened } from '../wording';
import { drawSlot, fillHoles, fillSlot } from './builders';
import type { Candidate, Team } from './individual';
import { graft, hasLiveHole, holdsLock, pointsOf } from './points';
import { canStandFor } from './primitive-set';
import type { Problem } from './search';
import type { SeedTeam } from './seeding';
import { teamOf } from './teams';

/** Of a generation, what seeds that are mutated or donors take between them if given no share. */
const USUAL_SHARE = 0.25;
const GRAFT_TRIES = 20;

/** One place in a generation that a seed fills. */
export interface SeedSlot {
  readonly seed: SeedTeam;
  /** Among the places of that seed, from 0. */
  readonly index: number;
}

/** A preset's own ways of making trees. */
export interface TreeBuilders {
  subtree(type: TypeName, random: Random): Node;
  randomTeam(random: Random): Team;
  mutated(candidate: Candidate, random: Random): Team | undefined;
}

/** It says what every tree must keep, by a lock or by leaving only holes open. */
export function isBinding({ trees, use }: SeedTeam): boolean {
  return use !== 'donor' && trees.some((tree) => holdsLock(tree) || hasLiveHole(tree));
}

/**
 * The places that seeds take in a generation, of `room` in all. Seeds that bind and have no share
 * take what is left of the first, since a random tree that won would keep nothing of them.
 */
export function seedSlotsIn(
  seedTeams: readonly SeedTeam[],
  generation: number,
  room: number,
): SeedSlot[] {
  const seeds = seedTeams.filter((seed) => seed.generation === generation);
  if (seeds.length > room) {
    throw new InputError(
      `A population of ${room} has no room for ${counted(seeds.length, 'seed')}.`,
    );
  }
  const asked = sum(seeds.map(({ share = 0 }) => share));
  if (asked > 1 + 1e-9) {
    throw new InputError(
      `The seeds' shares add up to ${Math.round(100 * asked)}%, which is more than all.`,
    );
  }
  const open = seeds.filter(({ share }) => share === undefined);
  const binding = generation === 0 ? open.filter(isBinding) : [];
  const spreading = open.filter((seed) => seed.use !== 'whole' && !binding.includes(seed));
  const spread = spreading.length > 0 ? Math.min(USUAL_SHARE, 1 - asked) : 0;
  const singles = (open.length - binding.length - spreading.length) / room;
  const shareOf = (seed: SeedTeam): number => {
    if (binding.includes(seed)) return Math.max(0, 1 - asked - spread - singles) / binding.length;
    return seed.share ?? (spreading.includes(seed) ? spread / spreading.length : 1 / room);
  };
  // Each has one place for certain. Rounding the running total loses none of the rest.
  let [shared, taken] = [0, 0];
  return seeds.flatMap((seed, position) => {
    shared += shareOf(seed);
    const most = room - (seeds.length - position - 1);
    const wanted = Math.round(shared * room) - taken;
    const count = Math.max(1, Math.min(wanted, most - taken));
    taken += count;
    return Array.from({ length: count }, (_, index) => ({ seed, index }));
  });
}

/** The candidate that fills one of a seed's places. */
export function seededCandidate(
  problem: Problem,
  { seed, index }: SeedSlot,
  builders: TreeBuilders,
  random: Random,
): Candidate {
  const { file, trees, use } = seed;
  const own: Candidate = { trees, operator: 'seed', parents: [], seed: file, ancestry: [file] };
  if (use === 'donor') {
    return {
      ...own,
      seed: undefined,
      trees: grafted(problem, builders.randomTeam(random), seed, random),
    };
  }
  if (trees.some(hasLiveHole)) {
    const { primitives } = problem;
    const build = (type: TypeName): Node => builders.subtree(type, random);
    const fill = (member: number): Node =>
      fillHoles(required(trees[member]), primitives.rootType, (slot, owner) =>
        fillSlot(primitives, random, drawSlot(random, slot, owner), build),
      );
    return { ...own, trees: teamOf(problem.settings, fill) };
  }
  if (index === 0 || (use === 'whole' && !isBinding(seed))) return own;
  return { ...own, trees: builders.mutated(own, random) ?? trees };
}

/** The subtrees that a tree can give away: none with a lock or a hole. */
export function donatedSubtrees(tree: Node): Node[] {
  const { inner, leaves } = pointsOf(tree);
  return [...inner, ...leaves].map(({ node }) => node).filter((node) => !hasLiveHole(node));
}

/** The team with a subtree of the donor in each tree, where the types allow one. */
function grafted(problem: Problem, team: Team, donor: SeedTeam, random: Random): Team {
  const { settings, limits, primitives } = problem;
  const donations = donor.trees.flatMap(donatedSubtrees);
  return teamOf(settings, (member) => {
    const tree = required(team[member]);
    const { inner, leaves } = pointsOf(tree, undefined, primitives.rootType);
    for (let tries = 0; tries < GRAFT_TRIES && donations.length > 0; tries++) {
      const donation = random.pick(donations);
      const points = [...inner, ...leaves].filter(({ type }) => canStandFor(type, donation));
      const result = points.length > 0 ? graft(random.pick(points), donation) : undefined;
      if (result?.type === tree.type && !isCondition(result) && depthOf(result) <= limits.depth)
        return result;
    }
    return tree;
  });
}

/** Whether a tree differs from a template only where that has holes. */
function fits(tree: Node, template: Node): boolean {
  if (template.kind === 'hole') return true;
  return (
    tree.children.length === template.children.length &&
    printNode(withChildren(tree, template.children)) === printNode(template) &&
    template.children.every((child, index) => fits(required(tree.children[index]), child))
  );
}

/** A lock that is switched off keeps nothing. */
function liveLocksIn(node: Node): string[] {
  if (node.kind === 'lock') return [printNode(node)];
  return node.kind === 'off' ? [] : node.children.flatMap(liveLocksIn);
}

/** How a seed, or what is bred from it, could break what a binding seed keeps. */
function breachOf({ trees, use }: SeedTeam, binding: SeedTeam): string | undefined {
  const { name } = binding;
  if (use === 'donor') {
    return `A donor's subtrees go to random trees, which would keep nothing of ${name}.`;
  }
  if (binding.trees.some(hasLiveHole)) {
    const isNarrower =
      trees.some(hasLiveHole) &&
      binding.trees.every((template, member) => fits(required(trees[member]), template));
    if (isNarrower) return undefined;
    return `Only the holes of ${name} may change, so it must be that tree with a hole still open.`;
  }
  const [missing] = binding.trees.flatMap((tree, member) => {
    const own = liveLocksIn(required(trees[member]));
    return liveLocksIn(tree).filter((lock) => !own.includes(lock));
  });
  return missing && `It lacks ${shortened(missing, 80)}, which every tree must keep from ${name}.`;
}

/**
 * Refuses a tree that joins a run under way without keeping what the run's first seeds lock. A seed
 * that was given a share binds only that share, so it asks nothing of others.
 */
export function assertMayJoin(seed: SeedTeam, seeds: readonly SeedTeam[]): void {
  const breaches = seeds
    .filter((each) => each.generation === 0 && each.share === undefined && isBinding(each))
    .filter(({ file }) => file < seed.file)
    .map((binding) => breachOf(seed, binding));
  if (breaches.length === 0 || breaches.includes(undefined)) return;
  throw new InputError(`${seed.name} cannot join this run. ${breaches[0]}`);
}
