import { accessSync, constants, existsSync } from 'node:fs';
import { dirname, resolve, sep } from 'node:path';

import { defaultArchivePath } from '../archive/connection';
import { realPath, regularFile } from '../service/disk';
import { explained } from '../service/file-errors';

/** A run can take hours, so a result with nowhere to go is refused before the work starts. */
export function assertSavable(out: string, archive = defaultArchivePath(), input?: string): void {
  explained('write', out, () => {
    const path = realPath(resolve(out));
    if (path === realPath(resolve(archive))) throw new Error('it is the archive');
    if (input !== undefined && path === realPath(resolve(input)))
      throw new Error('it is the file that is being converted');
    // The trailing separator makes this fail for a file that stands in the folder's place.
    accessSync(dirname(path) + sep, constants.W_OK);
    if (!existsSync(path)) return;
    regularFile(path);
    accessSync(path, constants.W_OK);
  });
}
