import { skipToken, useQuery } from '@tanstack/react-query';
import { MousePointerClick, Star, Trophy } from 'lucide-react';
import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';

import { counted, grouped } from '#core/wording';
import type { World } from '#core/worlds/world';

import { service } from '../../connection/service';
import { Outcomes, ScoreView } from '../../panes/results/ScoreView';
import { TreeActions, TreeText } from '../../panes/runs/archived-tree';
import { Champion, SeedOutcome } from '../../panes/runs/Champion';
import { GeneralisationWarning, UnseenScores } from '../../panes/runs/Generalisation';
import { archivedTreeOf } from '../../state/archived-trees';
import { type Run, type RunListing, useRun } from '../../state/runs';
import { archivedWorld } from '../../state/worlds';
import { IconButton } from '../../ui/Button';
import { fitnessText } from '../../ui/figures';
import { Empty, Failure } from '../../ui/notices';
import { star, unstar } from './actions';
import { Lineage } from './Lineage';
import { type Individual, useIndividual, useStars } from './queries';
import { type Address, chooseChampion, useBrowsing } from './store';

interface IndividualPaneProps {
  readonly run: RunListing;
  /** Without one, it shows the champion. */
  readonly chosen: Address | undefined;
}

export function IndividualPane({ run: listing, chosen }: IndividualPaneProps): ReactNode {
  const { data: run, error: runError } = useRun(listing);
  const id = run?.champion?.individual ?? undefined;
  const champion = useQuery({
    queryKey: ['individual', id],
    queryFn: id === undefined ? skipToken : () => service.runs.individual({ id }),
  });
  const other = useIndividual(listing.id, chosen);
  // The champion stays until the first choice has been read, so that the pane never blinks.
  const individual = other.data ?? champion.data;
  const error = runError ?? (chosen ? other : champion).error;
  if (run && individual && !error)
    return <Details run={run} individual={individual} isChosen={Boolean(other.data)} />;
  // A seed that was kept need not be in any generation.
  if (run?.champion && id === undefined && !chosen) return <Champion run={listing} />;
  return (
    <div className="pane">
      <Failure title="It cannot be read" error={error} />
      {run && !error && !chosen && id === undefined && (
        <Empty
          icon={MousePointerClick}
          title="Choose an individual"
          advice="Click a row of the table or a point of the scatter. The run has no champion until it finishes."
        />
      )}
    </div>
  );
}

interface DetailsProps {
  readonly run: Run;
  readonly individual: Individual;
  readonly isChosen: boolean;
}

function Details({ run, individual, isChosen }: DetailsProps): ReactNode {
  const { id, generation, slot, rank, fitness, episodes, nodes, depth } = individual;
  const detail = useBrowsing((state) => state.detail);
  const starred = useStars().data?.find((each) => each.individual === id);
  const world = archivedWorld(run);
  const champion = run.champion?.individual === id ? run.champion : undefined;
  // A champion has its seeds' names, here as everywhere, unless it was picked as one of a generation.
  const { text } = champion && !isChosen ? champion : individual;
  const place = `Generation ${grouped(generation)}, slot ${grouped(slot)}`;
  return (
    <section className="pane archived-tree" aria-label={isChosen ? 'Individual' : 'Champion'}>
      <header className="pane-header">
        {champion && <Trophy className="soft" />}
        <h2 className="ellipsis figure">{champion ? 'Champion' : place}</h2>
        <span className="grow faint ellipsis">{champion && place}</span>
        <span className="row tools">
          {run.champion && !champion && (
            <IconButton
              icon={Trophy}
              label="Back to the champion"
              onClick={() => chooseChampion(run.id)}
            />
          )}
          <IconButton
            icon={Star}
            label="Star"
            hint={starred ? 'Remove it from the library' : 'Keep it in the library'}
            aria-pressed={starred !== undefined}
            action={() => (starred ? unstar(starred, true) : star(id))}
          />
        </span>
      </header>
      {champion && <GeneralisationWarning run={run} champion={champion} />}
      {champion?.seed?.isKept && <SeedOutcome run={run} />}
      <div className="individual-actions row">
        <TreeActions
          archived={archivedTreeOf(run, text, isChosen ? individual : undefined)}
          labels="first"
        />
      </div>
      <Tabs.Root
        className="column grow"
        value={detail}
        onValueChange={(value) =>
          useBrowsing.setState({ detail: value === 'lineage' ? value : 'tree' })
        }
      >
        <Tabs.List className="view-tabs" aria-label="Details">
          <Tabs.Trigger value="tree">Score and tree</Tabs.Trigger>
          <Tabs.Trigger value="lineage">Lineage</Tabs.Trigger>
        </Tabs.List>
        <Tabs.Content className="column grow" value={detail} tabIndex={-1}>
          {detail === 'lineage' ? (
            <Lineage key={id} world={world} run={run.id} individual={id} />
          ) : (
            <div className="individual-body">
              <div className="individual-facts">
                {champion ? (
                  <ScoreView world={world} better={run.better} summary={champion.summary} />
                ) : (
                  <Score world={world} score={individual} />
                )}
                <p className="faint figure">
                  {champion
                    ? `${counted(nodes, 'node')}, scored on fresh seeds. In the search: ` +
                      `${fitnessText(fitness)} from ${counted(episodes, 'episode')}.`
                    : `Rank ${grouped(rank)} in its generation · depth ${depth}`}
                </p>
                {champion && <UnseenScores run={run} champion={champion} />}
              </div>
              <TreeText text={text} vocabulary={world.vocabulary} />
            </div>
          )}
        </Tabs.Content>
      </Tabs.Root>
    </section>
  );
}

/** A score from fewer episodes than this is shown as doubtful. */
export const FEW_EPISODES = 10;

interface ScoreProps {
  readonly world: World;
  readonly score: Pick<Individual, 'fitness' | 'margin' | 'episodes' | 'nodes' | 'measures'>;
  /** It comes from seeds that selection never saw. */
  readonly isFresh?: boolean;
}

export function Score({ world, score, isFresh }: ScoreProps): ReactNode {
  const { fitness, margin, episodes, nodes, measures } = score;
  return (
    <div className="score figure">
      <div>
        <h3 className="soft">Fitness {isFresh ? 'on fresh seeds' : 'during the search'}</h3>
        <output className="score-fitness" aria-label="Fitness">
          {fitnessText(fitness)}
        </output>
        {margin !== null && <span className="faint"> ± {fitnessText(margin)} at 95%</span>}
        <p className="faint">
          {counted(episodes, 'episode')} · {counted(nodes, 'node')}{' '}
          {!isFresh && episodes < FEW_EPISODES && <span className="badge warn">may be luck</span>}
        </p>
      </div>
      <Outcomes world={world} measures={measures} />
    </div>
  );
}
