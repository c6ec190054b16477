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

/** What is typed in a file picker that shows the folder `within`, as a folder and a name in it. */
export function typedPath(typed: string, within?: string): { folder?: string; name: string } {
  // Windows copies a path with quotes round it.
  const path = typed.trim().replace(/^"(.*)"$/, '$1');
  const name = baseName(path) === '..' ? '' : baseName(path);
  const prefix = path.slice(0, path.length - name.length);
  if (prefix === '') return { folder: within, name };
  if (isAbsolute(prefix)) return { folder: prefix, name };
  return { folder: `${within ?? '.'}/${prefix.replaceAll('\\', '/')}`, name };
}
