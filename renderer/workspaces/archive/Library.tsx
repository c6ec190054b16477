import { useQuery } from '@tanstack/react-query';
import { CircleAlert, LocateFixed, SearchX, Star as StarIcon, StarOff, Tag } from 'lucide-react';
import type { ReactNode } from 'react';

import { required } from '#core/errors';
import { counted } from '#core/wording';
import { worldNamed } from '#core/worlds/registry';

import { service } from '../../connection/service';
import { TreeActions, TreeText } from '../../panes/runs/archived-tree';
import { archivedName } from '../../state/archived-trees';
import { showRun } from '../../state/navigation';
import type { RunListing } from '../../state/runs';
import { Button } from '../../ui/Button';
import { fitnessText } from '../../ui/figures';
import { Empty } from '../../ui/notices';
import { attempt } from '../../ui/toasts';
import { VirtualList } from '../../ui/VirtualList';
import { describeStar, unstar } from './actions';
import { Score } from './IndividualPane';
import { type Star, useStars } from './queries';
import { SearchBox, searchStars } from './search';
import { choose, showSection, useBrowsing } from './store';

function useLibrary(): { listed: Star[]; chosen?: Star; isEmpty: boolean; error: Error | null } {
  const { data: stars, error } = useStars();
  const listed = searchStars(
    stars ?? [],
    useBrowsing((state) => state.starSearch),
  );
  const id = useBrowsing((state) => state.star);
  const chosen = listed.find(({ individual }) => individual === id) ?? listed[0];
  return { listed, chosen, isEmpty: stars?.length === 0, error };
}

export function StarList(): ReactNode {
  const { listed, chosen } = useLibrary();
  return (
    <>
      <div className="section-tools row">
        <SearchBox label="Search the library" field="starSearch" />
      </div>
      <VirtualList
        label="Starred individuals"
        count={listed.length}
        rowHeight={54}
        rowClass="summary-row"
        selected={chosen && listed.indexOf(chosen)}
        onSelect={(index) => useBrowsing.setState({ star: listed[index]?.individual })}
        renderRow={(index) => {
          const { name, fitness, nodes, scenarioName, runName } = required(listed[index]);
          return (
            <>
              <span className="summary-name ellipsis" title={name}>
                {name}
              </span>
              <span className="right">{fitnessText(fitness)}</span>
              <span className="summary-detail faint ellipsis">
                {counted(nodes, 'node')} · {scenarioName} · {runName}
              </span>
            </>
          );
        }}
      />
    </>
  );
}

export function StarView({ runs }: { readonly runs: readonly RunListing[] }): ReactNode {
  const { chosen, isEmpty, error } = useLibrary();
  const isSearching = useBrowsing((state) => state.starSearch !== '');
  if (chosen) return <Starred star={chosen} run={runs.find(({ id }) => id === chosen.run)} />;
  return (
    <div className="pane">
      {error && (
        <Empty icon={CircleAlert} title="The library cannot be read" advice={error.message} />
      )}
      {isEmpty ? (
        <Empty
          icon={StarIcon}
          title="The library is empty"
          advice="Star an individual of any run to keep it here. It stays even if its run is deleted."
        >
          <Button label="Browse the runs" onClick={() => showSection('runs')} />
        </Empty>
      ) : (
        isSearching && (
          <Empty
            icon={SearchX}
            title="Nothing matches"
            advice="Search by name, note, run or scenario."
          />
        )
      )}
    </div>
  );
}

function Starred({
  star,
  run,
}: {
  readonly star: Star;
  readonly run: RunListing | undefined;
}): ReactNode {
  const { individual, name, note, generation, slot, isChampion } = star;
  const { data, error } = useQuery({
    queryKey: ['star', individual],
    queryFn: () => service.browsing.library.get({ id: individual }),
  });
  const world = worldNamed(star.world);
  const file = archivedName(star.run, isChampion ? undefined : star);
  const archived = data && { ...data, name: file, origin: name };
  const visit = (): void => {
    choose(star.run, star);
    showRun('archive', star.run);
    showSection('runs');
  };
  return (
    <section className="pane archived-tree" aria-label="Starred individual">
      <header className="pane-header">
        <StarIcon className="starred" />
        <h2 className="grow ellipsis">{name}</h2>
        <span className="row tools">
          <Button
            look="icon"
            icon={Tag}
            label="Name and note…"
            onClick={() => attempt(() => describeStar(star))}
          />
          <Button
            look="icon"
            icon={LocateFixed}
            label="Show it in its run"
            blocked={run ? undefined : 'Its run was deleted.'}
            onClick={visit}
          />
          <Button
            look="icon"
            icon={StarOff}
            label="Remove from the library"
            onClick={() => attempt(() => unstar(star, run !== undefined))}
          />
        </span>
      </header>
      <div className="individual-actions row">
        <TreeActions archived={archived} labels="all" />
      </div>
      <div className="individual-body">
        <div className="individual-facts">
          <Score world={world} score={star} isFresh={isChampion} />
          <p className="soft">
            From generation {generation}, slot {slot} of “{run?.name ?? star.runName}” (run{' '}
            {star.run}
            {!run && ', since deleted'}), on {star.scenarioName}.
          </p>
          {note && <p className="star-note">{note}</p>}
        </div>
        {error && <Empty icon={CircleAlert} title="It cannot be read" advice={error.message} />}
        {data && <TreeText text={data.text} vocabulary={world.vocabulary} />}
      </div>
    </section>
  );
}
