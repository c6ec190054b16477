import { FilePen, SquareArrowOutUpRight } from 'lucide-react';

import { required } from '#core/errors';
import { counterpartsIn, isBorrowed } from '#core/language/edits/borrowed';
import { override } from '#core/language/edits/declarations';
import type { Site } from '#core/language/edits/outline';

import type { Command } from '../../../commands/command';
import type { OpenDocument } from '../../../state/documents/document';
import { openUsed } from '../../../state/documents/files';
import { goToSite, perform } from '../../../state/documents/selection';
import { activeDocument } from '../../../state/documents/store';
import { focusGraph } from '../../../state/focus';
import { onAnySelection } from './selection';

export async function openDefinition(site: Site): Promise<void> {
  await openUsed(required(site.within).source.file);
  const opened = required(activeDocument());
  // Its tab may have been edited since the file was read, so the offset would not do.
  const there = counterpartsIn(opened.shown)(site);
  if (there) goToSite(opened, there);
  focusGraph();
}

export function overrideHere(document: OpenDocument, { within }: Site): void {
  perform(document, (parsed) => override(parsed, required(within).name));
}

const needsBorrowed = (site: Site): string | undefined =>
  isBorrowed(site) ? undefined : 'Select a node of a define that comes from a used file.';

export const BORROWED_COMMANDS = {
  open: {
    id: 'node.openDefinition',
    label: 'Open at definition',
    icon: SquareArrowOutUpRight,
    keys: ['Alt+F12'],
    ...onAnySelection((_, site) => openDefinition(site), needsBorrowed),
  },
  override: {
    id: 'node.override',
    label: 'Override here',
    icon: FilePen,
    keys: ['Alt+Shift+O'],
    ...onAnySelection(overrideHere, needsBorrowed),
  },
} satisfies Record<string, Command>;
