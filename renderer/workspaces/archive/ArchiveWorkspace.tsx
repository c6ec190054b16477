import { Archive, Sprout } from 'lucide-react';
import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';

import { showWorkspace, useChosenRun } from '../../state/navigation';
import { type RunListing, useRuns } from '../../state/runs';
import { Button } from '../../ui/Button';
import { Empty, Failure, FaultBanner } from '../../ui/notices';
import { Split } from '../../ui/Split';
import { StarList, StarView } from './Library';
import { Overlay } from './Overlay';
import { RunBrowser } from './RunBrowser';
import { RunList, RunTicks } from './RunList';
import { searchRuns } from './search';
import { type Section, useBrowsing } from './store';
import './archive.css';

const SECTIONS: Readonly<Record<Section, string>> = {
  runs: 'Runs',
  overlay: 'Overlay',
  library: 'Library',
};

export function ArchiveWorkspace(): ReactNode {
  const { data: runs, error } = useRuns();
  return (
    <div className="pane">
      {runs && <FaultBanner message={error?.message} />}
      {runs ? (
        <Sections runs={runs} />
      ) : (
        <Failure title="The archive cannot be read" error={error} />
      )}
    </div>
  );
}

function Sections({ runs }: { readonly runs: readonly RunListing[] }): ReactNode {
  const section = useBrowsing((state) => state.section);
  const listed = searchRuns(
    runs,
    useBrowsing((state) => state.runSearch),
  );
  const chosen = useChosenRun((state) => state.archive);
  const run = runs.find(({ id }) => id === chosen) ?? listed[0] ?? runs[0];
  const [list, view] = {
    runs: [
      <RunList key="list" runs={listed} total={runs.length} chosen={run} />,
      run ? <RunBrowser key={run.id} run={run} /> : <NoRuns key="none" />,
    ],
    overlay: [<RunTicks key="list" runs={listed} />, <Overlay key="overlay" runs={runs} />],
    library: [<StarList key="list" />, <StarView key="star" runs={runs} />],
  }[section];
  const side = (
    <Tabs.Root
      className="pane"
      value={section}
      onValueChange={(value) => useBrowsing.setState({ section: value as Section })}
    >
      <Tabs.List className="view-tabs sections" aria-label="Parts of the archive">
        {Object.entries(SECTIONS).map(([value, label]) => (
          <Tabs.Trigger key={value} value={value}>
            {label}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <Tabs.Content className="column grow" value={section} tabIndex={-1}>
        {list}
      </Tabs.Content>
    </Tabs.Root>
  );
  return (
    <Split
      id="archive"
      panes={[
        { id: 'runs', size: 250, least: 220, content: side },
        { id: 'run', least: 700, content: view },
      ]}
    />
  );
}

function NoRuns(): ReactNode {
  return (
    <div className="pane">
      <Empty
        icon={Archive}
        title="The archive has no runs"
        advice="Every generation of every run is kept here."
      >
        <Button
          look="primary"
          icon={Sprout}
          label="Start a run"
          onClick={() => showWorkspace('evolve')}
        />
      </Empty>
    </div>
  );
}
