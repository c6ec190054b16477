import { InputError, required } from '../errors';
import { type Act, actsOf } from '../tracing/acts';
import type { Decision } from '../tracing/decision';
import { unfold } from '../tracing/unfold';
import type { OwnRecording } from './own/recording';
import { replayOf } from './own/replay';
import { type EpisodeChoice, inFormat, type Recording } from './recording';
import { isBuiltIn } from './world';

/** What it takes to look into episodes on this thread. */
export interface Recorder {
  /** Only a user's world needs this, since its simulator runs elsewhere. */
  record(episode: EpisodeChoice): Promise<Recording>;
  /** Lets other work have a turn, and rejects once this work is no longer wanted. */
  pause(): Promise<void>;
}

export interface AgentTurn {
  /** Its latest. */
  readonly decision: Decision | undefined;
  readonly acts: readonly Act[];
}

export interface TracedTurn {
  readonly turn: number;
  readonly agents: readonly AgentTurn[];
}

type Decisions = readonly (Decision | undefined)[];

const TURNS_BETWEEN_PAUSES = 32;

/** What each agent decided and did, turn by turn. An error that stops the episode is thrown when its turn comes. */
export async function* turnsOf(
  recorder: Recorder,
  episode: EpisodeChoice,
): AsyncGenerator<TracedTurn, void> {
  const { scenario, program, seed } = episode;
  const decisions = isBuiltIn(scenario)
    ? scenario.decisions(program, seed)
    : recorded(episode, inFormat<OwnRecording>('own', await recorder.record(episode)));
  const { places } = unfold(program);
  const { instantPlans } = program.vocabulary;
  let turn = 0;
  for (const latest of decisions) {
    if (turn++ % TURNS_BETWEEN_PAUSES === 0) await recorder.pause();
    const agents = latest.map((decision, member) => ({
      decision,
      // A lone tree may drive several agents.
      acts: actsOf(decision, turn, required(places[member] ?? places[0]), instantPlans),
    }));
    yield { turn, agents };
  }
}

function* recorded({ program }: EpisodeChoice, recording: OwnRecording): Generator<Decisions> {
  const replay = replayOf(program, recording);
  for (let turn = 1; turn <= replay.lastTurn; turn++) yield replay.decisionsAt(turn);
  if (replay.fault) throw replay.fault;
  if (recording.failure !== null) throw new InputError(recording.failure);
}
