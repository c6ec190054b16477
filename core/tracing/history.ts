import { required } from '../errors';
import type { Decision, Evaluation } from './decision';

/** Each member's latest decision as a turn ended. */
type Decisions = readonly (Decision | undefined)[];

/** These take some tens of megabytes. */
const MOST_EVALUATIONS = 300_000;

function sizeOf(evaluations: readonly Evaluation[]): number {
  return evaluations.reduce((sum, { children }) => sum + 1 + sizeOf(children), 0);
}

/**
 * The decisions of any turn of an episode that can only be played forwards. It keeps the turns that
 * it played last, so stepping back seldom has to start again.
 */
export class DecisionHistory {
  private readonly kept = new Map<number, { decisions: Decisions; size: number }>();
  private size = 0;
  private played = 0;
  private playTurn: (() => Decisions) | undefined;

  constructor(
    /** Starts the episode, and gives a function that plays its next turn. */
    private readonly begin: () => () => Decisions,
    private readonly members: number,
    private readonly capacity = MOST_EVALUATIONS,
  ) {}

  at(turn: number): Decisions {
    if (turn === 0) return Array.from({ length: this.members }, () => undefined);
    const known = this.kept.get(turn);
    if (known) return known.decisions;
    if (!this.playTurn || turn < this.played) {
      this.kept.clear();
      [this.playTurn, this.played, this.size] = [this.begin(), 0, 0];
    }
    while (this.played < turn) this.keep(this.playTurn());
    return required(this.kept.get(turn)).decisions;
  }

  private keep(decisions: Decisions): void {
    const { kept } = this;
    const turn = ++this.played;
    let size = 1;
    for (const made of decisions)
      if (made?.turn === turn) size += sizeOf(made.ticks ?? [made.root]);
    kept.set(turn, { decisions, size });
    this.size += size;
    while (this.size > this.capacity && kept.size > 1) {
      const oldest = turn - kept.size + 1;
      this.size -= required(kept.get(oldest)).size;
      kept.delete(oldest);
    }
  }
}
