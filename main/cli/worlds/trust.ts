import { statSync } from 'node:fs';
import { dirname } from 'node:path';

import { InputError } from '#core/errors';

import { explained } from '../../service/files/disk';
import { distrust, trust, trustedFolders, trustForNow } from '../../worlds/trust';
import { files } from '../io/inputs';
import { printLine } from '../io/output';

/** What `--trust` means to the app, which is given no one world. */
export function trustHere(): void {
  trustForNow(files.locate('.'));
}

export function changeTrust(path: string | undefined, remove = false): void {
  if (path === undefined) {
    if (remove) throw new InputError('Name the folder whose trust --remove is to withdraw.');
    return printLine(trustedFolders().join('\n') || 'No folder is trusted.');
  }
  const real = files.locate(path);
  if (remove) {
    const above = distrust(real);
    if (above) throw new InputError(`${real} is still trusted, as it lies within ${above}.`);
    return printLine(`${real} is not trusted.`);
  }
  if (!explained('read', path, () => statSync(real)).isDirectory())
    throw new InputError(
      `Trust is for a folder, and ${path} is a file. Name ${dirname(path)} instead.`,
    );
  trust(real);
  printLine(`Simulators in ${real}, and in the folders within it, may now run.`);
}
