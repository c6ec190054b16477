import { join } from 'node:path';

import open from 'open';

import { BUILT_MAIN, pageFolder } from '../web/page';
import { assertOpenable, serve, type ServeOptions } from '../web/serve';
import { toArguments } from './arguments';
import { hasDisplay, obtainBinary, thisMachine } from './binary';
import { runShell } from './run-shell';

/** Opens the studio in its own window, or else says why not and opens it in a browser. */
export async function launch(options: ServeOptions): Promise<void> {
  // What would fail in either host is reported before a download, and in the terminal.
  pageFolder();
  assertOpenable({
    ...options,
    folder: process.cwd(),
    confined: false,
    launchFiles: options.files,
  });

  const machine = thisMachine();
  const binary = await obtainBinary(machine);
  const args = [join(BUILT_MAIN, '..', '..'), ...toArguments(options)];
  const outcome = typeof binary === 'string' ? await runShell(binary, args, machine.env) : binary;
  if (typeof outcome === 'number') {
    process.exitCode ??= outcome;
    return;
  }

  console.error(`Espalier runs in a browser, because ${outcome.obstacle}.`);
  await serve(options, (url) => {
    // Without a display the browser could be a text one, which would take over the terminal.
    if (hasDisplay(machine) || machine.env.WSL_DISTRO_NAME) void openBrowser(url);
  });
}

async function openBrowser(url: string): Promise<void> {
  const apologise = (): void => console.error('No browser could be opened for you.');
  try {
    (await open(url)).on('error', apologise);
  } catch {
    apologise();
  }
}
