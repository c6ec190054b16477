import { Drama } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { service } from '../../connection/service';
import { type GameListing, refreshGames } from '../../state/games';
import { Button } from '../../ui/Button';
import { Choices } from '../../ui/Choices';
import { Empty } from '../../ui/notices';
import { type Impression, IMPRESSION_LABELS, SeatMark, unnamed } from './games';

const OPTIONS = Object.entries(IMPRESSION_LABELS) as [Impression, string][];

/** It stands in for a blind game's replay, which would name the opponents. */
export function Questionnaire({ game }: { readonly game: GameListing }): ReactNode {
  const { id, company } = game;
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
      <div className="sheet impressions">
        <p className="soft">
          Your answers are kept with this game. They never count among the votes of a study, since
          people judge a bot differently after playing it than after watching it.
        </p>
        <section>
          {answers.map((answer, index) => (
            <div key={index} className="row">
              <SeatMark game={game} opponent={index} />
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
            action={send}
          />
        </div>
      </div>
    </section>
  );
}

/** What players said of each bot after blind matches. */
export function Impressions({ games }: { readonly games: readonly GameListing[] }): ReactNode {
  const answers = games.flatMap(({ company, impressions }) =>
    (impressions ?? []).map((impression, index) => ({ name: company[index] ?? '', impression })),
  );
  const names = [...new Set(answers.map(({ name }) => name))].toSorted();
  const count = (name: string, impression: string): number =>
    answers.filter((answer) => answer.name === name && answer.impression === impression).length;
  return (
    <section className="pane" aria-label="Players’ impressions">
      <header className="pane-header">
        <h2>Players’ impressions</h2>
      </header>
      {names.length === 0 ? (
        <Empty
          icon={Drama}
          title="Nobody has answered yet"
          advice="Play an arena match with the opponents’ names hidden, and say afterwards which were human-like."
        />
      ) : (
        <div className="sheet impressions">
          <p className="soft">
            What players said after matches against unnamed opponents. Spectators’ votes are in
            Study, and the two are never added together.
          </p>
          <table className="plain-table" aria-label="Impressions">
            <thead>
              <tr>
                <th>Opponent</th>
                {Object.values(IMPRESSION_LABELS).map((label) => (
                  <th key={label}>{label}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {names.map((name) => (
                <tr key={name}>
                  <th scope="row">{name}</th>
                  {Object.keys(IMPRESSION_LABELS).map((impression) => (
                    <td key={impression}>{count(name, impression)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </section>
  );
}
