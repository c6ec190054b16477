import type { Node } from '#core/language/program/node';
import type { Evaluation } from '#core/tracing/decision';

import { type AgentStill, firstInPlay } from '../replay/film';

function ran({ origins, children }: Evaluation, nodes: ReadonlySet<Node>): boolean {
  return origins.some((origin) => nodes.has(origin)) || children.some((child) => ran(child, nodes));
}

/**
 * The member whose plan, and whose values in the shared `define`s, are shown when none is chosen. It is
 * one that ran a node of the earliest set that any did, so a pause shows what it paused for.
 */
export function leadOf(
  agents: readonly AgentStill[],
  turn: number,
  interests: readonly ReadonlySet<Node>[],
): number {
  for (const nodes of interests) {
    const lead = agents.findIndex(
      ({ decision }) => decision?.turn === turn && ran(decision.root, nodes),
    );
    if (lead >= 0) return lead;
  }
  return firstInPlay(agents);
}
