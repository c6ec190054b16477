import { type ReactNode, useState } from 'react';

import { service } from '../connection/service';
import { Button } from '../ui/Button';
import { Choices } from '../ui/Choices';
import { attempt } from '../ui/toasts';
import {
  type GameListing,
  type Impression,
  IMPRESSION_LABELS,
  refreshGames,
  unnamed,
} from './games';
import { SeatMark } from './SeatMark';

const OPTIONS = Object.entries(IMPRESSION_LABELS) as [Impression, string][];

/** It stands in for a blind game's replay, which would name the opponents. */
export function Debrief({ game: { id, company } }: { readonly game: GameListing }): ReactNode {
  const [answers, setAnswers] = useState<(Impression | undefined)[]>(company.map(() => undefined));
  const impressions = answers.filter((answer) => answer !== undefined);
  const send = async (): Promise<void> => {
    await service.games.answer({ id, impressions });
    await refreshGames();
  };
  return (
    <section className="pane" aria-label="Your impressions">
      <header className="pane-header">
        <h2>Which opponents were human-like?</h2>
      </header>
      <div className="sheet debrief">
        <p className="soft">
          Your answers are kept with this game. They never count among the votes of a study, since
          people judge a bot differently after playing it than after watching it.
        </p>
        <section>
          {answers.map((answer, index) => (
            <div key={index} className="row">
              <SeatMark opponent={index} />
              <span className="grow">{unnamed(index)}</span>
              <Choices
                label={unnamed(index)}
                options={OPTIONS}
                chosen={answer}
                onChoose={(chosen) => setAnswers(answers.with(index, chosen))}
              />
            </div>
          ))}
        </section>
        <div>
          <Button
            look="primary"
            label="Answer, and see who they were"
            blocked={impressions.length < company.length ? 'Answer for each opponent.' : undefined}
            onClick={() => attempt(send)}
          />
        </div>
      </div>
    </section>
  );
}
