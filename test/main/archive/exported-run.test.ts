import { join } from 'node:path';

import { onTestFinished, test } from 'vitest';

import { Archive } from '#main/archive/archive';
import { readExportedRun } from '#main/archive/transfer/exported-run';
import { archiveRun, invented } from '#test/support/archives';
import { folderWith } from '#test/support/folders';
import { fuzz } from '#test/support/fuzzing';
import { problemOf } from '#test/support/search';

test('a damaged run is refused, or else can be read back from the archive', () => {
  const archive = new Archive(join(folderWith(), 'archive.db'));
  onTestFinished(() => archive.close());
  const id = archiveRun(archive, problemOf({ population: 2, generations: 3 }), [
    [invented('Wait', 2), invented('LookLeft', 3)],
    [invented('Wait', 2, 'elite', [0]), invented('(Do Wait LookLeft)', 1, 'crossover', [0, 1])],
  ]);
  fuzz([[...archive.departures.pieces(id)].join('')], 150, (text) => {
    const copy = archive.arrivals.add(readExportedRun({ file: 'run.json', text }));
    return [...archive.departures.pieces(copy)];
  });
});
