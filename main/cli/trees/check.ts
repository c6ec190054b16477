import { assertSound, errorsOf } from '#core/language/checking/document';
import { formatDocument } from '#core/language/edits/format';
import { describe } from '#core/language/syntax/diagnostics';
import { lintsOf } from '#core/simplify/lints';

import type { HostFlags } from '../flags';
import { assertIsFile, forEachFile, readTree } from '../io/inputs';
import { print, printLine, save } from '../io/output';

/** Silent for a clean file. Warnings and hints are printed, and only errors fail it. */
export function check(names: readonly string[], flags: HostFlags): Promise<void> {
  return forEachFile(names, async (name) => {
    const { document } = await readTree(name, flags);
    const isSound = errorsOf(document).length === 0;
    const problems = [...document.diagnostics, ...(isSound ? lintsOf(document) : [])];
    for (const problem of problems) printLine(describe(problem));
    if (!isSound) process.exitCode = 1;
  });
}

export function fmt(
  names: readonly string[],
  flags: HostFlags & { write?: boolean },
): Promise<void> {
  return forEachFile(names, async (name) => {
    if (flags.write) assertIsFile(name);
    const { document } = await readTree(name, flags);
    // XML can be laid out whatever its nodes mean.
    if (!document.xml) assertSound(document);
    const text = formatDocument(document);
    if (!flags.write) print(text);
    else if (text !== document.source.text) save(name, text, { inPlace: name });
  });
}
