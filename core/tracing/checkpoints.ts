import type { Steps } from '../steps';

/** Brings back the state from which it was made, as often as it is called. */
export type Restorer = () => void;

/** An episode that can be played only forwards. */
export interface Rewindable {
  playTurn(): void;
  /** All that it and its trees remember, between two turns. */
  save(): readonly Restorer[];
}

/** What the checkpoints of one replay may take in all. */
const MOST_BYTES = 48_000_000;
const MOST_CHECKPOINTS = 400;

/** So many turns take no time worth saving. */
const SHORT_RUN = 32;

/** A task's state, and that of an action in its place. */
const BYTES_PER_NODE = 150;

/**
 * Winds an episode to any turn, from the nearest checkpoint before it. Checkpoints are laid at even
 * intervals as the turns are first played. One more is kept just short of the last turn that was
 * hard to reach, so that stepping back from there is quick.
 */
export class Checkpoints {
  private turn = 0;
  private readonly interval: number;
  private readonly regular: (readonly Restorer[])[];
  private near: { readonly turn: number; readonly saved: readonly Restorer[] } | undefined;

  /** `size` tells roughly how large a checkpoint is: by the world's part, and by its trees. */
  constructor(
    private readonly episode: Rewindable,
    private readonly lastTurn: number,
    size: { readonly bytes: number; readonly nodes: number },
  ) {
    const count = Math.min(
      MOST_CHECKPOINTS,
      MOST_BYTES / (size.bytes + size.nodes * BYTES_PER_NODE),
    );
    this.interval = Math.max(SHORT_RUN, Math.ceil(lastTurn / count));
    this.regular = [episode.save()];
  }

  /** If it goes to a checkpoint, it then plays at least `lead` turns, as far as there are so many. */
  windTo(goal: number, lead = 0): void {
    if (goal === this.turn) return;
    const { episode, interval, regular } = this;
    const latest = Math.max(0, goal - lead);
    this.skipTowards(goal, latest);
    const nearTurn = latest - SHORT_RUN > this.turn + SHORT_RUN ? latest - SHORT_RUN : undefined;
    while (this.turn < goal) {
      // A turn that throws leaves the episode past every turn that can be asked for.
      this.turn++;
      episode.playTurn();
      if (this.turn === regular.length * interval) regular.push(episode.save());
      if (this.turn === nearTurn) this.near = { turn: nearTurn, saved: episode.save() };
    }
  }

  /** Lays every checkpoint, and goes back to the start. */
  *laying(): Steps<void> {
    for (let turn = 1; turn <= this.lastTurn; turn++) yield this.windTo(turn);
    this.windTo(0);
  }

  /** Goes to the last checkpoint that is no later than `latest`, unless the episode is already on its way from there. */
  private skipTowards(goal: number, latest: number): void {
    const { regular, near, interval } = this;
    const index = Math.min(Math.floor(latest / interval), regular.length - 1);
    const start =
      near && near.turn <= latest && near.turn > index * interval
        ? near
        : { turn: index * interval, saved: regular[index] ?? [] };
    if (this.turn <= goal && this.turn >= start.turn) return;
    for (const restore of start.saved) restore();
    this.turn = start.turn;
  }
}

/** For a map whose values never change. */
export function saveMap<Key, Value>(map: Map<Key, Value>): Restorer {
  const entries = [...map];
  return () => {
    map.clear();
    for (const [key, value] of entries) map.set(key, value);
  };
}
