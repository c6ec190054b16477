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

/** What tells a path from the name of something built in. */
export const PATH_MARK = /[./\\]/;

function partsOf(path: string): string[] {
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === '..' && parts.length > 1) parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts;
}

/** The path that reaches from the file `to` what `path` reaches from the file `from`. */
export function rebased(path: string, from: string | null, to: string): string {
  if (!isAbsolute(path) && from === null) return path;
  const target = partsOf(isAbsolute(path) ? path : `${from}/../${path}`);
  const folder = partsOf(to).slice(0, -1);
  const parting = folder.findIndex((part, index) => part !== target[index]);
  // No relative path leads to another drive.
  if (parting === 0) return target.join('/');
  const shared = parting < 0 ? folder.length : parting;
  const relative = [...folder.slice(shared).map(() => '..'), ...target.slice(shared)].join('/');
  // A bare word would name a bot.
  return PATH_MARK.test(relative) ? relative : `./${relative}`;
}
