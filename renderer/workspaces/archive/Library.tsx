import { useQuery } from '@tanstack/react-query';
import { LocateFixed, SearchX, Star as StarIcon, StarOff, Tag } from 'lucide-react';
import type { ReactNode } from 'react';

import { counted } from '#core/wording';

import { service } from '../../connection/service';
import { TreeActions, TreeText } from '../../panes/runs/archived-tree';
import { StaleBadge } from '../../panes/runs/RunHeader';
import { archivedName } from '../../state/archived-trees';
import { showRun } from '../../state/navigation';
import type { RunListing } from '../../state/runs';
import { archivedWorld, builtInWorlds } from '../../state/worlds';
import { Button, IconButton } from '../../ui/Button';
import { fitnessText } from '../../ui/figures';
import { Empty, Failure } from '../../ui/notices';
import { SummaryList } from '../../ui/VirtualList';
import { describeStar, unstar } from './actions';
import { Score } from './IndividualPane';
import { type Star, useStars } from './queries';
import { SearchBox, searchStars } from './search';
import { choose, showSection, useBrowsing } from './store';

function useLibrary(): { listed: Star[]; chosen?: Star; isEmpty: boolean; error: Error | null } {
  const { data: stars, error } = useStars({ isWatched: true });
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
      <SummaryList
        label="Starred individuals"
        items={listed}
        isChosen={(star) => star === chosen}
        onChoose={({ individual }) => useBrowsing.setState({ star: individual })}
        summaryOf={({ name, fitness, nodes, scenarioName, runName, stale }) => ({
          name,
          aside: (
            <span className="right">
              {stale && <StaleBadge />} {fitnessText(fitness)}
            </span>
          ),
          detail: `${counted(nodes, 'node')} · ${scenarioName} · ${runName}`,
        })}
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
      <Failure title="The library cannot be read" error={error} />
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
  const world =
    builtInWorlds().find((each) => each.name === star.world) ?? (data && archivedWorld(data));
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
        {star.stale && <StaleBadge />}
        <span className="row tools">
          <IconButton icon={Tag} label="Name and note…" action={() => describeStar(star)} />
          <IconButton
            icon={LocateFixed}
            label="Show it in its run"
            blocked={run ? undefined : 'Its run was deleted.'}
            onClick={visit}
          />
          <IconButton
            icon={StarOff}
            label="Remove from the library"
            action={() => unstar(star, run !== undefined)}
          />
        </span>
      </header>
      <div className="individual-actions row">
        <TreeActions archived={archived} labels="all" />
      </div>
      <div className="individual-body">
        <div className="individual-facts">
          {world && <Score world={world} score={star} isFresh={isChampion} />}
          <p className="soft">
            From generation {generation}, slot {slot} of “{run?.name ?? star.runName}” (run{' '}
            {star.run}
            {!run && ', since deleted'}), on {star.scenarioName}.
          </p>
          {note && <p className="star-note">{note}</p>}
        </div>
        <Failure title="It cannot be read" error={error} />
        {data && world && <TreeText text={data.text} vocabulary={world.vocabulary} />}
      </div>
    </section>
  );
}
