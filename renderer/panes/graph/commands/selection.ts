import type { Site } from '#core/language/edits/outline';

import type { Command } from '../../../commands/command';
import { onDocument } from '../../../state/documents/commands';
import type { OpenDocument } from '../../../state/documents/document';
import { graphBlocked, selectedSite, siteBlocked } from '../../../state/documents/store';
import { GRAPH } from '../../../state/focus';

type Run = (document: OpenDocument, site: Site) => unknown;

type Obstacle = (site: Site, document: OpenDocument) => string | undefined;

type Parts = Pick<Command, 'blocked' | 'run' | 'focus'>;

/** The parts of a command that edits the selected node. */
export function onSelection(run: Run, blocked?: Obstacle): Parts {
  return onAnySelection(
    run,
    (site, document) => siteBlocked(document, site) ?? blocked?.(site, document),
  );
}

/** Why something that only our own language has cannot be done to a document. */
export function notInXml({ shown }: OpenDocument): string | undefined {
  return shown.xml && "BehaviorTree.CPP's XML has no such thing.";
}

/** As `onSelection`, for what XML lacks. */
export function onOurSelection(run: Run, blocked?: Obstacle): Parts {
  return onSelection(run, (site, document) => notInXml(document) ?? blocked?.(site, document));
}

/** The parts of a command that leaves the selected node alone, which may so be in a used file. */
export function onAnySelection(run: Run, blocked?: Obstacle): Parts {
  return {
    focus: GRAPH,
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
