import type { MenuCommand } from '#main/service/host';

import { type Command, watchCommands } from '../commands/command';
import { runFromMenu } from '../commands/keys';
import { service } from '../connection/service';
import { openNamed } from '../state/archived-trees';
import { attempt } from '../ui/toasts';
import { ALL_COMMANDS, MENUS } from './menus';

/** A key that works only in the graph is left out: a menu would take it from the text as well. */
function menuEntry(command: Command): MenuCommand {
  const { id, label, keys, focus, textAction } = command;
  const shortcut = focus ? undefined : keys?.[0]?.replace('Mod', 'CmdOrCtrl');
  // A text box may have something to undo when the document has nothing.
  const enabled = textAction !== undefined || command.blocked?.() === undefined;
  return { id, label, shortcut, enabled };
}

/** Keeps the native menus in step with the commands, and does what the native window asks. */
export async function serveDesktop(): Promise<void> {
  let sent = '';
  const sendMenus = (): void => {
    const menus = MENUS.map(({ label, groups }) => ({
      label,
      groups: groups.map((group) => group.map(menuEntry)),
    }));
    const text = JSON.stringify(menus);
    if (text !== sent) attempt(() => service.app.setMenus({ menus }));
    sent = text;
  };
  watchCommands(sendMenus);
  sendMenus();

  for await (const event of await service.app.events()) {
    if (event.kind === 'open') attempt(() => openNamed(event.path));
    const command = event.kind === 'command' && ALL_COMMANDS.find(({ id }) => id === event.id);
    if (command) runFromMenu(command, ALL_COMMANDS);
  }
}
