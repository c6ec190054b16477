import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChartLine, Download, TriangleAlert } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';

import type { GroupTest, RepeatGroup } from '#core/analysis/repeats';
import { SIGNIFICANCE } from '#core/experiments/results';
import { pText } from '#core/experiments/tables';
import { counted, grouped } from '#core/wording';
import type { Overlay as Overlaid } from '#main/archive/overlay';

import { Menu } from '../../commands/controls';
import { exporting } from '../../commands/exporting';
import { service } from '../../connection/service';
import { LineChart } from '../../panes/charts/LineChart';
import { type Line, seriesColour } from '../../panes/charts/plot';
import type { RunListing } from '../../state/runs';
import { Button } from '../../ui/Button';
import { Checkbox } from '../../ui/Field';
import { fitnessText, percentText } from '../../ui/figures';
import { Empty, Failure } from '../../ui/notices';
import { Split } from '../../ui/Split';
import { differencesAmong } from './differences';
import { useBrowsing } from './store';
import './overlay.css';

export function Overlay({ runs }: { readonly runs: readonly RunListing[] }): ReactNode {
  const ticked = useBrowsing((state) => state.ticked);
  const chosen = runs.filter(({ id }) => ticked.includes(id));
  const { data: overlay, error } = useQuery({
    queryKey: [
      'overlay',
      chosen.map(({ id, name, status, generations }) => [id, name, status, generations]),
    ],
    queryFn: () => service.browsing.overlay({ ids: chosen.map(({ id }) => id) }),
    placeholderData: keepPreviousData,
    gcTime: 5000,
  });
  if (overlay?.runs.length && chosen.length > 0)
    return <Comparison overlay={overlay} listed={runs} />;
  return (
    <div className="pane">
      <Failure title="These runs cannot be read" error={error} />
      {chosen.length === 0 && (
        <Empty
          icon={ChartLine}
          title="Tick the runs to overlay"
          advice="Repeated runs are drawn as a median with quartiles, and their champions are tested against other settings'."
        />
      )}
    </div>
  );
}

function linesOf(overlay: Overlaid, isMerged: boolean): Line[] {
  const { groups, runs } = overlay;
  if (!isMerged) {
    // Colour tells groups apart or, where there is only one, its runs.
    return runs.map(({ id, name, curve }, place) => {
      const group = groups.findIndex((each) => [...each.runs, ...each.duplicates].includes(id));
      return {
        label: `#${id} ${name}`,
        colour: seriesColour(groups.length > 1 ? group : place),
        ...curve,
      };
    });
  }
  return groups.map((group, place) => {
    const { x, y, low, high } = group.spread;
    const band = group.runs.length > 1 ? { low, high } : undefined;
    return {
      label: `${place + 1}: ${groupName(overlay, group)}`,
      colour: seriesColour(place),
      x,
      y,
      band,
    };
  });
}

interface OverlaidProps {
  readonly overlay: Overlaid;
  readonly listed: readonly RunListing[];
}

function Comparison({ overlay, listed }: OverlaidProps): ReactNode {
  const { runs, groups, tests, sameObjective } = overlay;
  const [wantsMerged, setMerged] = useState(true);
  const hasRepeats = groups.length < runs.length;
  const isMerged = wantsMerged || !hasRepeats;
  const directions = new Set(runs.map(({ better }) => better));
  const lines = useMemo(() => linesOf(overlay, isMerged), [overlay, isMerged]);
  const ids = runs.map(({ id }) => id);
  const exports = (
    [
      ['curves', 'Medians and quartiles', undefined],
      ['champions', "Each run's champion", undefined],
      ['tests', 'Rank tests', tests.length === 0 ? 'No test was made.' : undefined],
    ] as const
  ).map(([table, label, blocked]) =>
    exporting(
      label,
      `overlay-${table}`,
      () => service.browsing.csv.overlay({ ids, table }),
      blocked,
    ),
  );
  const chart = (
    <section className="pane overlay-chart" aria-label="Overlay">
      <header className="pane-header">
        <h2>{counted(runs.length, 'run')}</h2>
        <span className="grow faint">in {counted(groups.length, 'group')} of equal settings</span>
        {hasRepeats && (
          <Checkbox className="row soft" checked={wantsMerged} onChange={setMerged}>
            Median and quartiles of repeats
          </Checkbox>
        )}
        <Menu groups={[exports]}>
          <Button icon={Download} label="Export CSV" />
        </Menu>
      </header>
      {!sameObjective && (
        <p className="banner">
          <TriangleAlert /> Some of these runs differ in world, scenario or rules. Their fitnesses
          do not mean the same, so they are not tested against each other.
        </p>
      )}
      <LineChart
        title="Best fitness by episodes spent"
        caption={(at) =>
          `Best fitness in training ${at === undefined ? 'at the end' : `after ${grouped(at)} episodes`}`
        }
        better={directions.size === 1 ? runs[0]?.better : undefined}
        lines={lines}
        xLabel="Episodes spent"
        xRange={[0, null]}
      />
    </section>
  );
  return (
    <Split
      id="overlay"
      isStacked
      panes={[
        { id: 'curves', size: '54%', least: 200, content: chart },
        { id: 'verdicts', content: <Verdicts overlay={overlay} listed={listed} /> },
      ]}
    />
  );
}

