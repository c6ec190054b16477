import { assertTeamSize, joinTables } from '#core/analysis/episodes';
import { summarise } from '#core/analysis/summary';
import { runnable } from '#core/language/program/document';
import { forTeamOf } from '#core/language/program/program';
import { counted } from '#core/wording';
import { worldOf } from '#core/worlds/registry';
import { type EpisodeTable, usualEpisodesOf } from '#core/worlds/world';

import type { Pool } from '../../evaluation/pool';
import { playWhileShort } from '../../evaluation/short-test';
import type { Test } from '../../evaluation/test';
import type { PlayFlags } from '../flags';
import { readScenario, readTree } from '../io/inputs';
import { untilInterrupted } from '../io/interrupt';
import { printLine } from '../io/output';
import { withEpisodeProgress } from '../io/progress';
import { formatSummary, printJson, scenarioJson, summaryJson } from '../io/report';

export interface EvalFlags extends PlayFlags {
  readonly episodes?: number;
}

export async function evaluate(path: string, flags: EvalFlags): Promise<void> {
  const { document, evolvedOn } = await readTree(path, flags);
  const written = runnable(document);
  const { seed, team = written.trees.length } = flags;
  assertTeamSize(team);
  const program = forTeamOf(written, team);
  const scenario = readScenario(worldOf(program), flags.scenario, evolvedOn);
  const { episodes = usualEpisodesOf(scenario.world) } = flags;

  const tester = new Tester(flags.workers);
  await untilInterrupted(tester, async () => {
    const { table, seconds } = await withEpisodeProgress(episodes, async (onPlayed) => {
      const started = performance.now();
      const played = await tester.play({ program, scenario, episodes, seed }, onPlayed);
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

/** The pool is the most that this needs of the service, and even that is loaded only when needed. */
class Tester {
  private readonly closing = new AbortController();
  private pool: Pool | undefined;

  constructor(private readonly workers: number | undefined) {}

  async play(test: Test, onPlayed: (episodes: number) => void): Promise<EpisodeTable> {
    const options = { signal: this.closing.signal, onPlayed };
    const { tables, rest } = await playWhileShort(test, { ...options, workers: this.workers });
    if (rest.length > 0) {
      const { Pool } = await import('../../evaluation/pool');
      options.signal.throwIfAborted();
      this.pool = new Pool(this.workers);
      const trial = { program: test.program, seeds: rest };
      tables.push(...(await this.pool.play(test.scenario, [trial], options)));
    }
    return joinTables(tables);
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.pool?.close();
  }
}
