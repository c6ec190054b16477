import type { EcjFile } from '#core/formats/ecj/read';
import { USUAL_EPISODES } from '#core/formats/ecj/run';
import type { SourceFile } from '#core/language/diagnostics';
import { counted } from '#core/wording';
import { worldOf } from '#core/worlds/registry';

import { checkedName } from '../archive/labels';
import type { RunRecord } from '../archive/records';
import { readExportedRun } from '../archive/transfer/exported-run';
import { archiveEcjRun } from '../service/importing';
import type { ImportFlags } from './import';
import { readScenario } from './inputs';
import { printLine } from './output';
import { withProgress } from './progress';
import { printJson } from './report';
import { championJson } from './run-report';
import { withService } from './session';

export async function importExportedRun(source: SourceFile, flags: ImportFlags): Promise<void> {
  const run = readExportedRun(source);
  const name = flags.name === undefined ? run.name : checkedName(flags.name);
  await withService(flags, async ({ archive }) => {
    const id = await withProgress((onProgress) =>
      archive.arrivals.add({ ...run, name }, { onProgress }),
    );
    report(source, archive.runs.get(id), flags);
  });
}

export async function importEcjRun(file: EcjFile, flags: ImportFlags): Promise<void> {
  const { episodes = USUAL_EPISODES, seed, name } = flags;
  const scenario = readScenario(worldOf(file), flags.scenario);
  await withService(flags, async ({ archive, pool }) => {
    const id = await withProgress((onProgress) =>
      archiveEcjRun(archive, pool, file, { scenario, episodes, seed, name, onProgress }),
    );
    report(file.source, archive.runs.get(id), flags);
  });
}

function report({ file }: SourceFile, run: RunRecord, { json }: ImportFlags): void {
  const { id, status, generations, episodes, champion } = run;
  if (json) {
    const best = champion && championJson(champion);
    return printJson({ run: id, status, generations, episodes, champion: best });
  }
  printLine(`${file} is now run ${id}: ${status}, with ${counted(generations, 'generation')}.`);
}
