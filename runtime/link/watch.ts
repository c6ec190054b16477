import { packed } from '#core/live/packing';
import { type Frame, LINK_LIMITS, type PackedValue } from '#core/live/protocol';
import { type Entry, namedEntriesOf } from '#core/tasks/blackboard';
import type { Clock } from '#core/tasks/task';
import type { Value } from '#core/tasks/values';
import type { Decision, Evaluation } from '#core/tracing/decision';
import { placesIn } from '#core/tracing/unfold';
import { shortened } from '#core/wording';
import type { AgentDriver } from '#core/worlds/agents/driver';
import type { GameActor } from '#core/worlds/agents/engine';
import { tracedValueOf, Tracer } from '#core/worlds/controllers/tracing';

import type { RunnableTree } from '../linkable.js';
import { describe } from './describe.js';

function packedValueOf(value: Value | undefined): PackedValue {
  // JSON has no infinity.
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  const { kind, text } = tracedValueOf(value, describe);
  return { kind, text: shortened(text, LINK_LIMITS.text) };
}

/** Records the turns of one agent under one tree, until a report takes them. */
export class Watch {
  readonly tracer: Tracer<GameActor>;
  private readonly entries: readonly (readonly [name: string, entry: Entry])[];
  /** Each var as the frames that are waiting leave it. */
  private readonly told = new Map<Entry, number | string>();
  private frames: Frame[] = [];
  private size = 0;
  /** The agent's own turn at first, but it runs on through a reset, which the recording survives. */
  private turn: number;
  private ticks: Evaluation[] = [];
  private decision: Decision | undefined;

  constructor(
    readonly driver: AgentDriver,
    { tree: { root } }: RunnableTree,
    /** A task tree has one. */
    private readonly clock: Clock | undefined,
  ) {
    const placeOf = new Map(placesIn(root).map((place) => [place.node, place]));
    this.tracer = new Tracer<GameActor>(placeOf, 0, describe, {
      onDecision: (_me, decision) => (this.decision = decision),
      onTick: (_member, _turn, evaluation) => this.ticks.push(evaluation),
    });
    if (clock) [clock.listener, this.tracer.agent] = [this.tracer, () => driver];
    this.entries = namedEntriesOf(driver.board);
    this.turn = driver.episode.turn;
  }

  stop(): void {
    if (this.clock) this.clock.listener = undefined;
  }

  endTurn(error?: string): void {
    const { decision } = this;
    const turn = ++this.turn;
    const ticks = packed(this.ticks);
    const hasOwnRoot = decision && decision.root !== this.ticks.at(-1);
    const root = hasOwnRoot ? packed([decision.root]) : undefined;
    const action = decision?.action && {
      turn: Math.max(0, turn - (decision.turn - decision.action.turn)),
      done: decision.action.done,
    };
    [this.ticks, this.decision] = [[], undefined];
    const size = 1 + ticks.length + (root?.length ?? 0);
    // A game that runs on and never lets a report out must not fill the memory.
    if (this.size + size + this.entries.length > LINK_LIMITS.batch) this.take();
    const vars = this.changedVars();
    this.size += size + vars.length;
    this.frames.push(
      this.size > LINK_LIMITS.batch
        ? { turn, ticks: [], vars: [], error: error ?? 'This turn is too large to record.' }
        : { turn, ticks, root, action, vars, error },
    );
  }

  take(): Frame[] {
    const { frames } = this;
    [this.frames, this.size] = [[], 0];
    this.told.clear();
    return frames;
  }

  private changedVars(): Frame['vars'] {
    return this.entries.flatMap(([name, entry]) => {
      const value = packedValueOf(entry.value);
      const shown = typeof value === 'number' ? value : value.text;
      if (this.told.get(entry) === shown) return [];
      this.told.set(entry, shown);
      return [[shortened(name, LINK_LIMITS.text), value] as const];
    });
  }
}
