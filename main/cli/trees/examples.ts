import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { counted } from '#core/wording';

import { explained } from '../../service/files/disk';
import { BUILT_MAIN } from '../../web/page';
import { printLine, save } from '../io/output';

const SHIPPED = join(BUILT_MAIN, '..', '..', 'examples');

/** A file that is already there may have been edited, so it is never replaced. */
export function copyExamples(folder: string): void {
  const names = readdirSync(SHIPPED, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /\.\w+$/.test(name),
  );
  const missing = names.filter((name) => !existsSync(join(folder, name)));
  for (const name of missing) {
    const copy = join(folder, name);
    explained('write', copy, () => mkdirSync(dirname(copy), { recursive: true }));
    save(copy, readFileSync(join(SHIPPED, name), 'utf8'));
  }
  const kept = names.length - missing.length;
  printLine(
    `Copied ${counted(missing.length, 'example')} to ${folder}.` +
      (kept > 0 ? ` Left alone: ${kept} already there.` : ''),
  );
}
