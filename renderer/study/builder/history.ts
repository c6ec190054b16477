import { Redo2, Undo2 } from 'lucide-react';
import { create } from 'zustand';

import type { Command } from '../../commands/command';
import { useShell } from '../../shell/state';
import { type Draft, useDraft } from './draft';

const MOST_STEPS = 100;

interface History {
  readonly undo: readonly Draft[];
  readonly redo: readonly Draft[];
  /** The clip that the last step adjusted, since a whole drag of its cut is one step. */
  readonly adjusted?: number;
  /** The builder is on show, and so its changes are being recorded. */
  readonly isRecording: boolean;
}

export const useHistory = create<History>(() => ({ undo: [], redo: [], isRecording: false }));

let isTravelling = false;

/** Makes a step of each change to the draft's matches or clips, until what it gives is called. */
export function recordHistory(): () => void {
  useHistory.setState({ isRecording: true });
  const unsubscribe = useDraft.subscribe((now, before) => {
    if (isTravelling || (now.matches === before.matches && now.clips === before.clips)) return;
    const isAdjustment = now.matches === before.matches && now.clips.length === before.clips.length;
    const adjusted = isAdjustment ? now.selected : undefined;
    useHistory.setState(({ undo, adjusted: last }) => ({
      undo: isAdjustment && adjusted === last ? undo : [...undo, before].slice(-MOST_STEPS),
      redo: [],
      adjusted,
    }));
  });
  return () => {
    unsubscribe();
    useHistory.setState({ isRecording: false });
  };
}

function travel(from: 'undo' | 'redo'): void {
  const [history, now] = [useHistory.getState(), useDraft.getState()];
  const [step, to] = [history[from].at(-1), from === 'undo' ? 'redo' : 'undo'] as const;
  if (!step) return;
  useHistory.setState({
    [from]: history[from].slice(0, -1),
    [to]: [...history[to], now],
    adjusted: undefined,
  });
  // Typing a title is no step, so it stays, unless it went with the whole draft.
  const { title } = now.matches.length === 0 ? step : now;
  isTravelling = true;
  useDraft.setState({ matches: step.matches, clips: step.clips, selected: step.selected, title });
  isTravelling = false;
}

function travelling(way: 'undo' | 'redo'): Pick<Command, 'workspace' | 'blocked' | 'run'> {
  return {
    workspace: 'study',
    blocked() {
      const { isRecording, [way]: steps } = useHistory.getState();
      if (useShell.getState().workspace !== 'study' || !isRecording)
        return 'Go to a new study first.';
      return steps.length > 0 ? undefined : `There is nothing to ${way}.`;
    },
    run: () => travel(way),
  };
}

export const DRAFT_COMMANDS = {
  undo: {
    id: 'study.undo',
    label: 'Undo in the study',
    icon: Undo2,
    keys: ['Mod+Z'],
    ...travelling('undo'),
  },
  redo: {
    id: 'study.redo',
    label: 'Redo in the study',
    icon: Redo2,
    keys: ['Mod+Shift+Z', 'Mod+Y'],
    ...travelling('redo'),
  },
} satisfies Record<string, Command>;
