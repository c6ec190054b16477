import { FileDown, FileUp, Trash2, Undo2, Vote, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { counted, listed } from '#core/wording';

import { Button, IconButton } from '../../ui/Button';
import { whenText } from '../../ui/figures';
import { Empty, Failure, Warnings } from '../../ui/notices';
import { attempt } from '../../ui/toasts';
import { ClipVotes, CsvMenu, Humanness } from './results';
import {
  deleteStudy,
  exportForJudges,
  importBallots,
  type Receipt,
  removeBallot,
  restoreBallot,
  type Study,
  type StudyListing,
  useRemovedBallots,
  useStudy,
  watchClip,
} from './studies';
import { beginVoting } from './Voting';

const OUTCOME_LABELS: Readonly<Record<Receipt['outcome'], string>> = {
  counted: 'counted',
  changed: 'changed by its judge',
  repeated: 'already counted',
  refused: 'refused',
};

export function StudyView({ listing }: { readonly listing: StudyListing }): ReactNode {
  const { data: study, error } = useStudy(listing);
  const [receipts, setReceipts] = useState<readonly Receipt[]>([]);
  return (
    <section className="pane" aria-label={`Study ${listing.id}`}>
      <header className="pane-header">
        <h2 className="grow ellipsis">{listing.title}</h2>
        <Button
          icon={Vote}
          label="Vote here"
          hint="Hand this window to a judge"
          action={() => beginVoting(listing)}
        />
        <Button
          icon={FileDown}
          label="Export for judges"
          hint="One HTML file that works offline, and says nothing of who is who"
          action={() => exportForJudges(listing)}
        />
        <Button
          icon={FileUp}
          label="Import ballots…"
          action={async () => setReceipts(await importBallots(listing))}
        />
        <CsvMenu
          of={{ id: listing.id }}
          name={`study-${listing.id}`}
          blocked={listing.judges === 0 ? 'Nobody has voted yet' : undefined}
        />
        <IconButton icon={Trash2} label="Delete the study…" action={() => deleteStudy(listing)} />
      </header>
      {receipts.length > 0 && <Receipts receipts={receipts} onClose={() => setReceipts([])} />}
      <LastRemoved study={listing.id} />
      <Failure title="It cannot be read" error={error} />
      {study && (
        <div className="sheet">
          {study.judges === 0 ? (
            <Empty
              icon={Vote}
              title="Nobody has voted yet"
              advice="Let judges vote here, or export the study as one file and import the ballots that they send back. Keep this page from them: it says who is who."
            />
          ) : (
            <Humanness score={study.score} />
          )}
          <ClipVotes
            clips={study.score.clips}
            onWatch={(clip) => attempt(() => watchClip(study, clip))}
          />
          {study.judges > 0 && <Ballots study={study} />}
        </div>
      )}
    </section>
  );
}

function LastRemoved({ study }: { readonly study: number }): ReactNode {
  const removed = useRemovedBallots((all) => all.findLast((each) => each.study === study));
  if (!removed) return null;
  return (
    <div className="banner" role="status">
      <p className="grow ellipsis">
        The ballot of {removed.judge || 'an unnamed judge'} was removed.
      </p>
      <Button icon={Undo2} label="Undo" action={() => restoreBallot(removed)} />
    </div>
  );
}

interface ReceiptsProps {
  readonly receipts: readonly Receipt[];
  readonly onClose: () => void;
}

function Receipts({ receipts, onClose }: ReceiptsProps): ReactNode {
  const outcomes = Object.entries(OUTCOME_LABELS).flatMap(([outcome, label]) => {
    const { length } = receipts.filter((receipt) => receipt.outcome === outcome);
    return length > 0 ? `${length} ${label}` : [];
  });
  const refusals = receipts.filter(({ outcome }) => outcome === 'refused');
  return (
    <div className="receipts" role="status">
      <div className="grow">
        <p>
          {counted(receipts.length, 'file')}: {listed(outcomes)}.
        </p>
        <Warnings warnings={refusals.map(({ message }) => message)} />
      </div>
      <IconButton icon={X} label="Dismiss" onClick={onClose} />
    </div>
  );
}

function Ballots({ study }: { readonly study: Study }): ReactNode {
  return (
    <section>
      <h3>Ballots</h3>
      <table className="plain-table" aria-label="Ballots">
        <tbody>
          {study.ballots.map((ballot) => (
            <tr key={ballot.id}>
              <th scope="row">{ballot.judge || <span className="faint">No name given</span>}</th>
              <td className="soft">{whenText(ballot.savedAt)}</td>
              <td className="row-action">
                <IconButton
                  icon={X}
                  label="Remove the ballot…"
                  action={() => removeBallot(study, ballot)}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
