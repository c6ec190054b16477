import { baseName } from '#core/wording';

/* The window has no path library of Node's, and the service may be on either kind of system. */

export function isAbsolute(path: string): boolean {
  return /^(?:[a-z]:)?[/\\]/i.test(path);
}

/** With its last separator, so that a name can follow. */
export function folderOf(file: string): string {
  return file.slice(0, -baseName(file).length);
}

/** The path of what `file` names as `written`. */
export function beside(file: string, written: string): string {
  if (isAbsolute(written)) return written;
  return folderOf(file) + written.replaceAll('\\', '/');
}
