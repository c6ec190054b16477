import { dirname, isAbsolute, relative, resolve } from 'node:path';

import { InputError, required } from '#core/errors';
import { Problems } from '#core/language/diagnostics';
import { errorsOf, type TreeDocument } from '#core/language/document';
import { setParams } from '#core/language/edits/params';
import { applyChange, type Change } from '#core/language/edits/text-edit';
import { formatDocument } from '#core/language/format';
import { sortForms } from '#core/language/forms';
import { printProgram } from '#core/language/print';
import type { Param } from '#core/language/program';
import { parseTreeFile } from '#core/worlds/registry';

import type { RunRecord } from '../archive/records';
import { files } from './inputs';

/** A tree file as it now is, and the real paths of all that it uses. None if it cannot be read. */
function readWithUses(path: string | null): { document: TreeDocument; used: string[] } | undefined {
  if (path === null) return undefined;
  const used: string[] = [];
  try {
    const document = parseTreeFile(files.read(path, 'tree'), (written, from) => {
      const source = files.readUsed(written, from);
      used.push(files.locate(source.file));
      return source;
    });
    return { document, used };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The tuned file would replace what it needs, and use itself. */
export function assertNotUsed(out: string, tuned: string | null): void {
  if (readWithUses(tuned)?.used.includes(files.locate(out))) {
    throw new InputError(`Cannot write ${out}: the tree that is tuned uses it.`);
  }
}

/**
 * Saves the tuned file with these values in it, and all its comments. If that file is gone or now
 * means something else, the archive's copy is saved instead, which needs no other file.
 */
export function saveTuned(run: RunRecord, params: readonly Param[], out: string): void {
  const { file } = required(run.settings.tuning);
  const { name, program } = required(run.seeds[0]);
  const archived = parseTreeFile({ file: name, text: program });
  const present = readWithUses(file)?.document;
  if (present && errorsOf(present).length === 0 && shapeOf(present) === shapeOf(archived)) {
    const { genes } = required(run.settings.tuning);
    const others = archived.declarations
      .filter((each) => each.kind === 'param')
      .filter((param) => !genes.some((gene) => gene.name === param.name));
    const change = [...setParams(present, [...others, ...params]), ...movedUses(present, out)];
    return files.write(out, applyChange(present.source.text, change));
  }
  if (file !== null) {
    if (files.locate(out) === files.locate(file) && present) {
      throw new InputError(
        `${out} has changed since run ${run.id} began, so it was left alone. ` +
          `"espalier resume ${run.id} --out FILE" saves the result elsewhere.`,
      );
    }
    console.error(
      `warning: ${name} has changed or gone, so ${out} holds the archive's copy of it.`,
    );
  }
  const text = applyChange(program, setParams(archived, params));
  files.write(out, formatDocument(parseTreeFile({ file: out, text })));
}

/** All that a file means but its `param`s' values, which an earlier `--out` may have changed. */
function shapeOf(document: TreeDocument): string {
  const declarations = document.declarations
    .map((each) => (each.kind === 'param' ? { ...each, value: each.least } : each))
    .toSorted((a, b) => (a.name < b.name ? -1 : 1));
  return printProgram({ ...document, declarations });
}

/** Rewrites the paths of `use` forms, so that they lead to the same files from `out`. */
function movedUses({ source, syntax }: TreeDocument, out: string): Change {
  const [from, to] = [dirname(files.locate(source.file)), dirname(files.locate(out))];
  if (from === to) return [];
  return sortForms(source, syntax, new Problems()).uses.flatMap(({ start, end, text }) => {
    const written = text.replaceAll('\\', '/');
    if (isAbsolute(written)) return [];
    const path = relative(to, resolve(from, written)).replaceAll('\\', '/');
    return [{ start, end, text: `"${path}"` }];
  });
}
