import { unlessRefused } from '../../errors';
import type { Vocabularies } from '../../language/checking/parse';
import type { SourceFile } from '../../language/syntax/diagnostics';
import { entriesIn } from '../../language/xml/models';
import { xmlFileOf } from '../../language/xml/project';
import { valueIn } from '../../language/xml/syntax';
import type { ImportChoices } from '../foreign-names';
import { readActions } from './read-actions';
import { readTasks } from './read-tasks';

/** The text of a tree file: an action tree if the XML can be one in some world, and otherwise a task tree. */
export function readBtcpp(
  source: SourceFile,
  vocabularies: Vocabularies,
  choices: ImportChoices,
): string {
  if (choices.kind === 'action') return readActions(source, vocabularies, choices);
  const actions =
    choices.kind === 'task' || isTaskExport(source)
      ? undefined
      : unlessRefused(() => readActions(source, vocabularies, choices));
  return actions ?? readTasks(source, vocabularies, choices);
}

/** Both kinds of export name their world, and only an action tree's model has `DeclareParam`. */
function isTaskExport(source: SourceFile): boolean {
  const file = unlessRefused(() => xmlFileOf(source));
  if (!file || valueIn(file.root, 'world') === undefined) return false;
  const hasModel = file.root.children.some(({ name }) => name === 'TreeNodesModel');
  return hasModel && !entriesIn(file).some((entry) => valueIn(entry, 'ID') === 'DeclareParam');
}
