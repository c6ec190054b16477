import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Download, FilePen, FolderOutput, Pause, Play, Trash2, TriangleAlert } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { type ReactNode, useState } from 'react';

import { required } from '#core/errors';
import { replicationText } from '#core/experiments/tables';
import { counted, grouped, shortened } from '#core/wording';
import type { ExperimentListing } from '#main/service/experiments/report';

import type { Command } from '../../commands/command';
import { Menu } from '../../commands/controls';
import { exportFile } from '../../commands/exporting';
import { service } from '../../connection/service';
import { changing, StatusBadge } from '../../panes/runs/RunHeader';
import { onBackend } from '../../state/backend';
import { openWorld } from '../../state/consent';
import { isActive, progressText, type RunListing, useRuns } from '../../state/runs';
import { Button, IconButton } from '../../ui/Button';
import { confirmLoss, showTextForm } from '../../ui/dialogs';
import { Empty, Failure } from '../../ui/notices';
import { tell } from '../../ui/toasts';
import { beginDraft, useShowing } from './draft';
import { RunGrid, ScoringView } from './results';

const RUNS_TAB = 'runs';

export function ExperimentView({
  experiment,
}: {
  readonly experiment: ExperimentListing;
}): ReactNode {
  const { id, name, groups, repeats, finished } = experiment;
  const runs = (useRuns().data ?? []).filter((run) => run.experiment === id).toReversed();
  const recorded = useShowing(({ records }) => records[id]);
  const state = JSON.stringify([experiment.createdAt, groups, finished, experiment.runs]);
  const [asked, setAsked] = useState(state);
  const {
    data: report,
    error,
    isFetching,
  } = useQuery({
    queryKey: ['experiment', id, asked, recorded],
    queryFn: () => service.experiments.report({ id, recorded }),
    placeholderData: keepPreviousData,
  });
  // Runs can finish faster than a large experiment's report is made, so it is asked for one at a time.
  if (!isFetching && asked !== state) setAsked(state);
  const [chosen, choose] = useState<string>();
  const titles = report?.scorings.map(({ title }) => title) ?? [];
  const tabs = [...titles.map((_, place) => String(place)), RUNS_TAB];
  const tab = tabs.find((each) => each === chosen) ?? required(tabs[0]);

  const running = runs.find(({ status }) => status === 'running');
  const facts = [
    `${grouped(finished)} of ${counted(experiment.runs, 'run')} finished`,
    `${counted(groups.length, 'group')} × ${counted(repeats, 'repeat')}`,
    report?.replication && finished > 0 && replicationText(report.replication),
  ];
  const troubles = runs.flatMap((run) =>
    run.error === null ? (run.cluster?.trouble ?? []) : `Run ${run.id} failed. ${run.error}`,
  );
  const notices = [...troubles.slice(0, 1), ...(report?.warnings ?? [])];
  return (
    <Tabs.Root
      className="pane"
      value={tab}
      onValueChange={choose}
      role="region"
      aria-label="Experiment"
    >
      <header className="pane-header run-header">
        <h2 className="ellipsis" title={name}>
          {name}
        </h2>
        <StatusBadge run={experiment} />
        <span className="grow" />
        <Controls experiment={experiment} runs={runs} />
        {isActive(experiment) && <progress aria-label="Progress" value={experiment.progress} />}
      </header>
      <p className="run-facts experiment-facts faint figure">
        {facts.filter(Boolean).join(' · ')}
        {running && <strong>{` · Run ${running.id}: ${progressText(running)}`}</strong>}
      </p>
      {notices.length > 0 && (
        <div className="banner run-notices" role="status">
          <TriangleAlert />
          <div className="grow">
            {notices.map((notice) => (
              <p key={notice}>{notice}</p>
            ))}
          </div>
        </div>
      )}
      <Failure title="This experiment cannot be read" error={error} />
      {!report && !error && <Empty title="Comparing the groups…" />}
      {report && (
        <>
          <Tabs.List className="view-tabs experiment-tabs" aria-label="Views of the experiment">
            {titles.map((title, place) => (
              <Tabs.Trigger key={title} value={String(place)} title={title}>
                {shortened(title)}
              </Tabs.Trigger>
            ))}
            <Tabs.Trigger value={RUNS_TAB}>Runs</Tabs.Trigger>
          </Tabs.List>
          <Tabs.Content className="grow scroll experiment-results" value={tab}>
            {tab === RUNS_TAB ? (
              <RunGrid experiment={experiment} runs={runs} />
            ) : (
              <ScoringView results={report} scoring={Number(tab)} />
            )}
          </Tabs.Content>
        </>
      )}
    </Tabs.Root>
  );
}

