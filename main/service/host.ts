/** A `document` is whatever Design opens: a tree or a log. */
export type FileKind =
  'document' | 'tree' | 'scenario' | 'run' | 'experiment' | 'import' | 'vocabulary';

/** One entry of a native menu. `shortcut` is an Electron accelerator, such as `CmdOrCtrl+S`. */
export interface MenuCommand {
  readonly id: string;
  readonly label: string;
  readonly shortcut?: string;
  readonly enabled: boolean;
}

/** A menu's commands, in groups with a rule between them. */
export interface MenuModel {
  readonly label: string;
  readonly groups: readonly (readonly MenuCommand[])[];
}

/** Something that the host asks of the window. */
export type HostEvent =
  | { readonly kind: 'command'; readonly id: string }
  | { readonly kind: 'open'; readonly path: string };

/** What only a native window can do. */
export interface Desktop {
  chooseOpen(kind: FileKind, folder?: string): Promise<string[]>;
  /** A bare name leaves the choice of folder to the system. */
  chooseSave(kind: FileKind, suggestedPath: string): Promise<string | null>;
  setMenus(menus: readonly MenuModel[]): void;
  events(signal: AbortSignal | undefined): AsyncIterable<HostEvent>;
}

/** What differs between the desktop shell, `serve` and the command line. */
export interface Host {
  /** The archive file, or none for the one in the user's data folder. */
  readonly archivePath?: string;
  /** How many threads simulate, or none for one on each core. */
  readonly workers?: number;
  /** Relative paths start here. */
  readonly folder: string;
  /** Whether files outside `folder` are refused. */
  readonly confined: boolean;
  /** Files, or archived trees such as `run:1`, to open when the window first appears. */
  readonly launchFiles?: readonly string[];
  /** A window waits for the service's thread, so runs are kept off it. */
  readonly hasWindow?: boolean;
  readonly desktop?: Desktop;
}

/** The page posts this to its own window with a port, which the preload script passes on. */
export type PortRequest = 'espalier:connect';

/** The code with which `serve` closes a socket that came without this launch's token. */
export type RefusalCode = 4401;
