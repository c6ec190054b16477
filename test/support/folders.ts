import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

import { onTestFinished } from 'vitest';

export type FolderContents = Readonly<Record<string, string | Uint8Array>>;

export function writeFiles(folder: string, contents: FolderContents): void {
  for (const [name, content] of Object.entries(contents)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/** A new folder that lasts as long as the running test. */
export function folderWith(contents: FolderContents = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'espalier-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, contents);
  return folder;
}
