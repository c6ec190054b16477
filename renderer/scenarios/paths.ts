import { isAbsolute } from '../documents/paths';

/* A scenario file names tree files from its own folder. */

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
  return [...folder.slice(shared).map(() => '..'), ...target.slice(shared)].join('/');
}

/** The entries of a field of trees, which a file may give as a single one. */
export function treesIn(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [value];
}

/** An entry is a path, a bot's name, or an object that holds a tree. */
export function isPath(entry: unknown): entry is string {
  return typeof entry === 'string' && /[./\\]/.test(entry);
}
