import type { Diagnostic } from '#core/language/diagnostics';
import { lintsOf } from '#core/simplify/lints';
import { parseTreeFile } from '#core/worlds/registry';

export interface LintRequest {
  readonly text: string;
  /** The declarations of every used file, which a worker cannot read for itself. */
  readonly used: string;
}

export type Lint = Pick<Diagnostic, 'start' | 'end' | 'severity' | 'message'>;

addEventListener('message', ({ data: { text, used } }: MessageEvent<LintRequest>) => {
  const document = parseTreeFile({ file: 'linted', text }, () => ({ file: 'used', text: used }));
  const lints = lintsOf(document).map(({ start, end, severity, message }): Lint => ({
    start,
    end,
    severity,
    message,
  }));
  postMessage(lints);
});

// `loadedWorker` waits for this.
postMessage('loaded');
