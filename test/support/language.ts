import { InputError } from '#core/errors';
import { describe } from '#core/language/syntax/diagnostics';
import { parseTreeFile } from '#core/worlds/registry';

/** Parses `text` as a.bt, beside the other files of a folder that exists only here. */
export function parse(text: string, others: Record<string, string> = {}) {
  const folder: Record<string, string | undefined> = { 'a.bt': text, ...others };
  return parseTreeFile({ file: 'a.bt', text }, (file) => {
    const used = folder[file];
    if (used === undefined) throw new InputError(`There is no file ${file}.`);
    return { file, text: used };
  });
}

export function problemsIn(text: string, others?: Record<string, string>) {
  return parse(text, others).diagnostics.map(describe);
}
