import {
  ChartLine,
  ChartScatter,
  Ellipsis,
  FlaskConical,
  Hourglass,
  Sprout,
  Tag,
} from 'lucide-react';
import { memo, type ReactNode, useMemo } from 'react';

import type { Command } from '../../commands/command';
import { Menu } from '../../commands/controls';
import { exporting } from '../../commands/exporting';
import { service } from '../../connection/service';
import { FitnessChart } from '../../panes/runs/FitnessChart';
import { RunHeader } from '../../panes/runs/RunHeader';
import { navigate, showRun } from '../../state/navigation';
import {
  isActive,
  NO_GENERATIONS,
  type RunListing,
  useGenerations,
  useRun,
} from '../../state/runs';
import { IconButton } from '../../ui/Button';
import { Empty } from '../../ui/notices';
import { Split } from '../../ui/Split';
import { deleting, describeRun, exportingRun } from './actions';
import { IndividualPane } from './IndividualPane';
import { Population } from './population/Population';
import { Scatter } from './population/Scatter';
import { searchForTag } from './search';
import { showGeneration, useBookmark, useBrowsing } from './store';

/** Sorting and filtering render the browser again, and change nothing here. */
const Detail = memo(IndividualPane);

/** Run, then generation, then individual. */
export function RunBrowser({ run }: { readonly run: RunListing }): ReactNode {
  const { data: generations = NO_GENERATIONS } = useGenerations(run);
  const { generation = run.generations - 1, chosen, view } = useBookmark(run.id);
  const listing = useMemo(() => ({ ...view, run: run.id, generation }), [view, run.id, generation]);
  const slot = chosen?.generation === generation ? chosen.slot : undefined;

  const charts = (
    <section className="pane" aria-label="Run">
      <Heading run={run} />
      <div className="run-charts grow">
        <FitnessChart
          generations={generations}
          run={run}
          marked={generation}
          onPick={(picked) => showGeneration(run.id, picked)}
        />
        {run.generations > 0 && !run.isTuning && <Scatter listing={listing} slot={slot} />}
      </div>
    </section>
  );
  const advice = isActive(run)
    ? 'Each one appears here once it has been scored.'
    : 'The run ended before its first was scored.';
  const population =
    run.generations > 0 ? (
      <Population run={run} generations={generations} listing={listing} slot={slot} />
    ) : (
      <div className="pane">
        <Empty icon={Hourglass} title="No generation is archived" advice={advice} />
      </div>
    );
  const browser = (
    <Split
      id="run-generations"
      isStacked
      panes={[
        { id: 'chart', size: '44%', least: 200, content: charts },
        { id: 'population', least: 200, content: population },
      ]}
    />
  );
  return (
    <Split
      id="run-browser"
      panes={[
        { id: 'generations', least: 480, content: browser },
        {
          id: 'detail',
          size: '36%',
          least: 320,
          content: <Detail run={run} chosen={chosen} />,
        },
      ]}
    />
  );
}

const Heading = memo(function Heading({ run }: { readonly run: RunListing }): ReactNode {
  const hasFront = useRun(run).data?.champion?.front !== undefined;
  return (
    <>
      <RunHeader run={run}>
        {hasFront && (
          <IconButton
            icon={ChartScatter}
            label="Show its front"
            onClick={() => showRun('evolve', run.id)}
          />
        )}
        <RunMenu run={run} />
      </RunHeader>
      <RunLabels run={run} />
    </>
  );
});

function RunMenu({ run }: { readonly run: RunListing }): ReactNode {
  const { id, experiment } = run;
  const overlay: Command = {
    id: 'archive.addToOverlay',
    label: 'Overlay it',
    icon: ChartLine,
    run: () =>
      useBrowsing.setState(({ ticked }) => ({
        section: 'overlay',
        ticked: [...new Set([...ticked, id])],
      })),
  };
  const showExperiment: Command = {
    id: 'archive.showExperiment',
    label: 'Show its experiment',
    icon: FlaskConical,
    blocked: () => (experiment === null ? 'It is not part of an experiment.' : undefined),
    run: () => experiment !== null && navigate({ to: 'experiment', id: experiment }),
  };
  const copy: Command = {
    id: 'archive.copySettings',
    label: 'Copy its settings to the run form',
    icon: Sprout,
    run: () => navigate({ to: 'runSettings', run: id }),
  };
  const exportGenerations = exporting(
    'Export its generations as CSV',
    `run-${id}-generations`,
    () => service.browsing.csv.generations({ id }),
    run.generations === 0 ? 'It has no generation yet.' : undefined,
  );
  return (
    <span className="row tools">
      <IconButton icon={Tag} label="Name, tags and note…" action={() => describeRun(run)} />
      <Menu
        groups={[
          [overlay, showExperiment, copy, exportGenerations, exportingRun(id)],
          [deleting('Delete the run…', [run])],
        ]}
      >
        <IconButton icon={Ellipsis} label="Actions on this run" />
      </Menu>
    </span>
  );
}

function RunLabels({ run: { tags, note } }: { readonly run: RunListing }): ReactNode {
  if (tags.length === 0 && !note) return null;
  return (
    <p className="run-labels soft">
      {tags.map((tag) => (
        <button
          key={tag}
          type="button"
          className="badge tag"
          title="List the runs with this tag"
          onClick={() => useBrowsing.setState({ runSearch: searchForTag(tag) })}
        >
          {tag}
        </button>
      ))}
      {note}
    </p>
  );
}
