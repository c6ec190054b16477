import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';

import { reportSeed } from '#core/evolution/champion';
import { counted } from '#core/wording';
import { worldNamed } from '#core/worlds/registry';
import type { World } from '#core/worlds/world';
import type { ChampionRecord } from '#main/archive/records';

import { Histogram, type Sample } from '../compare/Histogram';
import { service } from '../connection/service';
import { OutcomeBar, ScoreView } from '../testing/ScoreView';
import { fitnessText, percentText } from '../ui/figures';
import type { Run } from './queries';

const HISTOGRAM_EPISODES = { most: 1000, fewest: 100, step: 100 };
/** Long episodes are fewer, so that the histogram does not keep its reader waiting. */
const HISTOGRAM_TURNS = 500_000;

function histogramEpisodes({ turns, episodes }: ChampionRecord['summary']): number {
  const { most, fewest, step } = HISTOGRAM_EPISODES;
  const affordable = step * Math.floor((HISTOGRAM_TURNS * episodes) / turns / step);
  return Math.min(most, Math.max(fewest, affordable));
}

interface ChampionScoreProps {
  readonly run: Run;
  readonly champion: ChampionRecord;
}

export function ChampionScore({ run, champion }: ChampionScoreProps): ReactNode {
  const { summary, tests, text } = champion;
  const world = worldNamed(run.world);
  // The archive keeps a summary, so the episodes behind it are played again.
  const test = {
    program: text,
    scenario: run.scenario,
    episodes: histogramEpisodes(summary),
    seed: reportSeed(run.seed),
  };
  const { data: samples, error } = useQuery({
    queryKey: ['histogram', test],
    queryFn: async ({ signal }): Promise<Sample[]> => {
      const { episodes } = await service.evaluation.test(test, { signal });
      return [{ name: 'Champion', place: 0, scores: episodes.map(({ fitness }) => fitness) }];
    },
    staleTime: Infinity,
  });
  const played = `${counted(test.episodes, 'episode')} of ${run.scenarioName}`;
  return (
    <div className="champion-score" tabIndex={0} role="group" aria-label="Scores">
      <ScoreView world={world} better={run.better} summary={summary} />
      <p className="faint figure">
        Standard deviation {fitnessText(summary.fitnessStdDev)}, on seeds that the search never saw
        {run.alsoTrainOn.length > 0 &&
          `, across its ${run.alsoTrainOn.length + 1} training scenarios`}
        .
      </p>
      {tests.length > 0 && <HeldOut world={world} tests={tests} />}
      {samples ? (
        <Histogram title={`Fitness in ${played}`} samples={samples} better={run.better} />
      ) : (
        <p className={error ? 'danger' : 'faint'}>{error?.message ?? `Playing ${played}…`}</p>
      )}
    </div>
  );
}

/** A champion's scores on the scenarios that its run did not train on. */
export function HeldOut({
  world,
  tests,
}: {
  readonly world: World;
  readonly tests: ChampionRecord['tests'];
}): ReactNode {
  const [outcome] = world.measures.filter(({ kind }) => kind === 'outcome');
  return (
    <table className="held-out figure" aria-label="Held-out scenarios">
      <thead>
        <tr>
          <th scope="col">Held out</th>
          <th scope="col">Fitness (95%)</th>
          <th scope="col">{outcome?.label}</th>
          <th scope="col">Outcomes</th>
        </tr>
      </thead>
      <tbody>
        {tests.map(({ scenario, summary }, place) => (
          // oxlint-disable-next-line react/no-array-index-key -- two scenarios may have one name
          <tr key={place}>
            <th scope="row">{scenario}</th>
            <td>
              {fitnessText(summary.fitness)}{' '}
              <span className="faint">
                ({summary.fitnessLow.toFixed(2)}–{summary.fitnessHigh.toFixed(2)})
              </span>
            </td>
            <td>{outcome && percentText(summary.measures[outcome.key] ?? 0)}</td>
            <td>
              <OutcomeBar world={world} measures={summary.measures} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
