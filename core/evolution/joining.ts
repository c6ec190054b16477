import { InputError, required } from '../errors';
import { type Node, withChildren } from '../language/program/node';
import { printNode } from '../language/syntax/print';
import { shortened } from '../wording';
import { hasLiveHole } from './points';
import { isBinding } from './seeded-candidates';
import type { SeedTeam } from './seeding';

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
