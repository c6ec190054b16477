import { Ellipsis, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';

import { required } from '#core/errors';
import { counted } from '#core/wording';

import { Menu } from '../../commands/controls';
import { exporting } from '../../commands/exporting';
import { service } from '../../connection/service';
import { IMPORT_COMMAND } from '../../panes/import/ImportDialog';
import { StaleBadge, StatusBadge } from '../../panes/runs/RunHeader';
import { showRun } from '../../state/navigation';
import type { RunListing } from '../../state/runs';
import { Button, IconButton } from '../../ui/Button';
import { Checkbox } from '../../ui/Field';
import { Direction, fitnessText, whenText } from '../../ui/figures';
import { Empty } from '../../ui/notices';
import { VirtualList } from '../../ui/VirtualList';
import { deleting } from './actions';
import { SearchBox } from './search';
import { useBrowsing } from './store';

interface RunListProps {
  /** Those that the search finds, of `total`. */
  readonly runs: readonly RunListing[];
  readonly total: number;
  readonly chosen: RunListing | undefined;
}

export function RunList({ runs, total, chosen }: RunListProps): ReactNode {
  const ids = runs.map(({ id }) => id);
  const these = runs.length < total ? `the ${counted(runs.length, 'run')} found` : 'all runs';
  const none = runs.length === 0 ? 'No run is listed.' : undefined;
  const selected = runs.findIndex(({ id }) => id === chosen?.id);
  return (
    <>
      <div className="section-tools row">
        <SearchBox label="Search runs" field="runSearch" />
        <Menu
          groups={[
            [
              exporting(
                `Export ${these} as CSV`,
                'runs',
                () => service.browsing.csv.runs({ ids }),
                none,
              ),
              IMPORT_COMMAND,
            ],
            [deleting(`Delete ${these}…`, runs)],
          ]}
        >
          <IconButton icon={Ellipsis} label="Actions on the listed runs" />
        </Menu>
      </div>
      {none && total > 0 ? (
        <Empty
          icon={SearchX}
          title="No run matches"
          advice="Search by name, tag, note, scenario, preset, status or #number."
        />
      ) : (
        <VirtualList
          label="Runs"
          count={runs.length}
          rowHeight={54}
          rowClass="summary-row"
          selected={selected < 0 ? undefined : selected}
          onSelect={(index) => showRun('archive', required(ids[index]))}
          renderRow={(index) => <RunSummary run={required(runs[index])} />}
        />
      )}
    </>
  );
}

function RunSummary({ run }: { readonly run: RunListing }): ReactNode {
  const when = whenText(run.createdAt);
  const hasChampion = run.championAfter !== null;
  return (
    <>
      <span className="summary-name ellipsis" title={run.name}>
        {run.name}
      </span>
      <span
        className={hasChampion ? 'right' : 'right faint'}
        title={
          hasChampion
            ? "The champion's fitness on fresh seeds"
            : 'The best fitness of its latest generation'
        }
      >
        {fitnessText(run.bestFitness)}
        {run.bestFitness !== null && <Direction better={run.better} />}
      </span>
      <span className="summary-detail row">
        <span className="faint ellipsis grow" title={when}>
          #{run.id} {run.tags.length === 0 && `· ${when}`}
          {run.tags.map((tag) => (
            <span key={tag} className="badge tag">
              {tag}
            </span>
          ))}
        </span>
        {run.stale && <StaleBadge />}
        {run.status !== 'finished' && <StatusBadge run={run} />}
      </span>
    </>
  );
}

function tick(ids: readonly number[], isTicked: boolean): void {
  useBrowsing.setState(({ ticked }) => ({
    ticked: [...ticked.filter((id) => !ids.includes(id)), ...(isTicked ? ids : [])],
  }));
}

/** Chooses the runs to overlay, among those that the search finds. */
export function RunTicks({ runs }: { readonly runs: readonly RunListing[] }): ReactNode {
  const ticked = useBrowsing((state) => state.ticked);
  const ids = runs.map(({ id }) => id);
  const isAll = ticked.length > 0 && ids.every((id) => ticked.includes(id));
  return (
    <>
      <div className="section-tools row">
        <SearchBox label="Search runs" field="runSearch" />
        <Button
          look="quiet"
          label={isAll ? 'None' : 'All'}
          hint={isAll ? 'Clear the overlay' : 'Tick every run that is listed'}
          onClick={() => tick(isAll ? ticked : ids, !isAll)}
        />
      </div>
      <div className="grow scroll" role="group" aria-label="Runs to overlay">
        {runs.map((run) => (
          <Checkbox
            key={run.id}
            className="list-row summary-row run-tick"
            checked={ticked.includes(run.id)}
            onChange={(isOn) => tick([run.id], isOn)}
          >
            <RunSummary run={run} />
          </Checkbox>
        ))}
      </div>
    </>
  );
}
