import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { counted } from '#core/wording';

import { explained } from '../../service/files/disk';
import { EXAMPLES } from '../../service/files/examples';
import { printLine, save } from '../io/output';

/** A file that is already there may have been edited, so it is never replaced. */
export function copyExamples(folder: string): void {
  const names = readdirSync(EXAMPLES, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /\.\w+$/.test(name),
  );
  const missing = names.filter((name) => !existsSync(join(folder, name)));
  for (const name of missing) {
    const copy = join(folder, name);
    explained('write', copy, () => mkdirSync(dirname(copy), { recursive: true }));
    save(copy, readFileSync(join(EXAMPLES, name), 'utf8'));
  }
  const kept = names.length - missing.length;
  printLine(
    `Copied ${counted(missing.length, 'example')} to ${folder}.` +
      (kept > 0 ? ` Left alone: ${kept} already there.` : ''),
  );
}
