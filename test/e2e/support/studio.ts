import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { test as base, expect, type Page } from '@playwright/test';

import { type RunningProgram, startProgram } from '../../support/program';

export const BIN = fileURLToPath(new URL('../../../bin/espalier.js', import.meta.url));

/** Kept from test to test, since the browser reuses compiled scripts only from the same address. */
let port = '0';

/** The built `serve`, in a folder and with an archive of its own, and a page that shows it. */
export class Studio {
  readonly folder: string;
  readonly archive: string;
  /** Stands in for the folder of the user's settings. */
  readonly settings: string;
  /** Page errors, console errors and policy violations. Any left at the end fail the test. */
  readonly problems: string[] = [];
  private program: RunningProgram | undefined;
  private wasStopped = false;

  constructor(
    public page: Page,
    home: string,
  ) {
    this.folder = join(home, 'work');
    this.archive = join(home, 'archive.db');
    this.settings = join(home, 'settings');
    mkdirSync(this.folder);
  }

  write(name: string, content: string | Uint8Array): void {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), content);
  }

  read(name: string): string {
    return readFileSync(join(this.folder, name), 'utf8');
  }

  /** The bytes that the archive has on disk so far, as text to search. */
  stored(): string {
    const files = [this.archive, `${this.archive}-wal`].filter((file) => existsSync(file));
    return files.map((file) => readFileSync(file, 'latin1')).join('');
  }

  /**
   * Starts the service, on the same port as before, and gives the page its address. A page that is
   * already open stays as it is and reconnects: follow with `page.reload()` for a fresh one.
   */
  async start(...files: string[]): Promise<void> {
    const args = ['serve', '--port', port, '--archive', this.archive, ...files];
    this.program = startProgram(BIN, args, {
      cwd: this.folder,
      env: { XDG_CONFIG_HOME: this.settings },
    });
    const url = new URL(await this.program.url());
    port = url.port;
    await Promise.all([this.connected(url.hash.slice(1)), this.page.goto(url.href)]);
    await this.page.getByRole('navigation', { name: 'Workspaces', includeHidden: true }).waitFor();
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    // Parts of the page load on demand, and cutting one short would be reported as a problem.
    await this.page.locator('.text-waiting').waitFor({ state: 'detached' });
    await this.page.evaluate(() => document.fonts.ready.then(() => undefined));
    this.wasStopped = true;
    await this.program?.stop(signal);
  }

  /** Ends the service with no chance to tidy up, as a power cut would. */
  async kill(): Promise<void> {
    await this.stop('SIGKILL');
  }

  async dispose(): Promise<void> {
    await this.program?.stop('SIGKILL');
  }

  async restart(...files: string[]): Promise<void> {
    await this.stop();
    await this.start(...files);
  }

  /** Resolves when the service first answers on a socket that the page opens from now on. */
  connected(query = ''): Promise<void> {
    return new Promise((resolve) => {
      this.page.on('websocket', (socket) => {
        if (socket.url().endsWith(query)) socket.once('framereceived', () => resolve());
      });
    });
  }

  async watchForProblems(): Promise<void> {
    this.page.on('pageerror', ({ stack, message }) => this.problems.push(stack || message));
    this.page.on('console', (message) => {
      // The browser itself logs each attempt to reach a service that the test has stopped.
      const isRetry = this.wasStopped && /^WebSocket connection to|net::ERR_/.test(message.text());
      if (message.type() === 'error' && !isRetry) this.problems.push(message.text());
    });
    await this.page.addInitScript(() => {
      addEventListener('securitypolicyviolation', ({ violatedDirective, blockedURI }) => {
        console.error(`The policy's ${violatedDirective} blocked ${blockedURI}`);
      });
    });
  }
}

interface Fixtures {
  /** With false, the test begins at the start screen. */
  opensExample: boolean;
  studio: Studio;
  /** Set with `test.use`: files to put in the folder before the service starts. */
  files: Record<string, string>;
}

export const test = base.extend<Fixtures>({
  files: [{}, { option: true }],
  opensExample: [true, { option: true }],
  studio: [
    async ({ page, files, permissions, opensExample }, provide) => {
      const home = realpathSync(mkdtempSync(join(tmpdir(), 'espalier-studio-')));
      const studio = new Studio(page, home);
      try {
        for (const [name, content] of Object.entries(files)) studio.write(name, content);
        // The one thing that a test can leave in the shared context for the next.
        await page.context().clearPermissions();
        if (permissions) await page.context().grantPermissions(permissions);
        await studio.watchForProblems();
        await studio.start();
        if (opensExample)
          await page.getByRole('button', { name: 'Open the first example' }).click();
        await provide(studio);
        expect(studio.problems, 'problems on the page').toEqual([]);
      } finally {
        await studio.dispose();
        rmSync(home, { recursive: true, force: true });
      }
    },
    { auto: true },
  ],
});

export { expect };
