import { BookOpen, FilePlus, FolderOpen, Redo2, Save, Undo2, X } from 'lucide-react';

import { WORLDS } from '#core/worlds/registry';
import type { World } from '#core/worlds/world';

import type { Command } from '../commands/command';
import { focusGraph } from '../editor/graph/focus';
import { useShell } from '../shell/state';
import type { OpenDocument } from './document';
import { chooseAndOpen, closeDocument, newDocument, save, saveAs } from './files';
import { showQuickOpen } from './QuickOpen';
import { activate, activeDocument, documentWithId, select, travel, useDocuments } from './store';

/** The `blocked` and `run` of a command that works on the document on screen. */
export function onDocument(
  run: (document: OpenDocument) => unknown,
  blocked?: (document: OpenDocument) => string | undefined,
): Pick<Command, 'blocked' | 'run'> {
  return {
    blocked() {
      const document = activeDocument();
      if (!document) return 'Open or create a tree first.';
      return useShell.getState().workspace === 'design'
        ? blocked?.(document)
        : 'Go to Design first.';
    },
    run() {
      const document = activeDocument();
      return document && run(document);
    },
  };
}

function stepTabs(step: number): void {
  const { documents, activeId } = useDocuments.getState();
  const index = documents.findIndex(({ id }) => id === activeId);
  const next = documents.at((index + step) % documents.length);
  if (next) activate(next.id);
}

function createTree(world: World): void {
  const id = newDocument(world);
  select(id, documentWithId(id)?.parsed.trees[0]?.start ?? 0, 'graph');
  focusGraph();
}

/** A plain new tree is for the first world. These are for the others. */
export const NEW_TREE_COMMANDS: readonly Command[] = WORLDS.slice(1).map((world) => ({
  id: `file.new.${world.vocabulary.world}`,
  label: `New tree for ${world.title}`,
  icon: FilePlus,
  run: () => createTree(world),
}));

export const DOCUMENT_COMMANDS = {
  create: {
    id: 'file.new',
    label: 'New tree',
    icon: FilePlus,
    keys: ['Mod+N'],
    browserKeys: ['Alt+N'],
    run: () => createTree(WORLDS[0]),
  },
  open: { id: 'file.open', label: 'Open…', icon: FolderOpen, keys: ['Mod+O'], run: chooseAndOpen },
  quickOpen: {
    id: 'file.quickOpen',
    label: 'Recent files and examples…',
    icon: BookOpen,
    keys: ['Mod+P'],
    run: showQuickOpen,
  },
  save: {
    id: 'file.save',
    label: 'Save',
    icon: Save,
    keys: ['Mod+S'],
    ...onDocument(({ id }) => save(id)),
  },
  saveAs: {
    id: 'file.saveAs',
    label: 'Save as…',
    keys: ['Mod+Shift+S'],
    ...onDocument(({ id }) => saveAs(id)),
  },
  close: {
    id: 'file.close',
    label: 'Close tab',
    icon: X,
    keys: ['Mod+W'],
    browserKeys: ['Alt+Q'],
    ...onDocument(({ id }) => closeDocument(id)),
  },
  nextTab: {
    id: 'tab.next',
    label: 'Next tab',
    keys: ['Alt+PageDown'],
    ...onDocument(() => stepTabs(1)),
  },
  previousTab: {
    id: 'tab.previous',
    label: 'Previous tab',
    keys: ['Alt+PageUp'],
    ...onDocument(() => stepTabs(-1)),
  },
  undo: {
    id: 'edit.undo',
    label: 'Undo',
    icon: Undo2,
    keys: ['Mod+Z'],
    textAction: 'undo',
    ...onDocument(
      ({ id }) => travel(id, 'undo'),
      ({ history }) => (history.undo.length > 0 ? undefined : 'There is nothing to undo.'),
    ),
  },
  redo: {
    id: 'edit.redo',
    label: 'Redo',
    icon: Redo2,
    keys: ['Mod+Shift+Z', 'Mod+Y'],
    textAction: 'redo',
    ...onDocument(
      ({ id }) => travel(id, 'redo'),
      ({ history }) => (history.redo.length > 0 ? undefined : 'There is nothing to redo.'),
    ),
  },
} satisfies Record<string, Command>;
