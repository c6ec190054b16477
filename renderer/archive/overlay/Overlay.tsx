import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChartLine, CircleAlert, Download, TriangleAlert } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';

import { counted, grouped } from '#core/wording';
import type { Overlay as Overlaid } from '#main/archive/overlay';

import { Menu } from '../../commands/Menu';
import { service } from '../../connection/service';
import type { RunListing } from '../../runs/queries';
import { Button } from '../../ui/Button';
import { Empty } from '../../ui/Empty';
import { type Line, LineChart } from '../../ui/LineChart';
import { inkAt } from '../../ui/plot';
import { Split } from '../../ui/Split';
import { exporting } from '../exporting';
import { useBrowsing } from '../store';
import { groupName, Verdicts } from './Verdicts';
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
  if (overlay?.runs.length && chosen.length > 0) return <Comparison overlay={overlay} />;
  return (
    <div className="pane">
      {error && (
        <Empty icon={CircleAlert} title="These runs cannot be read" advice={error.message} />
      )}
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
      return { label: `#${id} ${name}`, ink: inkAt(groups.length > 1 ? group : place), ...curve };
    });
  }
  return groups.map((group, place) => {
    const { x, y, low, high } = group.spread;
    const band = group.runs.length > 1 ? { low, high } : undefined;
    return { label: `${place + 1}: ${groupName(overlay, group)}`, ink: inkAt(place), x, y, band };
  });
}

function Comparison({ overlay }: { readonly overlay: Overlaid }): ReactNode {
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
          <label className="row soft">
            <input type="checkbox" checked={wantsMerged} onChange={() => setMerged(!wantsMerged)} />
            Median and quartiles of repeats
          </label>
        )}
        <Menu groups={[exports]}>
          <Button icon={Download} label="Export CSV" />
        </Menu>
      </header>
      {!sameObjective && (
        <p className="banner">
          <TriangleAlert /> Some of these runs differ in scenario or rules. Their fitnesses do not
          mean the same, so they are not tested against each other.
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
      direction="vertical"
      panes={[
        { id: 'curves', size: '54%', least: 200, content: chart },
        { id: 'verdicts', content: <Verdicts overlay={overlay} /> },
      ]}
    />
  );
}
