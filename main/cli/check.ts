import { describe } from '#core/language/diagnostics';
import { errorsOf } from '#core/language/document';
import { lintsOf } from '#core/simplify/lints';

import { forEachFile, readTreeFile } from './inputs';

/** Silent for a clean file. Warnings and hints are printed, and only errors fail it. */
export function check(paths: readonly string[]): void {
  forEachFile(paths, (path) => {
    const document = readTreeFile(path);
    const isSound = errorsOf(document).length === 0;
    const problems = [...document.diagnostics, ...(isSound ? lintsOf(document) : [])];
    for (const problem of problems) console.log(describe(problem));
    if (!isSound) process.exitCode = 1;
  });
}
