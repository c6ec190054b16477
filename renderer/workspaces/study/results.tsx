import { Download, Play } from 'lucide-react';
import type { ReactNode } from 'react';

import type { SourceFile } from '#core/language/syntax/diagnostics';
import { type Answer, ANSWER_LABELS, ANSWERS } from '#core/study/ballot';
import {
  type ClipScore,
  describeBias,
  MOST_NO_SENSE,
  PASS_MARK,
  percent,
  type PlayerScore,
  type StudyScore,
} from '#core/study/score';
import { counted, grouped } from '#core/wording';

import { Menu } from '../../commands/controls';
import { exporting } from '../../commands/exporting';
import { service } from '../../connection/service';
import { Button, IconButton } from '../../ui/Button';

/** A tally may have far more rows than anyone reads on a page. */
const SHOWN_ROWS = 200;

function Rest({ of: { length } }: { readonly of: readonly unknown[] }): ReactNode {
  if (length <= SHOWN_ROWS) return null;
  return <p className="soft">The CSV also has the other {grouped(length - SHOWN_ROWS)} rows.</p>;
}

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

const HEADINGS: Readonly<Record<Answer, string>> = {
  ...ANSWER_LABELS,
  first: 'Followed',
  second: 'Other',
  no_sense: 'No sense',
};

interface ClipVotesProps {
  readonly clips: readonly ClipScore[];
  readonly onWatch?: (clip: number) => void;
}

export function ClipVotes({ clips, onWatch }: ClipVotesProps): ReactNode {
  const dropped = clips.filter(({ isDropped }) => isDropped).length;
  const answers = clips.some(({ judges }) => judges > 0) ? ANSWERS : [];
  const title = answers.length > 0 ? 'Votes per clip' : 'Clips';
  return (
    <section>
      <h3>{title}</h3>
      <table className="plain-table clip-votes" aria-label={title}>
        <thead>
          <tr>
            <th>Clip</th>
            <th className="words">Followed player</th>
            <th className="words">Other player</th>
            {answers.map((answer) => (
              <th key={answer} className="votes">
                {HEADINGS[answer]}
              </th>
            ))}
            {onWatch && <td />}
          </tr>
        </thead>
        <tbody>
          {clips.slice(0, SHOWN_ROWS).map((clip, index) => (
            <tr key={index} className={clip.isDropped ? 'faint' : undefined}>
              <th scope="row">
                {clip.clip} {clip.isDropped && <span className="badge warn">Dropped</span>}
              </th>
              <td className="words">{clip.firstPlayer}</td>
              <td className="words">{clip.secondPlayer}</td>
              {answers.map((answer) => (
                <td key={answer} className="votes">
                  <span style={{ opacity: clip.votes[answer] / (clip.judges || 1) }} />
                  {grouped(clip.votes[answer])}
                </td>
              ))}
              {onWatch && (
                <td className="row-action">
                  <IconButton
                    icon={Play}
                    label={`Watch clip ${clip.clip}`}
                    onClick={() => onWatch(index)}
                  />
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      <Rest of={clips} />
      {answers.length > 0 && (
        <p className="soft">
          {dropped === 0
            ? 'No clip is'
            : `${counted(dropped, 'clip')} ${dropped > 1 ? 'are' : 'is'}`}{' '}
          dropped. A clip does not count when over {MOST_NO_SENSE}% of its judges say that it makes
          no sense.
        </p>
      )}
    </section>
  );
}

const TABLES = [
  ['players', 'Humanness of each player'],
  ['clips', 'Votes per clip'],
  ['bias', 'Bias towards the followed side'],
] as const;

interface CsvMenuProps {
  readonly of: { readonly id: number } | SourceFile;
  /** How the files' names begin. */
  readonly name: string;
  readonly blocked?: string;
}

export function CsvMenu({ of, name, blocked }: CsvMenuProps): ReactNode {
  const commands = TABLES.map(([table, label]) =>
    exporting(label, `${name}-${table}`, () => service.studies.csv({ of, table }), blocked),
  );
  return (
    <Menu groups={[commands]}>
      <Button icon={Download} label="CSV" />
    </Menu>
  );
}
