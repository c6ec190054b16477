import type { Profile } from '#core/tracing/profile';
import type { FailurePoint } from '#core/worlds/own/failures';
import type { OwnRecording } from '#core/worlds/own/recording';
import type { Survey } from '#core/worlds/own/version';
import type { EpisodeTable } from '#core/worlds/world';

import type { Job } from '../evaluation/batches';
import type { WorldFiles } from './sources';

/* What passes between the main thread and a thread that runs a user's simulator. */

/** What each task gives. `record` takes the first seed of the first part. */
export interface Results {
  readonly play: EpisodeTable[];
  readonly profile: Profile[];
  readonly record: OwnRecording;
  readonly survey: Survey;
}

export type Task = keyof Results;

export interface ThreadData {
  readonly world: WorldFiles;
  /** Laid out by `PROGRESS`. */
  readonly progress: Uint32Array;
  /** The process id of the simulator's program, or 0 while it has none. */
  readonly pid: Int32Array;
  /** The JavaScript that earlier threads made of the world's files, by the source and the options that gave it. */
  readonly transpiled: ReadonlyMap<string, string>;
}

export interface Request {
  readonly task: Task;
  /** A survey has none. */
  readonly job?: Job;
  /** It becomes 1 once the result is no longer wanted. */
  readonly cancelled: Int32Array;
}

/** Each request gets a `result` or an `error`, in order. */
export type Report =
  | { readonly kind: 'result'; readonly result: Results[Task] | undefined }
  | { readonly kind: 'error'; readonly message: string; readonly point: FailurePoint }
  | { readonly kind: 'loaded' }
  | { readonly kind: 'transpiled'; readonly key: string; readonly code: string }
  | { readonly kind: 'printed'; readonly text: string }
  /** Of a process that a module has started. */
  | { readonly kind: 'spawned' | 'exited'; readonly pid: number };

/** Libraries can take long to import. */
export function secondsToLoad({ simulator }: WorldFiles): number {
  return Math.max(5, 3 * simulator.timeout);
}

export function stuckText(seconds: number): string {
  return `The simulator was stopped after ${seconds} s without an answer. If it is slow rather than stuck, raise its "timeout".`;
}
