import type { EcjFile } from '#core/formats/ecj/read';
import { USUAL_EPISODES } from '#core/formats/ecj/run';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { counted } from '#core/wording';
import { worldOf } from '#core/worlds/registry';

import { checkedName } from '../../archive/labels';
import type { RunRecord } from '../../archive/records';
import { readExportedRun } from '../../archive/transfer/exported-run';
import { archiveEcjRun } from '../../service/background/imports';
import { readScenario } from '../io/inputs';
import { printLine } from '../io/output';
import { withProgress } from '../io/progress';
import { printJson } from '../io/report';
import { championJson } from '../runs/report';
import { withService } from '../session';
import type { ImportFlags } from './import';

export async function importExportedRun(source: SourceFile, flags: ImportFlags): Promise<void> {
  const run = readExportedRun(source);
  const name = flags.name === undefined ? run.name : checkedName(flags.name);
  await withService(flags, async ({ archive }) => {
    const id = await withProgress((onProgress) =>
      archive.importer.add({ ...run, name }, { onProgress }),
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
