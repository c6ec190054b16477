import type { SourceFile } from '#core/language/syntax/diagnostics';
import type { Outcome } from '#core/thread-outcome';

import type { Job } from './jobs';
import type { TestingCalls } from './testing';

/* What passes between the page and the worker that does one of its jobs. */

/** A file that a parse asks for. */
export interface WantedFile {
  readonly path: string;
  readonly from: string;
}

/** What any job can ask of the page. */
export interface PageCalls {
  /** For each: the file, or why it cannot be read. */
  read(wanted: readonly WantedFile[]): Promise<(SourceFile | string)[]>;
}

export type Calls = PageCalls & TestingCalls;

export type ToWorker =
  | { readonly kind: 'start'; readonly job: Job; readonly request: unknown }
  | { readonly kind: 'answer'; readonly id: number; readonly outcome: Outcome };

export type FromWorker =
  | { readonly kind: 'progress'; readonly done: number }
  | {
      readonly kind: 'call';
      readonly id: number;
      readonly name: keyof Calls;
      readonly argument: unknown;
    }
  /** The next items of one of the result's long lists, which goes without them. */
  | { readonly kind: 'items'; readonly field: string; readonly items: readonly unknown[] }
  | { readonly kind: 'end'; readonly outcome: Outcome };
