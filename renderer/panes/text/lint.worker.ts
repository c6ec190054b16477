import { InputError } from '#core/errors';
import type { UsedFileReader } from '#core/language/checking/scope';
import { isVocabularyPath } from '#core/language/checking/vocabulary-file';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import type { Finding } from '#core/simplify/linting/findings';
import { lintsOf } from '#core/simplify/lints';
import { parseTreeFile } from '#core/worlds/registry';

/** A file that an XML project's parse asks for. */
export interface Read {
  readonly path: string;
  readonly from: string;
  readonly found: SourceFile;
}

export type LintRequest = { readonly source: SourceFile } & (
  | { readonly reads: readonly Read[] }
  | {
      /** The declarations of every used file. */
      readonly used: string;
      /** The text of the vocabulary file, in a user's own world. */
      readonly vocabulary: string | undefined;
    }
);

function readerFor(request: LintRequest): UsedFileReader {
  return (path, from) => {
    if ('reads' in request) {
      const read = request.reads.find((each) => each.path === path && each.from === from);
      if (!read) throw new InputError(`Cannot read ${path}.`);
      return read.found;
    }
    const { used, vocabulary } = request;
    return vocabulary !== undefined && isVocabularyPath(path)
      ? { file: 'vocabulary', text: vocabulary }
      : { file: 'used', text: used };
  };
}

export type Lint = Pick<Finding, 'start' | 'end' | 'severity' | 'message' | 'isDead'>;

addEventListener('message', ({ data }: MessageEvent<LintRequest>) => {
  const document = parseTreeFile(data.source, readerFor(data));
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