interface ControlsProps {
  readonly experiment: ExperimentListing;
  readonly runs: readonly RunListing[];
}

function Controls({ experiment, runs }: ControlsProps): ReactNode {
  const { id, name, status } = experiment;
  const resume = async (): Promise<void> => {
    const unfinished = runs.filter((run) => run.status !== 'finished');
    for (const world of new Set(unfinished.map((run) => run.world)))
      if (!(await openWorld(world))) return;
    await onBackend((where) => service.experiments.resume({ id, ...where }));
  };
  const remove = async (): Promise<void> => {
    const detail = `This removes its ${counted(runs.length, 'run')} from the archive, and cannot be undone. Starred individuals stay in the library.`;
    if (await confirmLoss(`Delete “${shortened(name, 60)}”?`, detail, 'Delete'))
      await service.browsing.delete({ ids: runs.map((run) => run.id) });
  };
  const edit = async (): Promise<void> =>
    beginDraft(required((await service.experiments.files({ id }))['record.json']));
  return (
    <>
      {isActive(experiment) && (
        <Button
          icon={Pause}
          label="Pause"
          onClick={changing(() => service.experiments.pause({ id }))}
        />
      )}
      {!isActive(experiment) && status !== 'finished' && (
        <Button look="primary" icon={Play} label="Resume" onClick={changing(resume)} />
      )}
      <ExportMenu experiment={experiment} />
      <IconButton icon={FilePen} label="Open its record as a new experiment" action={edit} />
      <IconButton
        icon={Trash2}
        label="Delete the experiment…"
        blocked={isActive(experiment) ? 'Pause it first.' : undefined}
        onClick={changing(remove)}
      />
    </>
  );
}

const TYPES: Readonly<Record<string, string>> = {
  svg: 'image/svg+xml',
  tex: 'application/x-tex',
  csv: 'text/csv',
  json: 'application/json',
};

function ExportMenu({ experiment }: { readonly experiment: ExperimentListing }): ReactNode {
  const { id, groups, finished } = experiment;
  const [isWanted, setWanted] = useState(false);
  const { data: files = {} } = useQuery({
    queryKey: ['experiment', id, 'files', groups, finished],
    queryFn: () => service.experiments.files({ id }),
    enabled: isWanted,
    gcTime: 0,
  });
  const saveAll: Command = {
    id: 'experiment.saveAll',
    label: 'Everything, to a folder…',
    icon: FolderOutput,
    run: () =>
      showTextForm({
        title: 'Save the figures, tables and record',
        detail: 'The folder is made if need be, and files of the same names are replaced.',
        fields: { Folder: `experiment-${id}` },
        confirm: 'Save',
        async onSubmit(typed) {
          tell(`Saved in ${await service.experiments.save({ id, folder: typed('Folder') })}.`);
        },
      }),
  };
  const kinds = Object.entries(TYPES).map(([ending, type]) =>
    Object.entries(files)
      .filter(([file]) => file.endsWith(ending))
      .map(([file, text]): Command => ({
        id: `export.${file}`,
        label: file,
        icon: Download,
        run: () => exportFile(file, type, () => Promise.resolve(text)),
      })),
  );
  const want = (): void => setWanted(true);
  return (
    <Menu groups={[[saveAll], ...kinds.filter(({ length }) => length > 0)]}>
      <Button icon={Download} label="Export" onPointerEnter={want} onFocus={want} />
    </Menu>
  );
}
