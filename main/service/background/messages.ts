import type { MessagePort } from 'node:worker_threads';

import { InputError, messageOf } from '#core/errors';
import { type FailurePoint, SimulatorFailure } from '#core/worlds/own/failures';

import type { Soundness } from '../../archive/connection';
import type { Job as Batch } from '../../evaluation/batches';
import type { BatchTask } from '../../evaluation/pool';
import type { Host } from '../host';
import type { Job } from './jobs';

/* What passes between the service's thread and a job's. */

export interface JobStart {
  readonly job: Job;
  readonly request: unknown;
  readonly host: Pick<Host, 'folder' | 'confined' | 'workers'> & { readonly archivePath: string };
  readonly soundness: Soundness;
  readonly port: MessagePort;
}

/** A stream sends a piece only when it is asked for the `next`, so each gets a turn of its own. */
export type ToJob =
  | { readonly kind: 'stop' | 'next' | 'locked' }
  | { readonly kind: 'played'; readonly id: number; readonly outcome: Outcome };

export type FromJob =
  /** To `lock` is to ask for a turn at writing to the archive. */
  | { readonly kind: 'stream' | 'lock' | 'unlock' }
  | { readonly kind: 'piece'; readonly piece: unknown }
  | { readonly kind: 'play'; readonly id: number; readonly task: BatchTask; readonly batch: Batch };

/** An error loses its class between threads, so it travels as what is needed to make it again. */
export type Outcome =
  | { readonly result: unknown }
  | { readonly refusal: string; readonly point?: FailurePoint }
  | { readonly fault: Error };

export async function outcomeOf(work: () => unknown): Promise<Outcome> {
  try {
    return { result: await work() };
  } catch (error) {
    if (error instanceof SimulatorFailure) return { refusal: error.message, point: error.data };
    if (error instanceof InputError) return { refusal: error.message };
    // Only a plain error keeps its message on the way.
    const stack = error instanceof Error ? error.stack : undefined;
    return { fault: Object.assign(new Error(messageOf(error)), { stack }) };
  }
}

export function resultIn(outcome: Outcome): unknown {
  if ('result' in outcome) return outcome.result;
  if ('fault' in outcome) throw outcome.fault;
  const { refusal, point } = outcome;
  throw point ? new SimulatorFailure(refusal, point) : new InputError(refusal);
}
