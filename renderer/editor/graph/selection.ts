import type { TreeDocument } from '#core/language/document';
import { outlineOf, type Site } from '#core/language/edits/outline';
import type { Change } from '#core/language/edits/text-edit';

import type { Command } from '../../commands/command';
import { onDocument } from '../../documents/commands';
import { hasErrors, type OpenDocument } from '../../documents/document';
import { applyGesture, documentWithId } from '../../documents/store';
import { InputError } from '#core/errors';

const MEND_FIRST = 'Mend the errors in the text before editing the graph.';

export function selectedSite(document: OpenDocument | undefined): Site | undefined {
  return document && outlineOf(document.shown).startingAt(document.selection);
}

/** Why the graph cannot be edited. While the text has errors, the graph shows other text. */
export function graphBlocked(document: OpenDocument): string | undefined {
  return hasErrors(document.parsed) ? MEND_FIRST : undefined;
}

/** Carries out a gesture that was begun on `document`, which a dialog may have kept waiting. */
export function perform(
  document: OpenDocument,
  gesture: (parsed: TreeDocument) => Change,
  mergeKey?: string,
): void {
  const reason = graphBlocked(document);
  if (reason) throw new InputError(reason);
  if (documentWithId(document.id)?.text !== document.text) {
    throw new InputError('The text changed meanwhile, so nothing was done. Try again.');
  }
  applyGesture(document.id, gesture(document.parsed), mergeKey);
}

/** The parts of a command that edits the selected node. */
export function onSelection(
  run: (document: OpenDocument, site: Site) => unknown,
  blocked?: (site: Site, document: OpenDocument) => string | undefined,
): Pick<Command, 'blocked' | 'run' | 'inGraph'> {
  return {
    inGraph: true,
    ...onDocument(
      (document) => {
        const site = selectedSite(document);
        return site && run(document, site);
      },
      (document) => {
        const site = selectedSite(document);
        return (
          graphBlocked(document) ?? (site ? blocked?.(site, document) : 'Select a node first.')
        );
      },
    ),
  };
}
