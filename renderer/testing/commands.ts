import { FlaskConical, Play } from 'lucide-react';

import type { Command } from '../commands/command';
import { onDocument } from '../documents/commands';
import type { OpenDocument } from '../documents/document';
import { watch } from '../replay/store';
import { refreshScenarioFiles } from '../scenarios/store';
import { whyUnplayable } from './playable';
import { runTest } from './store';

export const unplayable = ({ parsed }: OpenDocument): string | undefined => whyUnplayable(parsed);

export const TEST_COMMANDS = {
  test: {
    id: 'run.test',
    label: 'Test the tree',
    icon: FlaskConical,
    keys: ['Mod+Enter'],
    ...onDocument(async (document) => {
      // The scenario may have been saved in another program a moment ago.
      await refreshScenarioFiles();
      await runTest(document);
    }, unplayable),
  },
  watch: {
    id: 'run.watch',
    label: 'Watch an episode',
    icon: Play,
    keys: ['Mod+Shift+Enter'],
    ...onDocument((document) => {
      watch(document.id, { episode: 0 });
      return runTest(document);
    }, unplayable),
  },
} satisfies Record<string, Command>;
