import type { SourceFile } from '#core/language/diagnostics';
import { baseName, listed } from '#core/wording';
import { parseTreeFile } from '#core/worlds/registry';

import { service } from '../connection/service';
import { tell } from '../ui/toasts';
import type { Draft } from './document';
import { exampleNamed } from './examples';
import { beside } from './paths';
import { readUsed } from './used-files';

/** The examples beside this one that it needs, directly or not. */
function neighboursUsedBy(example: SourceFile): Set<SourceFile> {
  const found = new Set<SourceFile>();
  parseTreeFile(example, (path, from) => {
    const used = readUsed(path, from);
    const neighbour = exampleNamed(beside(example.file, baseName(used.file)));
    if (used === neighbour) found.add(used);
    return used;
  });
  return found;
}

/** An example that is saved alone would lose the files that it names. None of the user's is replaced. */
export async function saveUsedExamples({ example, text }: Draft, target: string): Promise<void> {
  if (example === null) return;
  const results = await Promise.all(
    [...neighboursUsedBy({ file: example, text })].map((used) =>
      service.documents.write({
        path: beside(target, baseName(used.file)),
        text: used.text,
        expectedRevision: null,
      }),
    ),
  );
  const written = results.flatMap((result) => (result.conflict ? [] : [result.name]));
  if (written.length > 0) tell(`Also saved ${listed(written)}, which ${baseName(target)} needs.`);
}
