import { TextAlignStart } from 'lucide-react';

import { formattedText, relayout } from '#core/language/assist/layout';
import { isXml } from '#core/language/checking/document';
import { formatXml } from '#core/language/xml/edits/format';

import type { Command } from '../../commands/command';
import { onDocument } from '../../state/documents/commands';
import { hasErrors, type OpenDocument, parseAs } from '../../state/documents/document';
import { applyGesture, setText } from '../../state/documents/store';

/** Set while the text has the focus, for a command that must not load Monaco itself. */
export const focusedText: { selectAll?: () => void } = {};

function format(document: OpenDocument): void {
  const { id, parsed } = document;
  if (isXml(parsed)) return applyGesture(id, formatXml(parsed));
  const text = formattedText(parsed);
  if (hasErrors(parsed)) setText(id, text);
  else applyGesture(id, relayout(parsed, parseAs(document, text)));
}

export const TEXT_COMMANDS = {
  format: {
    id: 'text.format',
    label: 'Format the text',
    icon: TextAlignStart,
    keys: ['Alt+Shift+F'],
    ...onDocument(format),
  },
} satisfies Record<string, Command>;
