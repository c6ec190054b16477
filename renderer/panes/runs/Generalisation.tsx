import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';

import { type Generalisation, generalisationOf, type ScoreElsewhere } from '#core/evolution/unseen';
import { counted } from '#core/wording';
import { outcomesOf, type Scenario, type World } from '#core/worlds/world';
import type { ChampionRecord } from '#main/archive/records';

import type { Run } from '../../state/runs';
import { archivedWorld } from '../../state/worlds';
import { fitnessText, percentText } from '../../ui/figures';
import { OutcomeBar } from '../results/ScoreView';

interface Props {
  readonly run: Run;
  readonly champion: ChampionRecord;
}

function useGeneralisation({ run, champion }: Props): Generalisation {
  return useMemo(() => {
    const world = archivedWorld(run);
    const read = (json: string): Scenario => world.parseScenario({ file: 'scenario', text: json });
    const [alsoTrainOn, testOn] = [run.alsoTrainOn.map(read), run.testOn.map(read)];
    return generalisationOf({ scenario: read(run.scenario), alsoTrainOn, testOn }, champion);
  }, [run, champion]);
}

/** For the top of a champion's pane, where it is seen without scrolling. */
export function GeneralisationWarning(props: Props): ReactNode {
  const { verdict, text } = useGeneralisation(props);
  if (verdict !== 'worse') return null;
  return (
    <p className="banner">
      <TriangleAlert /> {text}
    </p>
  );
}

/** A champion's scores where it was trained and where it was not. */
export function UnseenScores(props: Props): ReactNode {
  const { trained, unseen, tests, verdict, text } = useGeneralisation(props);
  const world = archivedWorld(props.run);
  const others = [...(unseen ? [unseen] : []), ...tests];
  const [outcome] = outcomesOf(world);
  return (
    <div className="generalisation column" role="group" aria-label="Generalisation">
      {others.length > 0 && (
        <table className="held-out figure" aria-label="Trained and unseen scenarios">
          <thead>
            <tr>
              <th scope="col">Scenario</th>
              <th scope="col">Fitness (95%)</th>
              {outcome && <th scope="col">{outcome.label}</th>}
              {outcome && <th scope="col">Outcomes</th>}
            </tr>
          </thead>
          <tbody>
            <Row world={world} kind="Trained" score={trained} />
            {others.map((score, place) => (
              // oxlint-disable-next-line react/no-array-index-key -- two scenarios may have one name
              <Row key={place} world={world} kind="Unseen" score={score} />
            ))}
          </tbody>
        </table>
      )}
      {verdict !== 'worse' && <p className="soft">{text}</p>}
    </div>
  );
}

interface RowProps {
  readonly world: World;
  readonly kind: string;
  readonly score: ScoreElsewhere;
}

function Row({ world, kind, score: { place, summary } }: RowProps): ReactNode {
  const [outcome] = outcomesOf(world);
  return (
    <tr title={summary.fault ?? counted(summary.episodes, 'episode')}>
      <th scope="row">
        {kind}: {place}
      </th>
      <td>
        {fitnessText(summary.fitness)}{' '}
        <span className="faint">
          ({summary.fitnessLow.toFixed(2)}
          {summary.fitnessLow < 0 ? ' to ' : '–'}
          {summary.fitnessHigh.toFixed(2)})
        </span>
      </td>
      {outcome && <td>{percentText(summary.measures[outcome.key] ?? 0)}</td>}
      {outcome && (
        <td>
          <OutcomeBar world={world} measures={summary.measures} />
        </td>
      )}
    </tr>
  );
}
