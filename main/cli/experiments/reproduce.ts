import { VERDICT_WORDS } from '#core/analysis/paired';
import { required } from '#core/errors';
import { LEFT4SIM } from '#core/worlds/left4sim/world';

import type { Overrides } from '../../service/experiments/plan';
import { reproduceThesis, type Reproduction } from '../../service/experiments/thesis';
import type { HostFlags } from '../flags';
import { sourcesFor } from '../io/inputs';
import { printLine } from '../io/output';
import { formatFitness, formatMeasure, formatTable, printJson } from '../io/report';
import { type ClusterFlags, followRuns, redisOf } from '../runs/follow';
import { runJson } from '../runs/report';
import { withService } from '../session';

const SHOWN = LEFT4SIM.measures.filter(({ key }) => key === 'escaped' || key === 'survived');

export interface ReproduceFlags extends HostFlags, ClusterFlags, Omit<Overrides, 'repeats'> {
  readonly preset?: readonly string[];
  readonly again?: boolean;
  readonly json?: boolean;
}

export async function reproduce(flags: ReproduceFlags): Promise<void> {
  const redis = redisOf(flags);
  await withService(flags, async (service) => {
    const rows = await reproduceThesis(service, sourcesFor(flags), {
      ...flags,
      presets: flags.preset,
      redis,
      follow: (started) => followRuns(service, started),
    });
    if (!rows) console.error('The same command goes on too, and then with the other experiments.');
    else if (flags.json) printJson(rows.map(rowJson));
    else printLine(formatRows(rows));
  });
}

function rowJson({
  experiment,
  scenario,
  team,
  published,
  runs,
  comparison,
}: Reproduction): object {
  const results = runs.map((run) => ({ preset: run.preset, ...runJson(run) }));
  return { experiment, scenario, team, published, runs: results, ...comparison };
}

function formatRows(rows: readonly Reproduction[]): string {
  const presets = required(rows[0]).runs.map(({ preset }) => preset);
  const heading = [
    'Scenario',
    'Team',
    'Published',
    ...presets.flatMap((preset) => [
      `Fitness (${preset})`,
      ...SHOWN.map(({ label }) => label),
      'Nodes',
      'Run',
    ]),
    ...(presets.length > 1 ? [`${presets[0]} against ${presets[1]}`] : []),
  ];
  const cells = rows.map(({ scenario, team, published, runs, comparison }) => [
    scenario,
    String(team),
    formatFitness(published),
    ...runs.flatMap(({ id, champion }) => {
      const { nodes, summary } = required(champion);
      const rates = SHOWN.map((measure) => formatMeasure(measure, summary.measures));
      return [formatFitness(summary.fitness), ...rates, String(nodes), String(id)];
    }),
    ...(comparison ? [VERDICT_WORDS[comparison.verdict]] : []),
  ]);
  return formatTable([heading, ...cells]);
}
