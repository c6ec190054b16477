import { Sprout } from 'lucide-react';

import type { Command } from '../commands/command';
import { onDocument } from '../documents/commands';
import { showWorkspace } from '../shell/state';
import { unplayable } from '../testing/commands';
import { useRunForm } from './store';

export const RUN_COMMANDS = {
  evolveFromTree: {
    id: 'run.evolve',
    label: 'Evolve from this tree…',
    icon: Sprout,
    keys: ['Mod+Shift+E'],
    ...onDocument(({ id, parsed }) => {
      useRunForm.setState({ from: [id], team: parsed.trees.length });
      showWorkspace('evolve');
    }, unplayable),
  },
} satisfies Record<string, Command>;
