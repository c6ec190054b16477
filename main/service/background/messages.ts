import type { MessagePort } from 'node:worker_threads';

import type { Outcome } from '#core/thread-outcome';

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
