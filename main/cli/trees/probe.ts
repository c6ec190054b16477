import { mkdirSync } from 'node:fs';
import { join } from 'node:path';

import type { Probing } from '#core/analysis/probe';
import type { Summary } from '#core/analysis/summary';
import { required } from '#core/errors';
import { counted } from '#core/wording';
import { scenarioFileName, scenarioFileText } from '#core/worlds/files/saving';
import { portableScenario } from '#core/worlds/own/scenario-file';
import { outcomesOf, type Scenario } from '#core/worlds/world';

import { withPool } from '../../evaluation/pool';
import { probeOnPool } from '../../evaluation/probe';
import { testOn } from '../../evaluation/test';
import { explained } from '../../service/files/disk';
import type { PlayFlags } from '../flags';
import { readEntrants } from '../io/inputs';
import { untilInterrupted } from '../io/interrupt';
import { printLine, save } from '../io/output';
import { withProgress } from '../io/progress';
import { formatFitnesses, formatMeasure, formatTable, printJson, summaryJson } from '../io/report';

export interface ProbeFlags extends PlayFlags {
  readonly count: number;
  readonly out?: string;
}

export async function probe(path: string, flags: ProbeFlags): Promise<void> {
  const { count, workers, out, archive } = flags;
  const { programs, scenario } = await readEntrants([path], flags);
  const request = { ...testOn(scenario, required(programs[0]), flags), count };
  if (out !== undefined) explained('write', out, () => mkdirSync(out, { recursive: true }));

  await untilInterrupted(async (signal) => {
    const probing = await withPool({ workers, signal }, (pool) =>
      withProgress((onProgress) => probeOnPool(pool, request, { signal, onProgress })),
    );
    const { usual, worst, tried, unwon } = probing;
    const saved = worst.map(({ scenario: found }) => {
      const file = out === undefined ? undefined : join(out, scenarioFileName(found));
      if (file) save(file, scenarioFileText(found), { archive });
      return file;
    });
    if (flags.json) {
      const { better } = scenario;
      const jsonOf = (on: Scenario, summary: Summary): object => ({
        scenario: portableScenario(on.json),
        ...summaryJson(summary),
        better,
      });
      const found = worst.map((spot, at) => ({
        ...jsonOf(spot.scenario, spot.summary),
        file: saved[at],
      }));
      return printJson({
        worst: found,
        usual: { scenario: scenario.name, ...summaryJson(usual), better },
        tried,
        unwon,
      });
    }
    const notes = [
      `${path}: the worst of ${counted(tried, 'variant')} of ${scenario.name}, on ${counted(request.episodes, 'fresh episode')} each; ${scenario.better} is better`,
      formatFindings(scenario, probing),
      unwon > 0 &&
        `It left out ${counted(unwon, 'variant')} that the tree never won, since those may not be winnable.`,
      out === undefined
        ? 'Give --out FOLDER to save them as scenarios.'
        : `Saved ${saved.join(', ')}.`,
    ];
    printLine(notes.filter(Boolean).join('\n\n'));
  });
}

function formatFindings(usualScenario: Scenario, { usual, worst }: Probing): string {
  const outcomes = outcomesOf(usualScenario.world);
  const row = (
    name: string,
    description: string,
    { fitness, fitnessLow, fitnessHigh, measures }: Summary,
  ): string[] => {
    const [mean = '', low, high] = formatFitnesses(fitness, fitnessLow, fitnessHigh);
    return [
      name,
      mean,
      `${low} to ${high}`,
      ...outcomes.map((each) => formatMeasure(each, measures)),
      description,
    ];
  };
  return formatTable([
    ['Scenario', 'Fitness', '95% interval', ...outcomes.map(({ label }) => label), ''],
    ...worst.map(({ scenario, summary }) => row(scenario.name, scenario.description, summary)),
    row(usualScenario.name, 'as it is', usual),
  ]);
}
