import { FlaskConical, Play } from 'lucide-react';

import { episodeSeeds } from '#core/analysis/episodes';

import type { Command } from '../commands/command';
import { onDocument } from '../documents/commands';
import type { OpenDocument } from '../documents/document';
import { watch } from '../replay/store';
import { usePreferences } from '../shell/preferences';
import { whyUnplayable } from './playable';
import { runTest } from './store';

export const unplayable = ({ parsed }: OpenDocument): string | undefined => whyUnplayable(parsed);

export const TEST_COMMANDS = {
  test: {
    id: 'run.test',
    label: 'Test the tree',
    icon: FlaskConical,
    keys: ['Mod+Enter'],
    ...onDocument(runTest, unplayable),
  },
  watch: {
    id: 'run.watch',
    label: 'Watch an episode',
    icon: Play,
    keys: ['Mod+Shift+Enter'],
    ...onDocument((document) => {
      const [seed = 0] = episodeSeeds(usePreferences.getState().seed, 1);
      watch(document.id, { seed, episode: 0 });
      return runTest(document);
    }, unplayable),
  },
} satisfies Record<string, Command>;
