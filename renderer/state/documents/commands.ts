import { type Command, REDO, UNDO } from '../../commands/command';
import { isShowing } from '../navigation';
import type { OpenDocument } from './document';
import { travel } from './project';
import { activeDocument } from './store';

/** The `blocked` and `run` of a command that works on the document on screen. */
export function onDocument(
  run: (document: OpenDocument) => unknown,
  blocked?: (document: OpenDocument) => string | undefined,
): Pick<Command, 'blocked' | 'run'> {
  return {
    blocked() {
      const document = activeDocument();
      if (!document) return 'Open or create a tree first.';
      return isShowing('design') ? blocked?.(document) : 'Go to Design first.';
    },
    run() {
      const document = activeDocument();
      return document && run(document);
    },
  };
}

export const HISTORY_COMMANDS = {
  undo: {
    id: 'edit.undo',
    label: 'Undo',
    ...UNDO,
    textAction: 'undo',
    ...onDocument(
      ({ id }) => travel(id, 'undo'),
      ({ history }) => (history.undo.length > 0 ? undefined : 'There is nothing to undo.'),
    ),
  },
  redo: {
    id: 'edit.redo',
    label: 'Redo',
    ...REDO,
    textAction: 'redo',
    ...onDocument(
      ({ id }) => travel(id, 'redo'),
      ({ history }) => (history.redo.length > 0 ? undefined : 'There is nothing to redo.'),
    ),
  },
} satisfies Record<string, Command>;
