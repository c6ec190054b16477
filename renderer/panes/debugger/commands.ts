import { Activity, ChevronFirst, ChevronLast, CircleDot, Scale } from 'lucide-react';

import { InputError, required } from '#core/errors';
import { labelOf } from '#core/language/program/print';

import type { Command } from '../../commands/command';
import { useAnalysis } from '../../state/annotations';
import { onDocument } from '../../state/documents/commands';
import { type OpenDocument, whyUnplayable } from '../../state/documents/document';
import { activeDocument, selectedSite, update } from '../../state/documents/store';
import { tell } from '../../ui/toasts';
import { debugging } from './session';

const needsSelection = (document: OpenDocument): string | undefined =>
  selectedSite(document) ? undefined : 'Select a node first.';

function jumping(way: 'earlier' | 'later'): Pick<Command, 'blocked' | 'run'> {
  return onDocument((document) => {
    const { session } = debugging;
    if (session?.shown !== document.shown) throw new InputError('Watch an episode first.');
    const { node } = required(selectedSite(document));
    const { turn, seek } = session.playback;
    const turns = session.replay.turnsRunning(new Set([node]));
    const found =
      way === 'later' ? turns.find((each) => each > turn) : turns.findLast((each) => each < turn);
    if (found !== undefined) seek(found);
    else
      tell(
        `${labelOf(node)} ${turns.length > 0 ? `runs on no ${way} turn` : 'never runs in this episode'}.`,
      );
  }, needsSelection);
}

function analysing(analysis: 'coverage' | 'impact'): Pick<Command, 'blocked' | 'run' | 'checked'> {
  const checked = (): boolean => useAnalysis.getState().analysis === analysis;
  return {
    checked,
    ...onDocument(
      () => useAnalysis.setState({ analysis: checked() ? undefined : analysis }),
      ({ parsed }) => (checked() ? undefined : whyUnplayable(parsed)),
    ),
  };
}

export const DEBUG_COMMANDS = {
  breakpoint: {
    id: 'debug.breakpoint',
    label: 'Breakpoint',
    icon: CircleDot,
    keys: ['F9'],
    checked() {
      const document = activeDocument();
      return document?.selection !== undefined && document.breakpoints.has(document.selection);
    },
    ...onDocument(
      ({ id, selection = 0 }) =>
        update(id, (document) => {
          const breakpoints = new Set(document.breakpoints);
          if (!breakpoints.delete(selection)) breakpoints.add(selection);
          return { ...document, breakpoints };
        }),
      needsSelection,
    ),
  },
  clearBreakpoints: {
    id: 'debug.clearBreakpoints',
    label: 'Remove every breakpoint',
    keys: ['Mod+Shift+F9'],
    ...onDocument(
      ({ id }) => update(id, (document) => ({ ...document, breakpoints: new Set() })),
      ({ breakpoints }) => (breakpoints.size > 0 ? undefined : 'There is no breakpoint.'),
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
