import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';

import { baseName } from '#core/wording';

import { CommandButton } from '../../commands/controls';
import { type Outputs, service } from '../../connection/service';
import { StatusBadge } from '../../panes/runs/RunHeader';
import { isActive } from '../../state/runs';
import { whenText } from '../../ui/figures';
import { Failure } from '../../ui/notices';
import { Split } from '../../ui/Split';
import { VirtualList } from '../../ui/VirtualList';
import { EXPERIMENT_COMMANDS, showExperiment, useDraft, useShowing } from './draft';
import { DraftView } from './DraftView';
import { ExperimentView } from './ExperimentView';
import './experiment.css';

type Listing = Outputs['experiments']['list'][number];

/** `machines` are the fields that choose where runs play. */
export function ExperimentWorkspace({ machines }: { readonly machines: ReactNode }): ReactNode {
  const { data: all, error } = useQuery({
    queryKey: ['experiments'],
    queryFn: () => service.experiments.list(),
    refetchInterval: ({ state }) => (state.data?.some(isActive) ? 1000 : 2500),
  });
  const chosen = useShowing((state) => state.chosen);
  if (!all) {
    return (
      <div className="pane">
        <Failure title="The archive cannot be read" error={error} />
      </div>
    );
  }
  const shown = chosen === 'draft' ? undefined : (all.find(({ id }) => id === chosen) ?? all[0]);
  const view = shown ? (
    <ExperimentView key={shown.id} experiment={shown} />
  ) : (
    <DraftView machines={machines} />
  );
  return (
    <Split
      id="experiment"
      panes={[
        { id: 'list', size: 230, least: 190, content: <ExperimentList all={all} shown={shown} /> },
        { id: 'view', least: 700, content: view },
      ]}
    />
  );
}

/** The draft comes first. */
function ExperimentList({ all, shown }: { all: readonly Listing[]; shown?: Listing }): ReactNode {
  const path = useDraft((draft) => draft.path);
  return (
    <section className="pane" aria-label="Experiments">
      <header className="pane-header run-form-header">
        <h2 className="grow">Experiments</h2>
        <CommandButton command={EXPERIMENT_COMMANDS.create} />
        <CommandButton command={EXPERIMENT_COMMANDS.open} />
      </header>
      <VirtualList
        label="Experiments"
        count={1 + all.length}
        rowHeight={54}
        rowClass="summary-row"
        selected={shown ? 1 + all.indexOf(shown) : 0}
        onSelect={(index) => showExperiment(all[index - 1]?.id ?? 'draft')}
        renderRow={(index) => {
          const each = all[index - 1];
          if (each) return <Summary experiment={each} />;
          return (
            <>
              <span className="summary-name ellipsis">
                {path === null ? 'New experiment' : baseName(path)}
              </span>
              <span className="summary-detail faint">The file that you are writing</span>
            </>
          );
        }}
      />
    </section>
  );
}

function Summary({ experiment }: { readonly experiment: Listing }): ReactNode {
  const { id, name, createdAt, finished, runs } = experiment;
  return (
    <>
      <span className="summary-name ellipsis" title={name}>
        {name}
      </span>
      <span className="faint right">#{id}</span>
      <span className="summary-detail row">
        <span className="faint ellipsis grow">
          {finished < runs ? `${finished} of ${runs} runs` : whenText(createdAt)}
        </span>
        {finished < runs && <StatusBadge run={experiment} />}
      </span>
    </>
  );
}
