import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';

import { reviewDraft } from '#core/study/review';

import { Warnings } from '../Warnings';
import { recordingOf, useDraft } from './draft';

export function Balance(): ReactNode {
  const { title, matches, clips } = useDraft();
  const { appearances, warnings } = reviewDraft(title, matches.map(recordingOf), clips);
  return (
    <section>
      <h3>Balance</h3>
      <Warnings warnings={warnings} />
      {warnings.length === 0 && (
        <p className="row balanced">
          <CircleCheck /> Everyone appears equally often, and is followed in half.
        </p>
      )}
      <table className="plain-table" aria-label="Balance">
        <thead>
          <tr>
            <th>Player</th>
            <th>Clips</th>
            <th>Followed in</th>
          </tr>
        </thead>
        <tbody>
          {appearances.map(({ name, clips: count, followed }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{count}</td>
              <td>{followed}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
