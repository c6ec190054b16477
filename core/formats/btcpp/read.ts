import { unlessRefused } from '../../errors';
import type { Vocabularies } from '../../language/checking/parse';
import { takeName } from '../../language/edits/node-names';
import type { SourceFile } from '../../language/syntax/diagnostics';
import { decimalValue } from '../../language/syntax/syntax';
import { BUILTINS } from '../../language/vocabulary/builtins';
import { xmlFileOf } from '../../language/xml/project';
import type { ImportChoices } from '../foreign-names';
import { type ImportedFile, type ImportedNode, treeFileOf } from '../imported-tree';
import { exportedKindOf } from './marks';
import { readActions } from './read-actions';
import { readTasks } from './read-tasks';

/** The text of a tree file: a task tree, unless the XML was an action tree or loses nothing as one. */
export function readBtcpp(
  source: SourceFile,
  vocabularies: Vocabularies,
  choices: ImportChoices,
): string {
  const { kind, onPlaced } = choices;
  if (kind === 'action')
    return treeFileOf(source, readActions(source, vocabularies, choices), onPlaced);
  const exportedAs = kind ?? unlessRefused(() => exportedKindOf(xmlFileOf(source)));
  const asActions = (): string | undefined => {
    const file = readActions(source, vocabularies, choices);
    return exportedAs || losesNothing(file) ? treeFileOf(source, file, onPlaced) : undefined;
  };
  const actions = exportedAs === 'task' ? undefined : unlessRefused(asActions);
  return actions ?? readTasks(source, vocabularies, choices);
}

/** Whether an action tree does just what the XML does, and has a place for each of its names. */
function losesNothing({ vocabulary, forms }: ImportedFile): boolean {
  const readsNothing = ({ word, children = [] }: ImportedNode): boolean =>
    vocabulary.find(word)?.type === 'action' &&
    children.every((child) => decimalValue(child.word) !== undefined || readsNothing(child));
  const isAsWritten = ({ word, note, children = [] }: ImportedNode): boolean => {
    // Nodes that are merged into one have room for only one name.
    if (takeName('node', takeName('node', note).rest).name !== undefined) return false;
    // A Do decides its later steps before the first has run.
    if (word === BUILTINS.Do.name && !children.slice(1).every(readsNothing)) return false;
    return children.every(isAsWritten);
  };
  // In a user's own game an action may fail after it has run, and a Select would not then try the next.
  return !vocabulary.source && forms.every(isAsWritten);
}
