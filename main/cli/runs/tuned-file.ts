import { InputError, required } from '#core/errors';
import { setParams } from '#core/language/edits/params';
import { applyChange } from '#core/language/edits/text-edit';
import { errorsOf, type TreeDocument } from '#core/language/program/document';
import type { Param } from '#core/language/program/program';
import { formatDocument } from '#core/language/syntax/format';
import { printProgram } from '#core/language/syntax/print';
import { parseTreeFile } from '#core/worlds/registry';

import type { RunRecord } from '../../archive/records';
import { relocated } from '../../service/files/relocation';
import { files, readTreeFileIfAny } from '../io/inputs';
import { save } from '../io/output';

/**
 * Saves the tuned file with these values in it, and all its comments. If that file is gone or now
 * means something else, the archive's copy is saved instead, which needs no other file.
 */
export function saveTuned(run: RunRecord, params: readonly Param[], out: string): void {
  const { file } = required(run.settings.tuning);
  const { name, program } = required(run.seeds[0]);
  const archived = parseTreeFile({ file: name, text: program });
  const present = file === null ? undefined : readTreeFileIfAny(file);
  if (present && errorsOf(present).length === 0 && shapeOf(present) === shapeOf(archived)) {
    const { genes } = required(run.settings.tuning);
    const others = archived.declarations
      .filter((each) => each.kind === 'param')
      .filter((param) => !genes.some((gene) => gene.name === param.name));
    const { text } = present.source;
    const change = [
      ...setParams(present, [...others, ...params]),
      ...relocated(files, text, file, out),
    ];
    return save(out, applyChange(text, change), { inPlace: file });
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
  save(out, formatDocument(parseTreeFile({ file: out, text })));
}

/** All that a file means but its `param`s' values, which an earlier `--out` may have changed. */
function shapeOf(document: TreeDocument): string {
  const declarations = document.declarations
    .map((each) => (each.kind === 'param' ? { ...each, value: each.least } : each))
    .toSorted((a, b) => (a.name < b.name ? -1 : 1));
  return printProgram({ ...document, declarations });
}
