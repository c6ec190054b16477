import { pathsIn, setPath } from '#core/language/edits/paths';
import { applyChange, type Change } from '#core/language/edits/text-edit';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { baseName, listed } from '#core/wording';

import { service } from '../connection/service';
import { tell } from '../ui/toasts';
import { exampleUsedBy } from './examples';
import { beside } from './paths';

/**
 * An example that is saved alone would lose the examples that it names, so they are saved beside it.
 * Gives the edits after which it names those copies.
 */
export async function saveUsedExamples(example: SourceFile, target: string): Promise<Change> {
  const names = new Map<SourceFile, Promise<string>>();
  const written: string[] = [];

  async function namingCopies({ file, text }: SourceFile): Promise<Change> {
    const edits = pathsIn(text).flatMap((named) => {
      const used = exampleUsedBy(file, named.path);
      if (!used) return [];
      const name = names.get(used) ?? saveCopy(used);
      names.set(used, name);
      return name.then((copy) => setPath(named, copy));
    });
    return Promise.all(edits);
  }

  /** A file of the user's that has its name but not its text is neither replaced nor used. */
  async function saveCopy(used: SourceFile, number = 1): Promise<string> {
    const text = applyChange(used.text, await namingCopies(used));
    const name = baseName(used.file).replace(/(?=\.\w+$)/, number === 1 ? '' : `-${number}`);
    if (name.toLowerCase() === baseName(target).toLowerCase()) return saveCopy(used, number + 1);
    const path = beside(target, name);
    const { conflict } = await service.documents.write({ path, text, expectedRevision: null });
    if (!conflict) written.push(name);
    const there = await service.documents.read({ path, kind: 'tree' }).catch(() => undefined);
    return !conflict || there?.text === text ? name : saveCopy(used, number + 1);
  }

  const change = await namingCopies(example);
  if (written.length > 0) tell(`Also saved ${listed(written)}, which ${baseName(target)} needs.`);
  return change;
}
