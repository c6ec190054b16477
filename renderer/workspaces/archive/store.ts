import { ChartLine, Star } from 'lucide-react';
import { create } from 'zustand';

import type { PopulationView } from '#core/analysis/population';

import type { Command } from '../../commands/command';
import { showWorkspace, useChosenRun } from '../../state/navigation';

export type Section = 'runs' | 'overlay' | 'library';

export interface Address {
  readonly generation: number;
  readonly slot: number;
}

/** Where the user is in one run. It is kept, so that a visit to Design does not lose it. */
interface Bookmark {
  /** Without one, the latest is shown. */
  readonly generation?: number;
  /** Without one, the champion is shown. */
  readonly chosen?: Address;
  readonly view: PopulationView;
}

interface Browsing {
  readonly section: Section;
  /** What is typed to search the runs, and the library. */
  readonly runSearch: string;
  readonly starSearch: string;
  /** The ids of the runs to overlay. */
  readonly ticked: readonly number[];
  readonly star?: number;
  readonly detail: 'tree' | 'lineage';
  readonly bookmarks: Readonly<Record<number, Bookmark>>;
}

export const NO_FILTER = { bounds: {}, uses: [], equivalentTo: undefined };

const FIRST_VISIT: Bookmark = {
  view: { ...NO_FILTER, sort: 'rank', descending: false, grouped: false },
};

export const useBrowsing = create<Browsing>(() => ({
  section: 'runs',
  runSearch: '',
  starSearch: '',
  ticked: [],
  detail: 'tree',
  bookmarks: {},
}));

export function showSection(section: Section): void {
  useBrowsing.setState({ section });
  showWorkspace('archive');
}

export function useBookmark(run: number): Bookmark {
  return useBrowsing(({ bookmarks }) => bookmarks[run] ?? FIRST_VISIT);
}

function mark(run: number, change: (bookmark: Bookmark) => Partial<Bookmark>): void {
  useBrowsing.setState(({ bookmarks }) => {
    const before = bookmarks[run] ?? FIRST_VISIT;
    return { bookmarks: { ...bookmarks, [run]: { ...before, ...change(before) } } };
  });
}

export function changeView(run: number, change: Partial<PopulationView>): void {
  mark(run, ({ view }) => ({ view: { ...view, ...change } }));
}

export function showGeneration(run: number, generation: number): void {
  // A slot names a group only within its own generation.
  mark(run, (now) =>
    now.generation === generation
      ? {}
      : { generation, view: { ...now.view, equivalentTo: undefined } },
  );
}

/** This also keeps a live run from moving on to its next generation from under the choice. */
export function choose(run: number, { generation, slot }: Address): void {
  showGeneration(run, generation);
  mark(run, () => ({ chosen: { generation, slot } }));
}

export function chooseChampion(run: number): void {
  mark(run, () => ({ chosen: undefined }));
}

// Another workspace may send the user here to see a run, even the one that is already chosen.
useChosenRun.subscribe((now, before) => {
  if (now.evolve === before.evolve) useBrowsing.setState({ section: 'runs' });
});

export const ARCHIVE_COMMANDS: readonly Command[] = [
  {
    id: 'archive.overlay',
    label: 'Overlay runs',
    icon: ChartLine,
    run: () => showSection('overlay'),
  },
  {
    id: 'archive.library',
    label: 'Library of starred trees',
    icon: Star,
    run: () => showSection('library'),
  },
];
