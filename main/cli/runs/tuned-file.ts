import { InputError, required } from '#core/errors';
import { isAsTuned } from '#core/evolution/tuning/genes';
import { setParams } from '#core/language/edits/params';
import { applyChange } from '#core/language/edits/text-edit';
import type { Param } from '#core/language/program/program';
import { formatDocument } from '#core/language/syntax/format';
import { parseTreeFile } from '#core/worlds/registry';

import type { Archive } from '../../archive/archive';
import type { RunRecord } from '../../archive/records';
import { relocated } from '../../service/files/relocation';
import { files, readTreeFileIfAny } from '../io/inputs';
import { save } from '../io/output';

/**
 * Saves the tuned file with these values in it, and all its comments. If that file is gone or now
 * means something else, the archive's copy is saved instead, which needs no other file.
 */
export function saveTuned(
  { runs }: Archive,
  run: RunRecord,
  params: readonly Param[],
  out: string,
): void {
  const { file } = required(run.settings.tuning);
  const { name, program } = required(run.seeds[0]);
  const archived = parseTreeFile({ file: name, text: program });
  const present = file === null ? undefined : readTreeFileIfAny(file);
  if (present && isAsTuned(present, archived, runs.playOffValues(run.id))) {
    const { text } = present.source;
    const change = [...setParams(present, params), ...relocated(files, text, file, out)];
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
