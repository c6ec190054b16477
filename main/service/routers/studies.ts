import { z } from 'zod';

import { StudyDraftShape } from '#core/study/clips';
import { scoreStudy } from '#core/study/score';

import type { Archive } from '../../archive/archive';
import { STUDY_TABLES, studyCsv } from '../../study/tables';
import { readTally } from '../../study/tally-file';
import type { Background } from '../background/background';
import { ById, procedure, type Writing } from '../procedure';

const Source = z.object({ file: z.string(), text: z.string() });

export function studiesRouter({ studies }: Archive, writing: Writing, background: Background) {
  const byId = procedure.input(ById);
  return {
    list: procedure.handler(() => studies.list()),
    get: byId.handler(({ input }) => studies.get(input.id)),
    judgesCopy: byId.handler(({ input }) => studies.judgesCopy(input.id)),
    add: procedure
      .input(StudyDraftShape)
      .handler(({ input, signal }) => background.write('addStudy', input, signal)),
    delete: writing.input(ById).handler(({ input }) => studies.delete(input.id)),
    importBallots: writing
      .input(ById.extend({ files: z.array(Source) }))
      .handler(({ input }) => studies.importBallots(input.id, input.files)),
    removeBallot: writing
      .input(ById.extend({ ballot: z.string() }))
      .handler(({ input }) => studies.removeBallot(input.id, input.ballot)),
    scoreTally: procedure.input(Source).handler(({ input }) => {
      const { clips, warnings } = readTally(input);
      return { score: scoreStudy(clips), warnings };
    }),
    csv: procedure
      .input(z.object({ of: z.union([ById, Source]), table: z.enum(STUDY_TABLES) }))
      .handler(({ input: { of, table } }) =>
        studyCsv('id' in of ? studies.get(of.id).score : scoreStudy(readTally(of).clips), table),
      ),
  };
}
