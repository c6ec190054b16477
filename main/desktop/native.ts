import { extname } from 'node:path';

import { type BrowserWindow, dialog, type FileFilter, Menu } from 'electron';

import { FILE_KINDS } from '../service/files/files';
import type { Desktop, FileKind } from '../service/host';
import type { EventQueue } from './event-queue';
import { menuTemplate } from './menus';

function filtersFor(kind: FileKind): FileFilter[] {
  const { label, extensions } = FILE_KINDS[kind];
  return [
    { name: label, extensions: [...extensions] },
    { name: 'All files', extensions: ['*'] },
  ];
}

/** The dialogs and menus of `window`, in the form that the service offers to the page. */
export function nativeDesktop(window: BrowserWindow, events: EventQueue): Desktop {
  return {
    async chooseOpen(kind, folder) {
      const { canceled, filePaths } = await dialog.showOpenDialog(window, {
        defaultPath: folder,
        filters: filtersFor(kind),
        properties:
          kind === 'tree' || kind === 'document' ? ['openFile', 'multiSelections'] : ['openFile'],
      });
      return canceled ? [] : filePaths;
    },

    /** The chosen name is kept as it is: the dialog has asked about replacing only that one. */
    async chooseSave(kind, suggestedPath) {
      const ending = extname(suggestedPath) ? '' : `.${FILE_KINDS[kind].extensions[0]}`;
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        defaultPath: suggestedPath + ending,
        filters: filtersFor(kind),
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      return canceled ? null : filePath;
    },

    setMenus(menus) {
      const run = (id: string): void => events.push({ kind: 'command', id });
      const template = menuTemplate(menus, process.platform === 'darwin', run);
      Menu.setApplicationMenu(Menu.buildFromTemplate(template));
    },

    events: (signal) => events.take(signal),
  };
}
