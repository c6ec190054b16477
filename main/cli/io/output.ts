import { statSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';

import { assertReplaceable, explained } from '../../service/files/disk';
import { assertNotNamedXml } from '../../service/files/files';
import { files, pathsRead } from './inputs';

const STANDARD_OUTPUT = 1;

/** Writes all of `text` to standard output, or fails the command. */
export function print(text: string): void {
  // To a file, Node's stream takes a short write for a whole one, and `console` hides any error.
  if (process.stdout instanceof Socket) process.stdout.write(text);
  else explained('write', 'the output', () => writeFileSync(STANDARD_OUTPUT, text));
}

export function printLine(text: string): void {
  print(`${text}\n`);
}

export interface SaveOptions {
  /** The one input that the command means to update. */
  readonly inPlace?: string | null;
  /** The archive, which may not exist yet. */
  readonly archive?: string;
}

/** A run can take hours, so call this before the work too, once the inputs have been read. */
export function assertSavable(out: string, { inPlace, archive }: SaveOptions = {}): void {
  explained('write', out, () => {
    const path = files.locate(out);
    if (archive !== undefined && isSameFile(path, archive)) throw new Error('it is the archive');
    assertReplaceable(path);
    if (inPlace && isSameFile(path, inPlace)) return;
    if ([...pathsRead].some((input) => isSameFile(path, input)))
      throw new Error('it is one of the files that this result is made from');
  });
}

/** As `assertSavable`, for a result in the tree language. */
export function assertTreeSavable(out: string, options?: SaveOptions): void {
  explained('write', out, () => assertNotNamedXml(out));
  assertSavable(out, options);
}

/** Every file that a command writes goes through here. */
export function save(out: string, text: string, options?: SaveOptions): void {
  assertSavable(out, options);
  files.write(out, text);
}

/** Saves a result if the command was given `--out`, and prints it otherwise. */
export function saveOrPrint(out: string | undefined, text: string): void {
  if (out === undefined) print(text);
  else save(out, text);
}

/** Hard links, and file systems that ignore letter case, give one file several real paths. */
function isSameFile(a: string, b: string): boolean {
  if (files.locate(a) === files.locate(b)) return true;
  const [first, second] = [a, b].map((path) =>
    statSync(path, { bigint: true, throwIfNoEntry: false }),
  );
  // Some network drives give every file the number 0.
  return Boolean(first?.ino) && first?.ino === second?.ino && first?.dev === second?.dev;
}
