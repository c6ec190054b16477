import { EventEmitter } from 'node:events';

import type { BrowserWindowConstructorOptions, MenuItemConstructorOptions } from 'electron';
import { vi } from 'vitest';

/** Like `MessagePortMain`: no `addEventListener`, and nothing arrives before `start`. */
export function mainPort(port: MessagePort) {
  const emitter = new EventEmitter();
  return Object.assign(emitter, {
    postMessage: (data: unknown) => port.postMessage(data),
    start: () => port.addEventListener('message', ({ data }) => emitter.emit('message', { data })),
  });
}

export function isPrevented(emitter: EventEmitter, name: string, details = {}): boolean {
  const preventDefault = vi.fn();
  emitter.emit(name, { ...details, preventDefault });
  return preventDefault.mock.calls.length > 0;
}

/** The part of Electron's API that the shell uses, with Electron's rules on what needs `ready`. */
export function electronStandIn(isFirstInstance: boolean) {
  let isReady = false;
  let becomeReady = () => {};
  const ready = new Promise<void>((resolve) => (becomeReady = resolve));
  const when = (wanted: boolean) => {
    if (isReady !== wanted) throw new Error(`Allowed only ${wanted ? 'after' : 'before'} ready`);
  };
  const windows: BrowserWindow[] = [];

  class BrowserWindow extends EventEmitter {
    url = '';
    /** Whether the page objects to `beforeunload`. */
    hasUnsavedWork = false;
    private isClosed = false;
    readonly webContents = Object.assign(new EventEmitter(), {
      getURL: () => this.url,
      setWindowOpenHandler: vi.fn(),
      session: {
        setPermissionCheckHandler: vi.fn(),
        setPermissionRequestHandler: vi.fn(),
        setSpellCheckerEnabled: vi.fn(),
      },
    });
    readonly loadURL = async (url: string) => void (this.url = url);
    readonly isDestroyed = () => this.isClosed;
    readonly isMinimized = () => true;
    readonly restore = vi.fn();
    readonly focus = vi.fn();
    readonly setBackgroundColor = vi.fn();

    constructor(readonly options: BrowserWindowConstructorOptions) {
      super();
      when(true);
      windows.push(this);
    }

    /** In Electron's order: the shell may object, and then the page. */
    close(): void {
      if (isPrevented(this, 'close')) return;
      if (this.hasUnsavedWork && !isPrevented(this.webContents, 'will-prevent-unload')) return;
      this.isClosed = true;
      this.emit('closed');
      api.app.emit('window-all-closed');
    }
  }

  const api = {
    BrowserWindow,
    app: Object.assign(new EventEmitter(), {
      isPackaged: false,
      requestSingleInstanceLock: vi.fn(() => isFirstInstance),
      whenReady: () => ready,
      quit: vi.fn((): void => {
        const open = windows.find((window) => !window.isDestroyed());
        if (open) open.close();
        else isPrevented(api.app, 'will-quit');
      }),
      exit: vi.fn(),
    }),
    dialog: {
      showOpenDialog: vi.fn(),
      showSaveDialog: vi.fn(),
      showMessageBox: vi.fn(),
      showMessageBoxSync: vi.fn(),
      showErrorBox: vi.fn(),
    },
    ipcMain: new EventEmitter(),
    Menu: {
      buildFromTemplate: (template: MenuItemConstructorOptions[]) => template,
      setApplicationMenu: vi.fn(),
    },
    nativeTheme: Object.assign(new EventEmitter(), { shouldUseDarkColors: false }),
    protocol: {
      registerSchemesAsPrivileged: vi.fn(() => when(false)),
      handle: vi.fn((_scheme: string, _handler: (request: Request) => Promise<Response>) =>
        when(true),
      ),
    },
  };

  return {
    api,
    windows,
    async start() {
      isReady = true;
      becomeReady();
      await new Promise((resolve) => setImmediate(resolve));
    },
  };
}
