import { isVocabularyPath } from '#core/language/checking/vocabulary-file';
import type { Finding } from '#core/simplify/linting/findings';
import { lintsOf } from '#core/simplify/lints';
import { parseTreeFile } from '#core/worlds/registry';

export interface LintRequest {
  readonly text: string;
  /** The declarations of every used file, which a worker cannot read for itself. */
  readonly used: string;
  /** Likewise, the text of the vocabulary file, in a user's own world. */
  readonly vocabulary: string | undefined;
}

export type Lint = Pick<Finding, 'start' | 'end' | 'severity' | 'message' | 'isDead'>;

addEventListener('message', ({ data }: MessageEvent<LintRequest>) => {
  const { text, used, vocabulary } = data;
  const document = parseTreeFile({ file: 'linted', text }, (path) =>
    vocabulary !== undefined && isVocabularyPath(path)
      ? { file: 'vocabulary', text: vocabulary }
      : { file: 'used', text: used },
  );
  const lints = lintsOf(document).map(({ start, end, severity, message, isDead }): Lint => ({
    start,
    end,
    severity,
    message,
    isDead,
  }));
  postMessage(lints);
});

// `loadedWorker` waits for this.
postMessage('loaded');
