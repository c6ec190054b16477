import { Activity, ChevronFirst, ChevronLast, CircleDot, Scale } from 'lucide-react';

import { InputError, required } from '#core/errors';
import { labelOf } from '#core/language/program/print';
import { hasTasks } from '#core/language/program/program';
import { ANY_TYPE } from '#core/language/vocabulary/vocabulary';

import type { Command } from '../../commands/command';
import { useAnalysis } from '../../state/annotations';
import { askToOpen } from '../../state/consent';
import { onDocument } from '../../state/documents/commands';
import { type BreakOn, type OpenDocument, whyUnsurveyable } from '../../state/documents/document';
import { activeDocument, selectedSite, update } from '../../state/documents/store';
import { tell } from '../../ui/toasts';
import { useSession } from './session';
import { findRun } from './turns-running';

const needsSelection = (document: OpenDocument): string | undefined =>
  selectedSite(document) ? undefined : 'Select a node first.';

function jumping(way: 'earlier' | 'later'): Pick<Command, 'blocked' | 'run'> {
  return onDocument(async (document) => {
    const { session } = useSession.getState();
    if (session?.shown !== document.shown)
      throw new InputError('Watch an episode, or open the bench, first.');
    const { node } = required(selectedSite(document));
    const { turn, seek } = session.playback;
    const { found, everRuns } = await findRun(session.replay, node, turn, way);
    if (useSession.getState().session?.replay !== session.replay) return;
    const verb = node.type === 'task' ? 'starts' : 'runs';
    if (found !== undefined) seek(found);
    else
      tell(
        `${labelOf(node)} ${everRuns ? `${verb} on no ${way} ${session.unit}` : `never ${verb} in this episode`}.`,
      );
  }, needsSelection);
}

function needsTask(document: OpenDocument): string | undefined {
  const type = selectedSite(document)?.slot.type;
  const isTicked = hasTasks(document.shown) && (type === 'task' || type === ANY_TYPE);
  return isTicked ? undefined : 'Select a task, or a child of one, first.';
}

function breaking(kind: BreakOn): Pick<Command, 'blocked' | 'run' | 'checked'> {
  const checked = (): boolean => {
    const { selection = -1, breakpoints } = activeDocument() ?? {};
    return breakpoints?.get(selection)?.has(kind) ?? false;
  };
  const toggle = ({ id, selection = 0 }: OpenDocument): void =>
    update(id, (document) => {
      const breakpoints = new Map(document.breakpoints);
      const kinds = new Set(breakpoints.get(selection));
      if (!kinds.delete(kind)) kinds.add(kind);
      if (kinds.size > 0) breakpoints.set(selection, kinds);
      else breakpoints.delete(selection);
      return { ...document, breakpoints };
    });
  // One that an edit has left on another sort of node can still be taken off.
  const blocked = (document: OpenDocument): string | undefined =>
    kind === 'start' || checked() ? needsSelection(document) : needsTask(document);
  return { checked, ...onDocument(toggle, blocked) };
}

function analysing(analysis: 'coverage' | 'impact'): Pick<Command, 'blocked' | 'run' | 'checked'> {
  const checked = (): boolean => useAnalysis.getState().analysis === analysis;
  return {
    checked,
    ...onDocument(
      async ({ parsed }) => {
        if (checked()) useAnalysis.setState({ analysis: undefined });
        else if (await askToOpen(parsed)) useAnalysis.setState({ analysis });
      },
      ({ parsed }) => (checked() ? undefined : whyUnsurveyable(parsed)),
    ),
  };
}

export const DEBUG_COMMANDS = {
  breakpoint: {
    id: 'debug.breakpoint',
    label: 'Breakpoint',
    icon: CircleDot,
    keys: ['F9'],
    ...breaking('start'),
  },
  breakOnEnd: {
    id: 'debug.breakOnEnd',
    label: 'Break when it ends',
    keys: ['Shift+F9'],
    ...breaking('end'),
  },
  breakOnHalt: {
    id: 'debug.breakOnHalt',
    label: 'Break when it is halted',
    keys: ['Alt+F9'],
    ...breaking('halt'),
  },
  clearBreakpoints: {
    id: 'debug.clearBreakpoints',
    label: 'Remove every breakpoint',
    keys: ['Mod+Shift+F9'],
    ...onDocument(
      ({ id }) =>
        update(id, (document) => ({ ...document, breakpoints: new Map(), watchedVars: new Set() })),
      ({ breakpoints, watchedVars }) =>
        breakpoints.size + watchedVars.size > 0 ? undefined : 'There is no breakpoint.',
    ),
  },
  previousRun: {
    id: 'debug.previousRun',
    label: 'Previous turn on which it ran',
    icon: ChevronFirst,
    keys: ['Alt+,'],
    ...jumping('earlier'),
  },
  nextRun: {
    id: 'debug.nextRun',
    label: 'Next turn on which it ran',
    icon: ChevronLast,
    keys: ['Alt+.'],
    ...jumping('later'),
  },
  coverage: {
    id: 'debug.coverage',
    label: 'How often each node ran',
    icon: Activity,
    keys: ['Alt+Shift+R'],
    ...analysing('coverage'),
  },
  impact: {
    id: 'debug.impact',
    label: "Each branch's impact on fitness",
    icon: Scale,
    keys: ['Alt+Shift+I'],
    ...analysing('impact'),
  },
} satisfies Record<string, Command>;

/** What the graph offers on a node. */
export const BREAKPOINT_COMMANDS = [
  DEBUG_COMMANDS.breakpoint,
  DEBUG_COMMANDS.breakOnEnd,
  DEBUG_COMMANDS.breakOnHalt,
];
