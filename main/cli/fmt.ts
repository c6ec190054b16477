import { assertSound } from '#core/language/document';
import { formatDocument } from '#core/language/format';

import type { HostFlags } from './flags';
import { assertIsFile, forEachFile, readTree } from './inputs';
import { print, save } from './output';

export function fmt(
  names: readonly string[],
  flags: HostFlags & { write?: boolean },
): Promise<void> {
  return forEachFile(names, async (name) => {
    if (flags.write) assertIsFile(name);
    const { document } = await readTree(name, flags);
    assertSound(document);
    const text = formatDocument(document);
    if (!flags.write) print(text);
    else if (text !== document.source.text) save(name, text, { inPlace: name });
  });
}
