import { summarise } from '#core/analysis/summary';
import { counted } from '#core/wording';
import { worldOf } from '#core/worlds/registry';

import { playAlone } from '../../evaluation/short-test';
import { teamFrom, testOn } from '../../evaluation/test';
import type { PlayFlags } from '../flags';
import { readScenario, readTree } from '../io/inputs';
import { untilInterrupted } from '../io/interrupt';
import { printLine } from '../io/output';
import { withEpisodeProgress } from '../io/progress';
import { formatSummary, printJson, scenarioJson, summaryJson } from '../io/report';

export async function evaluate(path: string, flags: PlayFlags): Promise<void> {
  const { document, evolvedOn } = await readTree(path, flags);
  const program = teamFrom(document, flags.team);
  const scenario = readScenario(worldOf(program), flags.scenario, evolvedOn);
  const test = testOn(scenario, program, flags);
  const { episodes, seed } = test;

  await untilInterrupted(async (signal) => {
    const { table, seconds } = await withEpisodeProgress(episodes, async (onPlayed) => {
      const started = performance.now();
      const played = await playAlone(test, { workers: flags.workers, signal, onPlayed });
      return { table: played, seconds: (performance.now() - started) / 1000 };
    });
    const summary = summarise(scenario, table);

    if (flags.json) {
      const turnsPerSecond = Math.round(summary.turns / seconds);
      printJson({ ...summaryJson(summary), ...scenarioJson(scenario), turnsPerSecond });
    } else {
      printLine(`${path} on ${scenario.name}: ${counted(episodes, 'episode')}, seed ${seed}\n`);
      printLine(formatSummary(scenario, summary));
    }
  });
}
