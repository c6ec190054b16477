import { GitCompareArrows } from 'lucide-react';

import type { Command } from '../commands/command';
import { onDocument } from '../documents/commands';
import { unplayable } from '../testing/commands';
import { addTab, showContenderPicker, whyFull } from './contenders';

export const COMPARE_COMMANDS = {
  compareWith: {
    id: 'run.compare',
    label: 'Compare with…',
    icon: GitCompareArrows,
    ...onDocument(async (document) => {
      addTab(document);
      if (!whyFull()) await showContenderPicker();
    }, unplayable),
  },
} satisfies Record<string, Command>;
