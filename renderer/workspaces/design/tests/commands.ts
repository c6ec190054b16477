import { Ban, Pin } from 'lucide-react';

import type { Command } from '../../../commands/command';
import { onDocument } from '../../../state/documents/commands';
import { unplayable } from '../../../state/tests';
import { pinTurn } from './adding';

export const PIN_COMMANDS = {
  does: {
    id: 'tests.pin',
    label: 'Pin this turn: here it should do this',
    icon: Pin,
    keys: ['Alt+Shift+H'],
    ...onDocument((document) => pinTurn(document, 'does'), unplayable),
  },
  never: {
    id: 'tests.pinNever',
    label: 'Pin this turn: never this',
    icon: Ban,
    keys: ['Alt+Shift+J'],
    ...onDocument((document) => pinTurn(document, 'never'), unplayable),
  },
  selected: {
    id: 'tests.pinSelected',
    label: 'Pin this turn: it should do this node',
    ...onDocument((document) => pinTurn(document, 'selected'), unplayable),
  },
} satisfies Record<string, Command>;