/** That of its first run, without the seed that an experiment adds to each. */
function groupName({ runs }: Overlaid, group: RepeatGroup): string {
  const name = runs.find(({ id }) => id === group.runs[0])?.name ?? '';
  return group.runs.length > 1 ? name.replace(/, seed \d+$/, '') : name;
}

function verdictOf({ groups }: Overlaid, { a, b, wins, adjusted }: GroupTest): string {
  if (adjusted < SIGNIFICANCE) return `Group ${(wins > 0.5 ? a : b) + 1} is better`;
  const [m = 0, n = 0] = [a, b].map((place) => groups[place]?.champions.length);
  // Even champions that do not overlap at all are two of this many equally likely orders.
  const orders = Array.from({ length: m }, (_, k) => (n + k + 1) / (k + 1)).reduce((x, y) => x * y);
  return 2 / orders >= SIGNIFICANCE - 1e-9 ? 'Too few runs to tell' : 'No clear difference';
}

function Verdicts({ overlay, listed }: OverlaidProps): ReactNode {
  const { groups, tests } = overlay;
  const differences = differencesAmong(
    groups.map(({ runs, settings }) => ({
      world: listed.find(({ id }) => id === runs[0])?.world ?? '',
      settings,
    })),
  );
  const key = (place: number): ReactNode => (
    <span className="group-key">
      <span className="swatch" style={{ background: `var(--${seriesColour(place)})` }} />
      {place + 1}
    </span>
  );
  return (
    <div
      className="pane scroll verdicts figure"
      tabIndex={0}
      role="region"
      aria-label="Champions compared"
    >
      <table>
        <caption>Champions’ fitness on fresh seeds</caption>
        <thead>
          <tr>
            <th scope="col">Group</th>
            <th scope="col">Differs in</th>
            <th scope="col">Champions</th>
            <th scope="col">Median</th>
            <th scope="col">Quartiles</th>
          </tr>
        </thead>
        <tbody>
          {groups.map((group, place) => {
            const { runs, duplicates, champions, quartiles } = group;
            return (
              <tr key={runs[0]}>
                <th scope="row">
                  {key(place)} {groupName(overlay, group)}
                </th>
                <td className="soft">
                  {differences[place] || '–'}
                  {duplicates.length > 0 && (
                    <p className="faint">
                      Left out for repeating a seed: #{duplicates.join(', #')}
                    </p>
                  )}
                </td>
                <td title={`Runs ${runs.join(', ')}`}>
                  {champions.length}
                  {champions.length < runs.length && ` of ${counted(runs.length, 'run')}`}
                </td>
                <td>{fitnessText(quartiles?.median)}</td>
                <td className="soft">
                  {champions.length > 1
                    ? `${fitnessText(quartiles?.low)} to ${fitnessText(quartiles?.high)}`
                    : '–'}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {tests.length === 0 ? (
        <p className="faint">
          For a rank test, tick finished runs of two settings on one scenario: four or more of each.
        </p>
      ) : (
        <table>
          <caption>Mann–Whitney test, two-sided</caption>
          <thead>
            <tr>
              <th scope="col">Groups</th>
              <th scope="col">Verdict at 5%</th>
              <th
                scope="col"
                title="Of all pairs with a champion from each group, the share that the first wins"
              >
                First wins
              </th>
              <th scope="col">U</th>
              <th scope="col">p</th>
              {tests.length > 1 && <th scope="col">p with Holm’s correction</th>}
            </tr>
          </thead>
          <tbody>
            {tests.map((test) => (
              <tr key={`${test.a} ${test.b}`}>
                <th scope="row">
                  {key(test.a)} <span className="faint">against</span> {key(test.b)}
                </th>
                <td>
                  <span className={test.adjusted < SIGNIFICANCE ? 'badge good' : 'badge'}>
                    {verdictOf(overlay, test)}
                  </span>
                </td>
                <td>{percentText(test.wins)}</td>
                <td>{grouped(test.u)}</td>
                <td>
                  {pText(test.p)}{' '}
                  <span className="faint">{test.exact ? 'exact' : 'approximate'}</span>
                </td>
                {tests.length > 1 && <td>{pText(test.adjusted)}</td>}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}
