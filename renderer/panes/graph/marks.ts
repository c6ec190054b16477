import { replaceEqualDeep } from '@tanstack/react-query';
import { useLayoutEffect } from 'react';
import { create } from 'zustand';

import { type Annotation, annotationsOn, overlayIn, useOverlays } from '../../state/annotations';
import type { BreakOn, OpenDocument } from '../../state/documents/document';
import { lintsByKey, type Problem, useLinted } from '../text/problems';
import { type Behind, behind } from './behind';
import type { Scene } from './flow';
import { matchesIn, useSearch } from './search';

/** What the selection, the search, the lints and the debugger show on a node. */
export interface Marks {
  /** Its key, if it is selected. */
  readonly selection?: number;
  readonly isFound?: boolean;
  readonly lint?: Pick<Problem, 'severity' | 'message'>;
  readonly breaks?: ReadonlySet<BreakOn>;
  readonly annotation?: Annotation;
  readonly behind?: Behind;
}

const UNMARKED: Marks = {};

/** By the ids of the nodes that are drawn. It changes on every frame of a replay, without the layout. */
const useAllMarks = create<Readonly<Record<string, Marks>>>(() => ({}));

export function useMarks(id: string): Marks {
  return useAllMarks((all) => all[id] ?? UNMARKED);
}

function showMarks(document: OpenDocument, sites: Scene['sites'], hidden: Scene['hidden']): void {
  const { query } = useSearch.getState();
  const matches = query ? matchesIn(document.shown, query) : undefined;
  const annotations = annotationsOn(document.shown, useOverlays.getState());
  const lints = lintsByKey(document);
  const all: Record<string, Marks> = {};
  for (const [id, site] of sites) {
    const { key } = site;
    const selection = key === document.selection ? key : undefined;
    const [isFound, lint] = [matches?.has(site), lints.get(key)];
    const [breaks, annotation] = [document.breakpoints.get(key), annotations?.get(site.outer)];
    if (selection !== undefined || isFound || lint || breaks || annotation)
      all[id] = { selection, isFound, lint, breaks, annotation };
  }
  for (const [id, branches] of hidden) {
    const found = behind(branches, document.shown.source, lints, document.breakpoints);
    if (found) all[id] = { ...all[id], behind: found };
  }
  useAllMarks.setState((before) => replaceEqualDeep(before, all), true);
}

/** Keeps the marks of these nodes up to date. */
export function useMarking(
  document: OpenDocument,
  sites: Scene['sites'],
  hidden: Scene['hidden'],
): void {
  useLayoutEffect(() => {
    const show = (): void => showMarks(document, sites, hidden);
    show();
    const stops = [
      useSearch.subscribe(show),
      useLinted.subscribe(show),
      useOverlays.subscribe((now, before) => overlayIn(now) !== overlayIn(before) && show()),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [document, sites, hidden]);
}
