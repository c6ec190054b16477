import { InputError } from '#core/errors';
import { lenderOf, siteWithKey } from '#core/language/edits/borrowed';
import type { Site } from '#core/language/edits/outline';
import type { Change } from '#core/language/edits/text-edit';
import type { TreeDocument } from '#core/language/program/document';

import type { Command } from '../../commands/command';
import { onDocument } from '../../documents/commands';
import { hasErrors, type OpenDocument } from '../../documents/document';
import { applyGesture, documentWithId } from '../../documents/store';

export function selectedSite(document: OpenDocument | undefined): Site | undefined {
  return document && siteWithKey(document.shown, document.selection);
}

/** Why the graph cannot be edited. While the text has errors, the graph shows other text. */
export function graphBlocked(document: OpenDocument): string | undefined {
  return hasErrors(document.parsed)
    ? 'Mend the errors in the text before editing the graph.'
    : undefined;
}

/** Why one node cannot be edited. */
export function siteBlocked(document: OpenDocument, site: Site): string | undefined {
  const lender = lenderOf(site);
  return (
    graphBlocked(document) ??
    (lender && `${site.within?.name} is defined in ${lender}. Open it there, or override it here.`)
  );
}

export function assertEditable(document: OpenDocument, site: Site): void {
  const reason = siteBlocked(document, site);
  if (reason) throw new InputError(reason);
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

type Run = (document: OpenDocument, site: Site) => unknown;
type Obstacle = (site: Site, document: OpenDocument) => string | undefined;
type Parts = Pick<Command, 'blocked' | 'run' | 'inGraph'>;

/** The parts of a command that edits the selected node. */
export function onSelection(run: Run, blocked?: Obstacle): Parts {
  return onAnySelection(
    run,
    (site, document) => siteBlocked(document, site) ?? blocked?.(site, document),
  );
}

/** The parts of a command that leaves the selected node alone, which may so be in a used file. */
export function onAnySelection(run: Run, blocked?: Obstacle): Parts {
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
