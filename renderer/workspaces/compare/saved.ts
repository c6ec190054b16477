import { FileDiff } from 'lucide-react';

import { InputError } from '#core/errors';
import { pathsIn } from '#core/language/edits/paths';

import type { Command } from '../../commands/command';
import { askToOpen } from '../../state/consent';
import { onDocument } from '../../state/documents/commands';
import {
  type OpenDocument,
  parseAs,
  playable,
  readItsFiles,
  resolvedText,
  whyUnplayable,
} from '../../state/documents/document';
import { documentWithId } from '../../state/documents/store';
import { unplayable } from '../../state/tests';
import { addContender, CONTENDERS, FOLLOWING, useContenders } from './contenders';
import { useView } from './view';

/** It has no file to start from, so whatever it takes from other files is written into it. */
function savedTextOf(document: OpenDocument): string {
  const { cleanText } = document;
  const saved = parseAs(document, cleanText);
  const program = playable(saved)?.program;
  if (!program) throw new InputError(`The saved version cannot be played. ${whyUnplayable(saved)}`);
  return saved.xml || pathsIn(cleanText).length > 0 ? resolvedText(program) : cleanText;
}

export const COMPARE_WITH_SAVED: Command = {
  id: 'run.compareSaved',
  label: 'Compare with the saved version',
  icon: FileDiff,
  ...onDocument(
    async ({ id, parsed }) => {
      const document = (await askToOpen(parsed)) && documentWithId(id);
      if (!document) return;
      const saved = { name: `${document.name}, as saved`, text: savedTextOf(document) };
      await readItsFiles(saved);
      for (const contender of useContenders.getState()) CONTENDERS.remove(contender.id);
      addContender(saved, 'Saved version');
      addContender(document, FOLLOWING);
      useView.setState({ view: 'replays', onlyLost: true });
    },
    (document) =>
      unplayable(document) ??
      (document.text === document.cleanText
        ? 'It has not been edited since it was saved.'
        : undefined),
  ),
};
