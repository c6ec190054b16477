import { z } from 'zod';

import type { Archive } from '../../archive/archive';
import type { Grouper } from '../../archive/grouper';
import { overlayOf } from '../../archive/overlay';
import {
  csvOf,
  generationRows,
  OVERLAY_TABLES,
  populationCsv,
  runRows,
} from '../../archive/tables';
import type { Background } from '../background/background';
import { ById, explaining, procedure, type Writing } from '../procedure';
import type { Runner } from '../runs/runner';

const LONGEST_PAGE = 500;

const ByIds = z.object({ ids: z.array(z.int()) });
const Labels = ById.extend({ name: z.string(), note: z.string() });
const InGeneration = z.object({ run: z.int(), generation: z.int() });

const Bounds = z.object({ least: z.number().optional(), greatest: z.number().optional() });

const Filtered = InGeneration.extend({
  bounds: z.record(z.string(), Bounds).default({}),
  uses: z.array(z.string()).readonly().default([]),
  equivalentTo: z.int().optional(),
});

const Viewed = Filtered.extend({
  sort: z.string().default('rank'),
  descending: z.boolean().default(false),
  grouped: z.boolean().default(false),
});

interface Workers {
  readonly runner: Runner;
  readonly grouper: Grouper;
  readonly background: Background;
}

/** Reading the archive, and keeping it in order. Starting and stopping runs is `runsRouter`'s. */
export function browsingRouter(
  archive: Archive,
  writing: Writing,
  { runner, grouper, background }: Workers,
) {
  const { curation, library, lineages, populations, runs } = archive;
  const byId = procedure.input(ById);
  const byIds = procedure.input(ByIds);
  return {
    describe: writing
      .input(Labels.extend({ tags: z.array(z.string()) }))
      .handler(({ input }) => curation.describe(input.id, input)),
    delete: byIds.handler(({ input }) => {
      const ended = input.ids.filter((id) => runner.hasEnded(id));
      return background.deleteRuns(input.ids, ended);
    }),
    overlay: byIds.handler(({ input }) => overlayOf(archive, input.ids)),

    page: procedure
      .input(Viewed.extend({ offset: z.int().min(0), limit: z.int().min(0).max(LONGEST_PAGE) }))
      .handler(({ input }) => populations.page(input, input, input.offset, input.limit)),
    rowOf: procedure
      .input(Viewed.extend({ slot: z.int() }))
      .handler(({ input }) => populations.rowOf(input, input, input.slot)),
    scatter: procedure.input(Filtered).handler(({ input }) => populations.scatter(input, input)),
    group: writing
      .input(InGeneration)
      .handler(({ input, signal }) => explaining(grouper.group(input, signal))),
    lineage: byId.handler(({ input }) => lineages.of(input.id)),

    /** Each `id` is an individual's. */
    library: {
      list: procedure.handler(() => library.list()),
      get: byId.handler(({ input }) => library.get(input.id)),
      star: writing.input(ById).handler(({ input }) => library.star(input.id)),
      unstar: writing.input(ById).handler(({ input }) => library.unstar(input.id)),
      describe: writing.input(Labels).handler(({ input }) => library.describe(input.id, input)),
    },

    csv: {
      runs: byIds.handler(({ input }) =>
        csvOf(runRows(input.ids.map((id) => runner.live(runs.get(id))))),
      ),
      generations: byId.handler(({ input }) => csvOf(generationRows(archive, input.id))),
      population: procedure
        .input(Viewed)
        .handler(({ input }) => explaining(populationCsv(archive, input, input))),
      overlay: procedure
        .input(ByIds.extend({ table: z.enum(['champions', 'curves', 'tests']) }))
        .handler(({ input }) => csvOf(OVERLAY_TABLES[input.table](overlayOf(archive, input.ids)))),
    },
  };
}
