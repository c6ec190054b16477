import { ContextMenu } from 'radix-ui';
import type { ReactNode } from 'react';

import type { Command } from '../../commands/command';
import { CommandItems } from '../../commands/CommandItems';
import { DOCUMENT_COMMANDS } from '../../documents/commands';
import { TEXT_COMMANDS } from './commands';
import type { Editor } from './monaco';

function groupsFor(editor: Editor | undefined): Command[][] {
  // Monaco handles these keys itself. They are given for the menu to show.
  const action = (id: string, label: string, key: string): Command => ({
    id,
    label,
    keys: [key],
    run: () => editor?.trigger('menu', id, undefined),
  });
  return [
    [
      action('text.goToDefinition', 'Go to definition', 'F12'),
      action('editor.action.rename', 'Rename…', 'F2'),
      action('editor.action.quickFix', 'Quick fix…', 'Mod+.'),
    ],
    [DOCUMENT_COMMANDS.undo, DOCUMENT_COMMANDS.redo],
    [
      action('editor.action.clipboardCutAction', 'Cut', 'Mod+X'),
      action('editor.action.clipboardCopyAction', 'Copy', 'Mod+C'),
      action('editor.action.clipboardPasteAction', 'Paste', 'Mod+V'),
    ],
    [action('editor.action.commentLine', 'Toggle comment', 'Mod+/'), TEXT_COMMANDS.format],
  ];
}

interface TextMenuProps {
  readonly editor: Editor | undefined;
  readonly children: ReactNode;
}

/** The app's own menu, since Monaco's knows nothing of the document's history or commands. */
export function TextMenu({ editor, children }: TextMenuProps): ReactNode {
  const refocus = (event: Event): void => {
    event.preventDefault();
    editor?.focus();
  };
  return (
    <ContextMenu.Root
      modal={false}
      onOpenChange={() => editor?.trigger('menu', 'editor.action.hideHover', undefined)}
    >
      <ContextMenu.Trigger asChild>{children}</ContextMenu.Trigger>
      <ContextMenu.Portal>
        <ContextMenu.Content
          className="floating menu"
          collisionPadding={8}
          onCloseAutoFocus={refocus}
        >
          <CommandItems menu={ContextMenu} groups={groupsFor(editor)} />
        </ContextMenu.Content>
      </ContextMenu.Portal>
    </ContextMenu.Root>
  );
}
