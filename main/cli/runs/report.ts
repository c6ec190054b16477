import type { Summary } from '#core/analysis/summary';
import { required } from '#core/errors';
import { seedOutcomeText } from '#core/evolution/outcome';
import type { ScenarioScore } from '#core/evolution/search';
import { type Generalisation, generalisationOf, type ScoreElsewhere } from '#core/evolution/unseen';
import { counted, grouped } from '#core/wording';
import { storedWorld } from '#core/worlds/registry';

import type { ChampionRecord, RunRecord } from '../../archive/records';
import { suiteOf } from '../../service/runs/request';
import { printLine } from '../io/output';
import {
  alignedRight,
  formatFitness,
  formatFitnesses,
  formatMeasure,
  formatSummary,
  formatTable,
  measureRows,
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
  const { unseen, tests, verdict, text } = generalisationIn(run);
  const scoreJson = ({ scenario, summary }: ScenarioScore, judged?: ScoreElsewhere): object => ({
    scenario,
    verdict: judged?.verdict,
    ...summaryJson(summary),
  });
  return {
    run: id,
    seed,
    generations,
    episodes,
    finalEpisodes: champion.episodes,
    champion: championJson(champion),
    ...frontJson(run),
    againstSeed: againstSeedJson(run),
    unseen: champion.unseen ? scoreJson(champion.unseen, unseen) : null,
    tests: champion.tests.map((test, place) => scoreJson(test, tests[place])),
    generalisation: { verdict: verdict ?? null, text },
  };
}

function generalisationIn(run: RunRecord): Generalisation {
  return generalisationOf(suiteOf(storedWorld(run), run), required(run.champion));
}

export function formatEffort({ generations, episodes, champion }: RunRecord): string {
  const search = `${counted(generations, 'generation')}, ${counted(episodes, 'episode')}`;
  if (champion?.episodes === undefined) return search;
  return `${search}, and ${grouped(champion.episodes)} more to choose and score the champion`;
}

/** A champion's scores where it was trained and where it was not, and then what they show. */
export function formatGeneralisation(run: RunRecord): string[] {
  const { trained, unseen, tests, text } = generalisationIn(run);
  const others = [...(unseen ? [unseen] : []), ...tests];
  if (others.length === 0) return [text];
  const scores = [trained, ...others];
  const across = (label: string, cell: (summary: Summary) => string): string[] => [
    label,
    ...scores.map(({ summary }) => cell(summary)),
  ];
  const rows = [
    ['', 'Trained', ...others.map(() => 'Unseen')],
    ['', ...scores.map(({ place }) => place)],
    across('Episodes', ({ episodes }) => grouped(episodes)),
    across('Fitness', ({ fitness }) => formatFitness(fitness)),
    across('95% interval', (each) =>
      formatFitnesses(each.fitnessLow, each.fitnessHigh).join(' to '),
    ),
    ...measureRows(
      storedWorld(run),
      scores.map(({ summary }) => summary.measures),
    ),
  ];
  const faults = others.flatMap(({ place, summary: { fault } }) =>
    fault === undefined ? [] : `On ${place} it stops with an error. ${fault}`,
  );
  return [formatTable(alignedRight(rows)), ...faults, text];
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
      formatGeneralisation(run),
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
