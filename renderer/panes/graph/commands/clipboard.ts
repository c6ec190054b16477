import { ClipboardPaste, Copy, Scissors } from 'lucide-react';

import { clip, type Clipping, paste, pasteTarget } from '#core/language/edits/clipboard';
import type { Site } from '#core/language/edits/outline';
import { clear } from '#core/language/edits/slots';

import type { Command } from '../../../commands/command';
import type { OpenDocument } from '../../../state/documents/document';
import { assertEditable, perform } from '../../../state/documents/store';
import { onAnySelection, onSelection } from './selection';

/*
 * The clipboard holds only the subtree, which is what other programs want. Its declarations wait in
 * the browser's storage, where another tab finds them too, and so does this one after a reload.
 */

const TEXT_KEY = 'espalier-copied-text';
const DECLARATIONS_KEY = 'espalier-copied-declarations';

let unstored: Clipping | undefined;

export function remember(clipping: Required<Clipping>): void {
  unstored = undefined;
  localStorage.removeItem(TEXT_KEY);
  try {
    localStorage.setItem(DECLARATIONS_KEY, clipping.declarations);
    localStorage.setItem(TEXT_KEY, clipping.text);
  } catch {
    // A subtree can be larger than the storage.
    localStorage.removeItem(DECLARATIONS_KEY);
    unstored = clipping;
  }
}

/** The clipboard's text, with its declarations if it was copied from a graph. */
export function clippingOf(pasted: string): Clipping {
  const text = pasted.replaceAll('\r\n', '\n');
  if (localStorage.getItem(TEXT_KEY) === text)
    return { text, declarations: localStorage.getItem(DECLARATIONS_KEY) ?? '' };
  return unstored?.text === text ? unstored : { text };
}

async function copy({ parsed }: OpenDocument, site: Site): Promise<void> {
  const clipping = clip(parsed, site);
  remember(clipping);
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
      perform(document, (parsed) => clear(parsed, site));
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
