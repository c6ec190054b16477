import { z } from 'zod';

import { InputError } from '#core/errors';
import { Recorded } from '#core/experiments/file';
import type { Replication } from '#core/experiments/results';
import { isLargerThan, LIMITS } from '#core/limits';

import type { Archive } from '../../archive/archive';
import { inSlices } from '../../evaluation/time-slicing';
import { isTrusted } from '../../worlds/trust';
import { filesOf, makeFolder, saveFiles } from '../experiments/exports';
import { type Outline, outlineOf } from '../experiments/outline';
import { type Plan, readPlan } from '../experiments/plan';
import { replicationOf } from '../experiments/record';
import {
  type ExperimentListing,
  type ExperimentReport,
  gather,
  listingOf,
  reportOf,
} from '../experiments/report';
import type { Files } from '../files/files';
import { ById, procedure, type Writing } from '../procedure';
import type { Runner } from '../runs/runner';
import { resumeExperiment } from '../runs/work';
import { Worlds } from '../worlds';
import { redisOf, Where } from './runs';

/** An experiment file as it stands in the window. One with no path names the files of the working folder. */
const Draft = z.object({ path: z.string().nullable(), text: z.string() });

interface Surroundings {
  readonly runner: Runner;
  readonly files: Files;
  readonly workerFile?: URL;
}

export function experimentsRouter(
  archive: Archive,
  writing: Writing,
  { runner, files, workerFile }: Surroundings,
) {
  function planOf(
    { path, text }: z.infer<typeof Draft>,
    onOpening?: (file: string) => void,
  ): Promise<Plan> {
    if (isLargerThan(text, LIMITS.experimentBytes))
      throw new InputError(`The text is past the limit of ${LIMITS.experimentBytes / 1e6} MB.`);
    const worlds = new Worlds(files, { workerFile, onOpening });
    return readPlan({ files, worlds, archive: archive.path }, { file: path ?? 'untitled', text });
  }
  async function exportsOf(id: number, folder?: string): Promise<Record<string, string>> {
    const gathered = await inSlices(gather(archive, id));
    return filesOf(gathered, await inSlices(reportOf(archive, gathered)), folder);
  }
  const byId = procedure.input(ById);
  return {
    /** Without the user's consent to a world that it needs, it gives only that world's path. */
    outline: procedure
      .input(Draft)
      .handler(async ({ input }): Promise<Outline | { untrusted: string }> => {
        const opened: string[] = [];
        try {
          return outlineOf(await planOf(input, (file) => opened.push(file)));
        } catch (error) {
          const untrusted = opened.find((file) => !isTrusted(file));
          if (untrusted === undefined) throw error;
          return { untrusted };
        }
      }),
    start: writing
      .input(Draft.extend({ ...Where.shape, again: z.boolean().optional() }))
      .handler(async ({ input }) => {
        const plan = await planOf(input);
        const { id, started } = runner.startExperiment(plan, { ...input, redis: redisOf(input) });
        return { id, started: started.length, recorded: plan.recorded };
      }),
    pause: writing.input(ById).handler(({ input }): void => {
      const ours = runner.turns();
      const due = archive.experiments.get(input.id).runs.filter(({ id }) => ours.includes(id));
      if (due.length === 0)
        throw new InputError(`Experiment ${input.id} is not under way in this Espalier process.`);
      for (const { id } of due) runner.stop(id, 'paused');
    }),
    resume: writing.input(ById.extend(Where.shape)).handler(async ({ input }): Promise<void> => {
      const worlds = new Worlds(files, { workerFile });
      await resumeExperiment({ archive, runner }, worlds, input.id, redisOf(input));
    }),
    list: procedure.handler((): ExperimentListing[] =>
      archive.experiments
        .list()
        .map((each) => listingOf({ ...each, runs: each.runs.map((run) => runner.live(run)) })),
    ),
    report: procedure
      .input(ById.extend({ recorded: Recorded.optional() }))
      .handler(async ({ input }): Promise<ExperimentReport & { replication?: Replication }> => {
        const gathered = await inSlices(gather(archive, input.id));
        const replication = input.recorded && replicationOf(input.recorded, gathered);
        return { ...(await inSlices(reportOf(archive, gathered))), replication };
      }),
    /** The texts of its figures, its tables and its record, by their files' names. */
    files: byId.handler(({ input }) => exportsOf(input.id)),
    /** Gives the folder's whole path. */
    save: procedure
      .input(ById.extend({ folder: z.string() }))
      .handler(async ({ input }): Promise<string> => {
        const folder = makeFolder(files, input.folder);
        saveFiles(files, folder, await exportsOf(input.id, folder));
        return folder;
      }),
  };
}
