import { Play } from 'lucide-react';
import type { ReactNode } from 'react';

import { type Answer, ANSWER_LABELS, ANSWERS } from '#core/study/ballot';
import { type ClipScore, MOST_NO_SENSE } from '#core/study/score';
import { counted, grouped } from '#core/wording';

import { Button } from '../../ui/Button';
import { Rest, SHOWN_ROWS } from './Rest';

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
                  <Button
                    look="icon"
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
