import { setImmediate as nextTurn } from 'node:timers/promises';

import { stringify } from 'csv-stringify/sync';

import { arrange, type PopulationView } from '#core/analysis/population';
import type { ScenarioScore } from '#core/evolution/search';
import type { RepeatGroup } from '#core/analysis/repeats';
import { required } from '#core/errors';
import { capitalised } from '#core/wording';

import type { Archive } from './archive';
import type { Overlay } from './overlay';
import type { GenerationKey, RunRecord } from './records';

export type Row = Record<string, string | number | null | undefined>;

/** Each row of a large generation may come from a pack of its own. */
const ROWS_PER_PIECE = 25;

/** Text is always quoted, and a spreadsheet is kept from taking it for a formula. */
const FORMAT = { escape_formulas: true, quoted_string: true, record_delimiter: 'windows' } as const;

/** The byte-order mark is how Excel knows UTF-8. */
export function csvOf(rows: readonly Row[], isStart = true): string {
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  return stringify([...rows], { ...FORMAT, columns, header: isStart, bom: isStart });
}

export function runRows(runs: readonly RunRecord[]): Row[] {
  return runs.map(({ champion, ...run }) => ({
    run: run.id,
    name: run.name,
    tags: run.tags.join(', '),
    note: run.note,
    created: run.createdAt,
    status: run.status,
    scenario: run.scenarioName,
    preset: run.preset,
    functions: String(run.settings.functions),
    team: run.team,
    sharedTree: String(run.settings.sharedTree),
    population: run.population,
    seed: run.seed,
    series: run.experiment,
    seeds: run.seeds.map(({ name }) => name).join(', '),
    generations: run.generations,
    episodes: run.episodes,
    ...prefixed('search', run.settings.search),
    fitness: champion?.summary.fitness,
    fitnessLow: champion?.summary.fitnessLow,
    fitnessHigh: champion?.summary.fitnessHigh,
    nodes: champion?.nodes,
    champion: champion?.text.trimEnd(),
    ...champion?.summary.measures,
    ...numbered('heldOut', (champion?.tests ?? []).map(scoreRow)),
    ...(champion?.unseen && prefixed('unseen', scoreRow(champion.unseen))),
  }));
}

function scoreRow({ scenario, summary }: ScenarioScore): Row {
  const { fitness, fitnessLow, fitnessHigh, measures } = summary;
  return { scenario, fitness, fitnessLow, fitnessHigh, ...measures };
}

export function generationRows(archive: Archive, run: number): Row[] {
  const { seeds, team } = archive.runs.get(run);
  let totalEpisodes = 0;
  return archive.generations.statistics(run).map((each) => ({
    generation: each.generation,
    episodes: each.episodes,
    totalEpisodes: (totalEpisodes += each.episodes),
    best: each.best,
    mean: each.mean,
    worst: each.worst,
    bestSlot: each.bestSlot,
    bestNodes: each.bestNodes,
    meanNodes: each.meanNodes,
    mostNodes: each.mostNodes,
    meanDepth: each.meanDepth,
    diversity: each.diversity,
    niches: each.niches.length,
    ...prefixed('best', each.bestMeasures),
    ...prefixed('mean', each.measures),
    ...numbered('member', team > 1 ? each.agents : []),
    ...numbered(
      'seed',
      seeds.map((_, file) => ({ descent: each.descent[file] ?? 0 })),
    ),
  }));
}

/** In pieces, with a turn for other calls between them: a large generation's trees can fill 300 MB. */
export async function* populationCsv(
  archive: Archive,
  key: GenerationKey,
  view: PopulationView,
): AsyncGenerator<string, void> {
  const { slots, copiesOf } = arrange(archive.populations.get(key), view);
  for (let done = 0; done < slots.length; done += ROWS_PER_PIECE) {
    const found = archive.individuals.inSlots(key, slots.slice(done, done + ROWS_PER_PIECE));
    const rows = found.map(([{ id: _id, preview: _preview, measures, ...row }, trees]) => ({
      run: key.run,
      generation: key.generation,
      ...row,
      copies: copiesOf(row.slot),
      ...measures,
      trees: trees.join('\n'),
    }));
    yield csvOf(rows, done === 0);
    await nextTurn();
  }
}

function settingsText({ settings }: RepeatGroup): string {
  return Object.entries(settings)
    .map(([name, value]) => `${name} ${value}`)
    .join(', ');
}

/** Groups are numbered from 1, as the window numbers them. */
export const OVERLAY_TABLES = {
  champions: ({ groups, runs }) =>
    groups.flatMap((group, place) =>
      runs
        .filter(({ id }) => group.runs.includes(id))
        .map(({ id, name, seed, curve, champion }) => ({
          group: place + 1,
          settings: settingsText(group),
          run: id,
          name,
          seed,
          episodes: curve.x.at(-1),
          fitness: champion,
        })),
    ),
  curves: ({ groups }) =>
    groups.flatMap((group, place) =>
      group.spread.x.map((episodes, step) => ({
        group: place + 1,
        settings: settingsText(group),
        runs: group.runs.length,
        episodes,
        lowerQuartile: group.spread.low[step],
        median: group.spread.y[step],
        upperQuartile: group.spread.high[step],
      })),
    ),
  tests: ({ groups, tests }) =>
    tests.map(({ a, b, u, wins, p, adjusted, exact }) => {
      const side = (place: number): Row => {
        const group = required(groups[place]);
        const { champions, quartiles } = group;
        const settings = settingsText(group);
        return {
          group: place + 1,
          settings,
          champions: champions.length,
          median: quartiles?.median,
        };
      };
      const test = { u, aWins: wins, p, pHolm: adjusted, method: exact ? 'exact' : 'normal' };
      return { ...prefixed('a', side(a)), ...prefixed('b', side(b)), ...test };
    }),
} satisfies Record<string, (overlay: Overlay) => Row[]>;

/** Several rows side by side in one, as `member1Kills` and `member2Kills`. */
function numbered(prefix: string, rows: readonly Row[]): Row {
  return Object.fromEntries(
    rows.flatMap((row, place) => Object.entries(prefixed(`${prefix}${place + 1}`, row))),
  );
}

export function prefixed(prefix: string, row: Row): Row {
  return Object.fromEntries(
    Object.entries(row).map(([key, value]) => [prefix + capitalised(key), value]),
  );
}
