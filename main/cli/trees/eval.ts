import { TreeFault } from '#core/analysis/episodes';
import { summarise } from '#core/analysis/summary';
import { refusalAt, type TreeDocument } from '#core/language/checking/document';
import { TickError } from '#core/tasks/task';
import { siteOfNode } from '#core/tracing/labels';
import { counted, grouped } from '#core/wording';

import { firstFault } from '../../evaluation/fault';
import { playAlone } from '../../evaluation/short-test';
import { teamFrom, type Test, testOn } from '../../evaluation/test';
import type { PlayFlags } from '../flags';
import { assertWorldIsUsed, readPlayed, readScenario, worldsFor } from '../io/inputs';
import { untilInterrupted } from '../io/interrupt';
import { assertSavable, printLine } from '../io/output';
import { withEpisodeProgress } from '../io/progress';
import { formatSummary, printJson, scenarioJson, summaryJson } from '../io/report';
import { saveResults } from '../io/results';

export interface EvalFlags extends PlayFlags {
  readonly results?: string;
}

export async function evaluate(path: string, flags: EvalFlags): Promise<void> {
  assertWorldIsUsed([path], flags);
  const { document, evolvedOn } = await readPlayed(path, flags);
  const program = teamFrom(document, flags.team);
  const scenario = readScenario(await worldsFor(flags).of(program), flags.scenario, evolvedOn);
  const test = testOn(scenario, program, flags);
  const { episodes, seed } = test;
  const { workers, results, archive } = flags;
  if (results !== undefined) assertSavable(results, { archive });

  await untilInterrupted(async (signal) => {
    const { table, seconds } = await withEpisodeProgress(episodes, async (onPlayed) => {
      const started = performance.now();
      const played = await playAlone(test, { workers, signal, onPlayed }).catch(
        async (error: unknown) => {
          if (!(error instanceof TreeFault || error instanceof TickError)) throw error;
          throw (await located(document, test, { workers, signal })) ?? error;
        },
      );
      return { table: played, seconds: (performance.now() - started) / 1000 };
    });
    const summary = summarise(scenario, table);
    if (results !== undefined) await saveResults(results, test, [{ tree: path, table }]);

    if (flags.json) {
      const turnsPerSecond = Math.round(summary.turns / seconds);
      printJson({ ...summaryJson(summary), ...scenarioJson(scenario), turnsPerSecond });
    } else {
      printLine(`${path} on ${scenario.name}: ${counted(episodes, 'episode')}, seed ${seed}\n`);
      printLine(formatSummary(scenario, summary));
    }
  });
}

/** The error of a tick that made a test fail, with its file, line and episode, if one did. */
async function located(
  document: TreeDocument,
  test: Test,
  { workers, signal }: { readonly workers?: number; readonly signal: AbortSignal },
): Promise<Error | undefined> {
  if (signal.aborted) return undefined;
  const { withPool } = await import('../../evaluation/pool');
  const fault = await withPool({ workers, signal }, (pool) => firstFault(pool, test, signal));
  // It may be an opponent's tree that is at fault.
  if (!fault || !siteOfNode(document, fault.error.node)) return undefined;
  const { node, message } = fault.error;
  return refusalAt(document, node, `${message} This was in episode ${grouped(fault.episode + 1)}.`);
}
