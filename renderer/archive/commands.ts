import { ChartLine, Star } from 'lucide-react';

import type { Command } from '../commands/command';
import { showShelf } from './store';

export const ARCHIVE_COMMANDS: readonly Command[] = [
  {
    id: 'archive.overlay',
    label: 'Overlay runs',
    icon: ChartLine,
    run: () => showShelf('overlay'),
  },
  {
    id: 'archive.library',
    label: 'Library of starred trees',
    icon: Star,
    run: () => showShelf('library'),
  },
];
