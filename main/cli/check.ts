import { describe } from '#core/language/diagnostics';
import { errorsOf } from '#core/language/document';

import { forEachFile, readTreeFile } from './inputs';

/** Silent for a clean file. Warnings are printed, and only errors fail it. */
export function check(paths: readonly string[]): void {
  forEachFile(paths, (path) => {
    const document = readTreeFile(path);
    for (const diagnostic of document.diagnostics) console.log(describe(diagnostic));
    if (errorsOf(document).length > 0) process.exitCode = 1;
  });
}
