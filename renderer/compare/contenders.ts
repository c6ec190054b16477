import { whyNoRoundRobin } from '#core/analysis/round-robin';
import { LIMITS } from '#core/limits';

import type { OpenDocument, Source } from '../documents/document';
import { showWorkspace } from '../shell/state';
import { useMode } from './mode';
import { FOLLOWING, Roster } from './roster';

export type { Contender } from './roster';

/** The first is the one that the others are measured against. */
export const CONTENDERS = new Roster({ noun: 'comparison', most: LIMITS.contenders });

export const ENTRANTS = new Roster({
  noun: 'round robin',
  most: LIMITS.entrants,
  whyRefused: whyNoRoundRobin,
});

export const {
  store: useContenders,
  whyFull,
  showPicker: showContenderPicker,
  remove: removeContender,
  putFirst,
  openInDesign,
  rereadFiles,
} = CONTENDERS;

/** Shows the comparison, with this among its contenders. It returns whether it was new there. */
export function addContender(source: Source, origin: string): boolean {
  useMode.setState('paired', true);
  showWorkspace('compare');
  return CONTENDERS.add(source, origin);
}

export function addTab(tab: OpenDocument): boolean {
  return addContender(tab, FOLLOWING);
}
