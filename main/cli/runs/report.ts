import { required } from '#core/errors';
import { seedOutcomeText } from '#core/evolution/outcome';
import { counted, grouped } from '#core/wording';
import { storedWorld } from '#core/worlds/registry';

import type { ChampionRecord, RunRecord } from '../../archive/records';
import { suiteOf } from '../../service/runs/request';
import { printLine } from '../io/output';
import {
  formatFitness,
  formatMeasure,
  formatSummary,
  formatTable,
  summaryJson,
} from '../io/report';
import { formatFront, frontJson } from './front';

export function championJson({ text, nodes, summary }: ChampionRecord): object {
  return { text, nodes, ...summaryJson(summary) };
}

function againstSeedJson({ champion, seeds }: RunRecord): object | undefined {
  if (!champion?.seed) return undefined;
  const { file, isKept, summary, comparison } = champion.seed;
  const { difference } = comparison;
  return { name: seeds[file]?.name, kept: isKept, ...summaryJson(summary), difference };
}

export function runJson(run: RunRecord): object {
  const { id, seed, generations, episodes } = run;
  const champion = required(run.champion);
  return {
    run: id,
    seed,
    generations,
    episodes,
    finalEpisodes: champion.episodes,
    champion: championJson(champion),
    ...frontJson(run),
    againstSeed: againstSeedJson(run),
    tests: champion.tests.map(({ scenario, summary }) => ({ scenario, ...summaryJson(summary) })),
  };
}

export function formatEffort({ generations, episodes, champion }: RunRecord): string {
  const search = `${counted(generations, 'generation')}, ${counted(episodes, 'episode')}`;
  if (champion?.episodes === undefined) return search;
  return `${search}, and ${grouped(champion.episodes)} more to choose and score the champion`;
}

/** Paragraphs on how a run's champion did in each scenario that was kept out of its training. */
export function formatTests(run: RunRecord): string[] {
  const { testOn } = suiteOf(storedWorld(run), run);
  return required(run.champion).tests.flatMap(({ scenario, summary }, place) => [
    `On ${scenario}, where it did not train:`,
    formatSummary(required(testOn[place]), summary),
  ]);
}

export function printRun(run: RunRecord): void {
  const { text, nodes, summary } = required(run.champion);
  const { scenario } = suiteOf(storedWorld(run), run);
  const others = run.alsoTrainOn.length > 0 ? ` and ${run.alsoTrainOn.length} more` : '';
  const proof = counted(summary.episodes, 'fresh episode');
  printLine(`${text}\nRun ${run.id} on ${scenario.name}${others}: ${formatEffort(run)}`);
  printLine(`The champion above has ${counted(nodes, 'node')}. On ${proof}:\n`);
  printLine(
    [
      formatSummary(scenario, summary),
      seedOutcomeText(run) ?? [],
      formatTests(run),
      formatFront(run),
    ]
      .flat()
      .join('\n\n'),
  );
}

export function formatRepeats(runs: readonly RunRecord[]): string {
  const outcomes = storedWorld(required(runs[0])).measures.filter(({ kind }) => kind === 'outcome');
  const rows = runs.map(({ id, seed, champion }) => {
    const { nodes, summary } = required(champion);
    const rates = outcomes.map((outcome) => formatMeasure(outcome, summary.measures));
    return [String(id), String(seed), formatFitness(summary.fitness), String(nodes), ...rates];
  });
  return formatTable([
    ['Run', 'Seed', 'Fitness', 'Nodes', ...outcomes.map(({ label }) => label)],
    ...rows,
  ]);
}
