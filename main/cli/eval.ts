import { assertWhole } from '#core/analysis/episodes';
import { summarise } from '#core/analysis/summary';
import { runnable } from '#core/language/document';
import { forTeamOf } from '#core/language/program';
import { LIMITS } from '#core/limits';
import { counted } from '#core/wording';
import { worldOf } from '#core/worlds/registry';

import { Pool } from '../evaluation/pool';
import { playTest } from '../evaluation/test';
import type { PlayFlags } from './flags';
import { readScenario, readTreeFile } from './inputs';
import { untilInterrupted } from './interrupt';
import { startProgress } from './progress';
import { formatSummary, printJson, summaryJson } from './report';

export interface EvalFlags extends PlayFlags {
  readonly episodes: number;
}

export async function evaluate(path: string, flags: EvalFlags): Promise<void> {
  const written = runnable(readTreeFile(path));
  const { episodes, seed, team = written.trees.length } = flags;
  assertWhole('The team size', team, 1, LIMITS.team);
  const program = forTeamOf(written, team);
  const scenario = readScenario(worldOf(program), flags.scenario);

  // The pool is all that this needs of the service, and leaving the rest unloaded saves time.
  const pool = new Pool(flags.workers);
  await untilInterrupted(pool, async () => {
    const progress = await startProgress();
    let played = 0;
    const onPlayed = (count: number): void => progress?.update((played += count) / episodes);
    const started = performance.now();
    const test = playTest(pool, { program, scenario, episodes, seed }, { onPlayed });
    const { table } = await test.finally(() => progress?.stop());
    const seconds = (performance.now() - started) / 1000;
    const summary = summarise(scenario, table);

    if (flags.json) {
      printJson({ ...summaryJson(summary), turnsPerSecond: Math.round(summary.turns / seconds) });
    } else {
      console.log(`${path} on ${scenario.name}: ${counted(episodes, 'episode')}, seed ${seed}\n`);
      console.log(formatSummary(scenario, summary));
    }
  });
}
