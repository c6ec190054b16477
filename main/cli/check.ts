import { describe } from '#core/language/diagnostics';
import { errorsOf } from '#core/language/document';
import { lintsOf } from '#core/simplify/lints';

import type { HostFlags } from './flags';
import { forEachFile, readTree } from './inputs';
import { printLine } from './output';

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
