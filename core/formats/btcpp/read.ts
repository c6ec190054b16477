import { unlessRefused } from '../../errors';
import type { Vocabularies } from '../../language/checking/parse';
import type { SourceFile } from '../../language/syntax/diagnostics';
import { xmlFileOf } from '../../language/xml/project';
import type { ImportChoices } from '../foreign-names';
import { exportedKindOf } from './marks';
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
    choices.kind === 'task' || unlessRefused(() => exportedKindOf(xmlFileOf(source))) === 'task'
      ? undefined
      : unlessRefused(() => readActions(source, vocabularies, choices));
  return actions ?? readTasks(source, vocabularies, choices);
}
