import type { SourceFile } from '#core/language/syntax/diagnostics';

import type { Job } from './jobs';

/* What passes between the page and the worker that does one of its jobs. */

/** A file that a parse asks for. */
export interface WantedFile {
  readonly path: string;
  readonly from: string;
}

export type ToWorker =
  | { readonly kind: 'start'; readonly job: Job; readonly request: unknown }
  /** For each that was wanted: the file, or why it cannot be read. */
  | { readonly kind: 'files'; readonly files: readonly (SourceFile | string)[] };

export type FromWorker =
  | { readonly kind: 'progress'; readonly done: number }
  | { readonly kind: 'read'; readonly wanted: readonly WantedFile[] }
  /** The next items of one of the result's long lists, which goes without them. */
  | { readonly kind: 'items'; readonly field: string; readonly items: readonly unknown[] }
  | { readonly kind: 'result'; readonly result: object }
  | { readonly kind: 'error'; readonly message: string; readonly isRefusal: boolean };
