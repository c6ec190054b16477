import { useQuery } from '@tanstack/react-query';
import { ChartColumn, History, ShieldCheck, Trophy } from 'lucide-react';
import { type ReactNode, useMemo, useRef, useState } from 'react';

import { reportSeed } from '#core/evolution/champion';
import { seedOutcomeText } from '#core/evolution/outcome';
import { counted } from '#core/wording';
import { usualEpisodesOf, type World } from '#core/worlds/world';
import type { ChampionRecord } from '#main/archive/records';

import { service } from '../../connection/service';
import { archivedTreeOf } from '../../state/archived-trees';
import { openWorld } from '../../state/consent';
import { useJob } from '../../state/jobs/run';
import { isActive, type Run, type RunListing, useRun } from '../../state/runs';
import { archivedWorld, useWorldState } from '../../state/worlds';
import { Button } from '../../ui/Button';
import { fitnessText } from '../../ui/figures';
import { Empty } from '../../ui/notices';
import { useSize } from '../../ui/useSize';
import { Histogram, type Sample } from '../charts/Histogram';
import { ScoreView } from '../results/ScoreView';
import { TreeActions, TreeText } from './archived-tree';
import { GeneralisationWarning, UnseenScores } from './Generalisation';
import { StaleBadge } from './RunHeader';

/** In pixels, the least in which the header has room for its buttons' labels. */
const ROOMY = 660;

/** A run's champion, with its score on seeds that selection never saw. */
export function Champion({ run }: { readonly run: RunListing }): ReactNode {
  const { data, error } = useRun(run);
  if (data?.champion)
    return <ChampionView run={data} isStale={run.stale} champion={data.champion} />;
  const advice = isActive(run)
    ? 'When the last generation is done, its best are tested again and one is chosen.'
    : 'The run stopped before one was chosen. Resume it to get one.';
  return (
    <div className="pane">
      {(error ?? (data && run.status !== 'finished')) && (
        <Empty icon={Trophy} title="No champion yet" advice={error?.message ?? advice} />
      )}
    </div>
  );
}

interface ChampionViewProps {
  readonly run: Run;
  readonly isStale: boolean;
  readonly champion: ChampionRecord;
}

function ChampionView({ run, isStale, champion }: ChampionViewProps): ReactNode {
  const element = useRef<HTMLElement>(null);
  const { width } = useSize(element);
  return (
    <section ref={element} className="pane archived-tree champion" aria-label="Champion">
      <header className="pane-header">
        <Trophy className="soft" />
        <h2>Champion</h2>
        {isStale && <StaleBadge />}
        <span className="grow" />
        <TreeActions
          archived={archivedTreeOf(run, champion.text)}
          labels={width > 0 && width < ROOMY ? 'none' : 'all'}
        />
      </header>
      {run.status !== 'finished' && run.championAfter !== null && (
        <p className="banner">
          <History /> It was chosen after {counted(run.championAfter, 'generation')}, and stands
          until the run reaches its new end.
        </p>
      )}
      <GeneralisationWarning run={run} champion={champion} />
      <SeedOutcome run={run} />
      <div className="champion-body grow scroll">
        <ChampionScore run={run} isStale={isStale} champion={champion} />
        <ChampionTree world={archivedWorld(run)} champion={champion} />
      </div>
    </section>
  );
}

function ChampionTree({
  world,
  champion: { text, nodes },
}: {
  readonly world: World;
  readonly champion: ChampionRecord;
}): ReactNode {
  const [isSimplified, setSimplified] = useState(false);
  const { name, version } = world;
  const request = useMemo(
    () => (isSimplified ? { text, world: { name, version } } : undefined),
    [isSimplified, text, name, version],
  );
  const { result: simplified, error, done } = useJob('simplify', request);
  let size = counted(simplified?.nodes.after ?? nodes, 'node');
  if (simplified?.steps.length === 0) size = 'Nothing to simplify';
  else if (request && !simplified) size = error ?? 'Simplifying…';
  return (
    <div className="champion-tree column">
      <div className="row">
        <Button
          look="quiet"
          label="As evolved"
          aria-pressed={!isSimplified}
          onClick={() => setSimplified(false)}
        />
        <Button
          look="quiet"
          label="Simplified"
          hint="A form that plays the same episodes"
          aria-pressed={isSimplified}
          onClick={() => setSimplified(true)}
        />
        <span className="grow" />
        {done !== undefined && <progress aria-label="Progress" value={done} />}
        <span className="faint ellipsis">{size}</span>
      </div>
      <TreeText text={simplified?.text ?? text} vocabulary={world.vocabulary} />
    </div>
  );
}

/** How a champion did against its run's seed, or that the seed itself was kept. */
export function SeedOutcome({ run }: { readonly run: Run }): ReactNode {
  const text = seedOutcomeText(run);
  if (text === undefined) return null;
  if (!run.champion?.seed?.isKept) return <p className="seed-outcome soft figure">{text}</p>;
  return (
    <p className="banner" role="status">
      <ShieldCheck /> {text}
    </p>
  );
}

const HISTOGRAM_EPISODES = { most: 1000, fewest: 100, step: 100 };
/** Long episodes are fewer, so that the histogram does not keep its reader waiting. */
const HISTOGRAM_TURNS = 500_000;

function histogramEpisodes({ turns, episodes }: ChampionRecord['summary']): number {
  const { most, fewest, step } = HISTOGRAM_EPISODES;
  const affordable = step * Math.floor((HISTOGRAM_TURNS * episodes) / turns / step);
  return Math.min(most, Math.max(fewest, affordable));
}

function ChampionScore({ run, isStale, champion }: ChampionViewProps): ReactNode {
  const { summary, text } = champion;
  const world = archivedWorld(run);
  const { standing } = useWorldState(run.world);
  // A user's simulator plays only as it now is, and only once they have asked for that.
  const canReplay = !(isStale && world.version);
  // The archive keeps a summary, so the episodes behind it are played again.
  const test = {
    program: text,
    scenario: run.scenario,
    episodes: Math.min(histogramEpisodes(summary), usualEpisodesOf(world)),
    seed: reportSeed(run.seed),
  };
  const { data: samples, error } = useQuery({
    queryKey: ['histogram', test],
    queryFn: async ({ signal }): Promise<Sample[]> => {
      const { episodes } = await service.evaluation.test(test, { signal });
      return [{ name: 'Champion', place: 0, scores: episodes.map(({ fitness }) => fitness) }];
    },
    staleTime: Infinity,
    enabled: canReplay && standing === 'ready',
  });
  const played = `${counted(test.episodes, 'episode')} of ${run.scenarioName}`;
  return (
    <div className="champion-score" tabIndex={0} role="group" aria-label="Scores">
      <ScoreView world={world} better={run.better} summary={summary} />
      <UnseenScores run={run} champion={champion} />
      <p className="faint figure">
        Standard deviation {fitnessText(summary.fitnessStdDev)} where it trained, on seeds that the
        search never saw
        {run.alsoTrainOn.length > 0 &&
          `, across its ${run.alsoTrainOn.length + 1} training scenarios`}
        .
      </p>
      {samples ? (
        <Histogram title={`Fitness in ${played}`} samples={samples} better={run.better} />
      ) : standing === 'ready' || standing === 'opening' ? (
        canReplay && (
          <p className={error ? 'danger' : 'faint'}>{error?.message ?? `Playing ${played}…`}</p>
        )
      ) : (
        canReplay && (
          <div className="row">
            <Button
              icon={ChartColumn}
              label={`Chart ${played}`}
              action={() => openWorld(run.world)}
            />
          </div>
        )
      )}
    </div>
  );
}
