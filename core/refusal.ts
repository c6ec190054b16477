import { InputError } from './errors';
import { describe, type SourceFile } from './language/syntax/diagnostics';

/** The error for what stands at an offset of a file, as `file:line:column: message`. */
export function refusal(source: SourceFile, at: number, message: string): InputError {
  return new InputError(describe({ source, start: at, end: at, severity: 'error', message }));
}

export function assertWithin({ file, text }: SourceFile, mostBytes: number, what: string): void {
  if (text.length <= mostBytes) return;
  throw new InputError(`${file} is larger than the limit of ${mostBytes / 1e6} MB for ${what}.`);
}
