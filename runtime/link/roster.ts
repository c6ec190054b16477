import { LINK_LIMITS, type LiveAgent } from '#core/live/protocol';
import { shortened } from '#core/wording';

import type { AgentBrain } from '../brain.js';
import { ownNameOf } from './describe.js';

/** A game does not say when an agent is gone, so one is taken to be if the others play this long without it. */
const ABSENT_MS = 5000;

export interface Listing extends LiveAgent {
  readonly isNamed: boolean;
  /** How long the others have played since its last turn. */
  idleMs: number;
}

/** The agents that are being ticked. One that comes back has the same record as before. */
export class Roster<Agent extends Listing> {
  readonly present = new Map<AgentBrain, Agent>();
  hasChanged = true;
  private readonly known = new WeakMap<AgentBrain, Agent>();
  private count = 0;
  private isPlaying = false;

  constructor(private readonly recordOf: (listing: Listing) => Agent) {}

  ticked(brain: AgentBrain): Agent {
    const agent = this.present.get(brain) ?? this.enter(brain);
    agent.idleMs = 0;
    this.isPlaying = true;
    return agent;
  }

  /** Time stands still in a game that is paused, or that waits for its player. */
  age(milliseconds: number): void {
    if (!this.isPlaying) return;
    this.isPlaying = false;
    for (const [brain, agent] of this.present) {
      if (agent.idleMs >= ABSENT_MS) this.hasChanged = this.present.delete(brain);
      agent.idleMs += milliseconds;
    }
  }

  /** Those with names come first, so that one in a crowd can always be found. */
  takeChangedList(): LiveAgent[] | undefined {
    if (!this.hasChanged) return undefined;
    this.hasChanged = false;
    return [...this.present.values()]
      .toSorted((a, b) => Number(b.isNamed) - Number(a.isNamed) || a.id - b.id)
      .slice(0, LINK_LIMITS.agents)
      .map(({ id, name }) => ({ id, name }));
  }

  private enter(brain: AgentBrain): Agent {
    const agent = this.known.get(brain) ?? this.recordOf(this.listingOf(brain));
    this.known.set(brain, agent);
    this.present.set(brain, agent);
    this.hasChanged = true;
    return agent;
  }

  private listingOf({ options, agent }: AgentBrain): Listing {
    const [id, given] = [++this.count, options.name || ownNameOf(agent)];
    const name = shortened(given ?? `Agent ${id}`, LINK_LIMITS.text);
    return { id, name, isNamed: given !== undefined, idleMs: 0 };
  }
}
