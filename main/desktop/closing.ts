import { type BrowserWindow, dialog, type MessageBoxSyncOptions } from 'electron';

import type { Runner } from '../service/runs/runner';

const [YES, NO] = [0, 1];

function question(
  message: string,
  buttons: [yes: string, no: string],
  defaultId: number,
): MessageBoxSyncOptions {
  return { type: 'warning', message, buttons, defaultId, cancelId: NO, noLink: true };
}

function aboutRuns(count: number): MessageBoxSyncOptions {
  const [runs, them] = count === 1 ? ['A run is', 'it'] : [`${count} runs are`, 'them'];
  return {
    ...question(`${runs} under way. Stop ${them} and quit?`, ['Stop and quit', 'Keep running'], NO),
    detail: `Every finished generation is in the archive, and you can resume ${them} from there.`,
  };
}

/**
 * Asks before the window closes on a run, and then on the page's unsaved work. Quitting closes the
 * window, so it asks too. No answer stops a run: only the end of the app does, once both allow it.
 */
export function guardClosing(window: BrowserWindow, runner: Runner): void {
  let runQuestion: 'unasked' | 'showing' | 'agreed' = 'unasked';

  window.on('close', (event) => {
    const { length } = runner.turns();
    if (length === 0 || runQuestion === 'agreed') return;
    event.preventDefault();
    if (runQuestion === 'showing') return;
    runQuestion = 'showing';
    // The blocking kind of box would halt the run, which lives in this process.
    void dialog.showMessageBox(window, aboutRuns(length)).then(({ response }) => {
      runQuestion = response === YES ? 'agreed' : 'unasked';
      if (response === YES && !window.isDestroyed()) window.close();
    });
  });

  // Electron shows no prompt of its own for `beforeunload`: the window would just refuse to close.
  window.webContents.on('will-prevent-unload', (event) => {
    const leave = question('Some work is unsaved. Leave anyway?', ['Leave', 'Stay'], NO);
    if (dialog.showMessageBoxSync(window, leave) === YES) event.preventDefault();
    else runQuestion = 'unasked';
  });

  // When Windows shuts down or logs out, it ends the app with none of the events of quitting.
  window.on('session-end', () => runner.close());

  window.webContents.on('render-process-gone', (_, { reason }) => {
    if (reason === 'clean-exit') return;
    // Navigating from inside this event can crash the main process too.
    setImmediate(() => void offerReload(window, reason));
  });
}

async function offerReload(window: BrowserWindow, reason: string): Promise<void> {
  if (window.isDestroyed()) return;
  const reload = question(`The window stopped working (${reason}).`, ['Reload', 'Quit'], YES);
  // Escape must not end a run that has outlived the page.
  const { response } = await dialog.showMessageBox(window, { ...reload, cancelId: YES });
  if (window.isDestroyed()) return;
  if (response === YES) window.reload();
  else window.destroy();
}
