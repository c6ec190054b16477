import { Drama } from 'lucide-react';
import type { ReactNode } from 'react';

import { Empty } from '../ui/Empty';
import { type GameListing, IMPRESSION_LABELS } from './games';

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
        <div className="sheet debrief">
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
