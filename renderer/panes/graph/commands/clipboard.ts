import { ClipboardPaste, Copy, Scissors } from 'lucide-react';

import { pasteTarget } from '#core/language/edits/clipboard';
import { clip, cut, paste } from '#core/language/edits/gestures';
import type { Site } from '#core/language/edits/outline';
import { withDecorators } from '#core/language/edits/stacks';

import type { Command } from '../../../commands/command';
import { clippingOf, remember } from '../../../state/documents/clipboard';
import type { OpenDocument } from '../../../state/documents/document';
import { assertEditable, perform } from '../../../state/documents/store';
import { onAnySelection, onSelection } from './selection';

async function copy({ id, parsed }: OpenDocument, site: Site): Promise<void> {
  const clipping = clip(parsed, withDecorators(site));
  remember(id, clipping);
  await navigator.clipboard.writeText(clipping.text);
}

export function pasteText(document: OpenDocument, site: Site, text: string): void {
  assertEditable(document, site);
  perform(document, (parsed) => paste(parsed, pasteTarget(site), clippingOf(text)));
}

export const CLIPBOARD_COMMANDS = {
  cut: {
    id: 'node.cut',
    label: 'Cut subtree',
    icon: Scissors,
    keys: ['Mod+X'],
    ...onSelection(async (document, site) => {
      // Only once it is safely on the clipboard.
      await copy(document, site);
      perform(document, (parsed) => cut(parsed, withDecorators(site)));
    }),
  },
  copy: {
    id: 'node.copy',
    label: 'Copy subtree',
    icon: Copy,
    keys: ['Mod+C'],
    ...onAnySelection(copy),
  },
  paste: {
    id: 'node.paste',
    label: 'Paste subtree',
    icon: ClipboardPaste,
    keys: ['Mod+V'],
    keysAreNative: true,
    ...onSelection(async (document, site) =>
      pasteText(document, site, await navigator.clipboard.readText()),
    ),
  },
} satisfies Record<string, Command>;
