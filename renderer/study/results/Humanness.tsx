import type { ReactNode } from 'react';

import {
  describeBias,
  PASS_MARK,
  percent,
  type PlayerScore,
  type StudyScore,
} from '#core/study/score';
import { counted, grouped } from '#core/wording';

import { Rest, SHOWN_ROWS } from './Rest';

const TICKS = [0, 0.25, PASS_MARK, 0.75, 1];

const along = (share: number): string => `${100 * share}%`;

/** A share with its interval, on an axis from 0 to 100% that has the 50% line. */
function Interval(props: Record<'share' | 'low' | 'high', number>): ReactNode {
  const { share, low, high } = props;
  return (
    <>
      <span className="whisker" style={{ left: along(low), width: along(high - low) }} />
      <span className="estimate" style={{ left: along(share) }} />
    </>
  );
}

function Axis(): ReactNode {
  return (
    <div className="share-axis" aria-hidden>
      {TICKS.map((tick) => (
        <span key={tick} style={{ left: along(tick) }}>
          {along(tick)}
        </span>
      ))}
    </div>
  );
}

function PlayerRow({ player }: { readonly player: PlayerScore }): ReactNode {
  const { name, humanness, low, high, votes, chances, clips, followed, passes } = player;
  const isScored = humanness !== null && low !== null && high !== null;
  return (
    <tr data-passes={passes}>
      <th scope="row">
        {name} {passes && <span className="badge good">Passes</span>}
      </th>
      <td className="share-plot">
        <div>{isScored && <Interval share={humanness} low={low} high={high} />}</div>
      </td>
      <td>
        <b>{isScored ? percent(humanness) : '–'}</b>
      </td>
      <td className="soft">
        {isScored ? `${percent(low)} to ${percent(high)}` : 'No clip counts'}
      </td>
      <td>
        {grouped(votes)} of {grouped(chances)}
      </td>
      <td>
        {followed} of {clips}
      </td>
    </tr>
  );
}

export function Humanness({ score }: { readonly score: StudyScore }): ReactNode {
  const { players, judges, bias } = score;
  return (
    <>
      <section>
        <h3>Humanness, from {counted(judges, 'judge')}</h3>
        <table className="plain-table humanness" aria-label="Humanness">
          <thead>
            <tr>
              <th>Player</th>
              <td className="share-plot">
                <Axis />
              </td>
              <th>Humanness</th>
              <th>95% interval</th>
              <th>Votes</th>
              <th>Clips followed</th>
            </tr>
          </thead>
          <tbody>
            {players.slice(0, SHOWN_ROWS).map((player) => (
              <PlayerRow key={player.name} player={player} />
            ))}
          </tbody>
        </table>
        <Rest of={players} />
        <p className="soft">
          How often a player was taken for human, alone or with the other. It passes at 50%, and one
          whose interval crosses that line could be on either side of it.
        </p>
      </section>
      <section>
        <h3>Bias towards the followed side</h3>
        <p>{describeBias(bias)}</p>
      </section>
    </>
  );
}
