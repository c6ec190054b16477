import { type Node, slotIn, walk } from '#core/language/program/node';
import type { Program } from '#core/language/program/program';
import { isBehaviourType } from '#core/language/vocabulary/vocabulary';
import type { Profile } from '#core/tracing/profile';
import { writtenNodes } from '#core/tracing/unfold';
import { grouped } from '#core/wording';

import type { Annotation } from '../../state/annotations';
import { percentText } from '../../ui/figures';

const NEVER: Annotation = { tone: 'idle', text: 'never', detail: 'It was never tried.' };

const ACTION = { did: 'ran', never: { tone: 'failed', text: 'fails' } } as const;
const CONDITION = { did: 'was true', never: { tone: 'false', text: 'never true' } } as const;
const VALUE = { did: 'had a value', never: { tone: 'missing', text: 'always missing' } } as const;

/** Only the top of a branch that was never tried says so. */
export function markNeverTried(
  nodes: readonly Node[],
  runs: readonly number[],
  annotations: Map<Node, Annotation>,
): void {
  const [beneath, parts] = [new Set<Node>(), new Set<Node>()];
  for (const [number, node] of nodes.entries()) {
    if (runs[number]) {
      // A script, or the name of a var to write, is part of its node and is never tried by itself.
      for (const [index, child] of node.children.entries())
        if (child.type === 'script' || slotIn(node, index)?.written) parts.add(child);
    } else if (parts.has(node)) annotations.set(node, { tone: 'value', text: '' });
    else {
      if (!beneath.has(node)) annotations.set(node, NEVER);
      for (const child of node.children) beneath.add(child);
    }
  }
}

/** The share of decisions in which each node succeeded: of its tree's, or for a `define`, of the team's. */
export function coverageOf(
  program: Program,
  { runs, successes }: Pick<Profile, 'runs' | 'successes'>,
): Map<Node, Annotation> {
  const nodes = writtenNodes(program);
  const numbers = new Map(nodes.map((node, number) => [node, number]));
  const triesOf = (node: Node): number => runs[numbers.get(node) ?? -1] ?? 0;
  const successesOf = (node: Node): number => successes[numbers.get(node) ?? -1] ?? 0;
  const decisions = new Map<Node, number>();
  for (const tree of program.trees) walk(tree, (node) => decisions.set(node, triesOf(tree)));
  const ofTeam = program.trees.reduce((sum, tree) => sum + triesOf(tree), 0);

  // An argument has nothing to add if it succeeded as its parent did, or is a value that always could.
  const plain = new Set(
    nodes.flatMap((node) =>
      node.children.filter((child) => {
        const count = successesOf(child);
        if (isBehaviourType(child.type) || count === 0) return false;
        return (
          count === successesOf(node) || (child.type !== 'condition' && count === triesOf(child))
        );
      }),
    ),
  );
  const annotations = new Map<Node, Annotation>();
  for (const node of nodes.filter(triesOf)) {
    const [count, all] = [successesOf(node), decisions.get(node) ?? ofTeam];
    const { did, never } = isBehaviourType(node.type)
      ? ACTION
      : node.type === 'condition'
        ? CONDITION
        : VALUE;
    const detail = `It was tried in ${grouped(triesOf(node))} of ${grouped(all)} decisions, and ${did} in ${grouped(count)}.`;
    const text = plain.has(node) ? '' : percentText(count / all);
    annotations.set(node, count === 0 ? { ...never, detail } : { tone: 'value', text, detail });
  }
  markNeverTried(nodes, runs, annotations);
  return annotations;
}
