import type { MenuItemConstructorOptions as Item } from 'electron';

import type { MenuCommand, MenuModel } from '../service/host';

type Groups = readonly (readonly Item[])[];

/** These exist, for the sake of their roles, even before the window has sent its commands. */
const STANDING_MENUS = ['File', 'Edit', 'View'];

/** Undo, redo and select-all are not among them, because those roles miss Monaco and the graph. */
function platformGroups(label: string, isMac: boolean): Groups {
  switch (label) {
    case 'File':
      return isMac ? [] : [[{ role: 'quit' }]];
    case 'Edit':
      return [[{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }]];
    case 'View':
      return [
        [{ role: 'resetZoom' }, { role: 'zoomIn' }, { role: 'zoomOut' }],
        [{ role: 'togglefullscreen' }, { role: 'toggleDevTools' }],
      ];
    default:
      return [];
  }
}

/** The window's commands, joined by what each platform expects to find beside them. */
export function menuTemplate(
  models: readonly MenuModel[],
  isMac: boolean,
  run: (id: string) => void,
): Item[] {
  const labels = new Set([...STANDING_MENUS, ...models.map(({ label }) => label)]);
  const menus = [...labels].flatMap((label): Item[] => {
    const commands = models.find((model) => model.label === label)?.groups ?? [];
    const groups: (readonly Item[])[] = commands.map((group) =>
      group.map((command) => commandItem(command, isMac, run)),
    );
    // The clipboard belongs straight after undo and redo.
    groups.splice(label === 'Edit' ? 1 : groups.length, 0, ...platformGroups(label, isMac));
    const submenu = separated(groups);
    return submenu.length > 0 ? [{ label, submenu }] : [];
  });
  if (!isMac) return menus;
  const help = menus.filter(({ label }) => label === 'Help');
  const others = menus.filter(({ label }) => label !== 'Help');
  return [{ role: 'appMenu' }, ...others, { role: 'windowMenu' }, ...help];
}

/**
 * The page handles its own shortcuts, so the menu only displays them. macOS registers them anyway,
 * but offers the menu only the keys that the page left unhandled. A plain key could then fire
 * while the user types, so there it is not shown.
 */
function commandItem(command: MenuCommand, isMac: boolean, run: (id: string) => void): Item {
  const { id, label, shortcut = '', enabled } = command;
  const shown = isMac ? /Cmd|Command|Ctrl|Control|F\d/.test(shortcut) : shortcut !== '';
  return {
    // A single ampersand would mark a mnemonic and vanish.
    label: label.replaceAll('&', '&&'),
    enabled,
    ...(shown && { accelerator: shortcut, registerAccelerator: false }),
    click: () => run(id),
  };
}

function separated(groups: Groups): Item[] {
  return groups
    .filter((group) => group.length > 0)
    .flatMap((group, index) => (index === 0 ? group : [{ type: 'separator' }, ...group]));
}
