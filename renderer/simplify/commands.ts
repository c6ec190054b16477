import { ListOrdered, Scissors, WandSparkles } from 'lucide-react';

import type { Command } from '../commands/command';
import { onDocument } from '../documents/commands';
import { whyUnsound } from '../documents/document';
import { frameAfresh } from '../editor/graph/camera';
import { perform } from '../editor/graph/selection';
import { unplayable } from '../testing/commands';
import { type Mode, showSimplifier } from './SimplifyDialog';

function opening(mode: Mode, blocked = whyUnsound): Pick<Command, 'blocked' | 'run'> {
  return onDocument(async (document) => {
    const change = await showSimplifier(document, mode);
    if (!change) return;
    perform(document, () => change);
    // The part that was in view may be gone, and what is left may fit at a larger size.
    frameAfresh();
  }, blocked);
}

export const SIMPLIFY_COMMANDS = {
  simplify: {
    id: 'edit.simplify',
    label: 'Simplify…',
    icon: WandSparkles,
    keys: ['Mod+Shift+Y'],
    ...opening('exact'),
  },
  prune: {
    id: 'edit.prune',
    label: 'Prune by measuring…',
    icon: Scissors,
    keys: ['Mod+Shift+U'],
    ...opening('prune', unplayable),
  },
  rewrite: {
    id: 'edit.rewriteAsSelect',
    label: 'Rewrite as Select/When…',
    icon: ListOrdered,
    keys: ['Mod+Shift+L'],
    ...opening('select'),
  },
} satisfies Record<string, Command>;
