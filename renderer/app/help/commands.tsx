import { BookOpenText, Footprints } from 'lucide-react';

import type { Command } from '../../commands/command';
import { showDialog } from '../../ui/dialogs';
import { showTourStep } from './Tour';

export const HELP_COMMANDS = {
  manual: {
    id: 'help.manual',
    label: 'Read the manual',
    icon: BookOpenText,
    keys: ['Shift+F1'],
    async run() {
      const { Manual } = await import('./Manual');
      await showDialog((answer) => <Manual onClose={() => answer()} />);
    },
  },
  tour: { id: 'help.tour', label: 'Take the tour', icon: Footprints, run: () => showTourStep(0) },
} satisfies Record<string, Command>;
