import { type ReactNode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { useStore } from 'zustand';
import { persist } from 'zustand/middleware';
import { createStore } from 'zustand/vanilla';

import { required } from '#core/errors';
import type { Ballot } from '#core/study/ballot';
import type { JudgesCopy } from '#core/study/study';

import { download } from '../../../ui/download';
import { applyTheme } from '../../../ui/theme';
import { BallotForm } from './BallotForm';
import { type BallotDraft, blankBallot } from './draft';
import '../../../ui/tokens.css';
import '../../../ui/base.css';
import '../../../ui/controls.css';
import '../../../ui/sheet.css';

/* The script of the exported page. It may import nothing that needs the service. */

const copy = JSON.parse(required(document.querySelector('#study')).textContent) as JudgesCopy;

// Where the browser lets a file keep anything, a judge can close the page and come back.
const drafts = createStore<BallotDraft>()(
  persist(() => blankBallot(copy), { name: `espalier-ballot-${copy.key}` }),
);

function Page(): ReactNode {
  const draft = useStore(drafts);
  const [saved, setSaved] = useState<{ file: string; votes: BallotDraft['votes'] }>();
  const cast = (ballot: Ballot): void => {
    const file = `ballot-${ballot.id.slice(0, 8)}.json`;
    download(file, new Blob([JSON.stringify(ballot, null, 2)], { type: 'application/json' }));
    setSaved({ file, votes: draft.votes });
  };
  const advice =
    saved?.votes === draft.votes ? (
      <>
        Thank you. Send <b>{saved.file}</b>, from your downloads, to whoever gave you this page. If
        you change an answer, save and send it again: only your latest counts.
      </>
    ) : (
      'Save your ballot as a small file, then send it back. This page sends nothing by itself.'
    );
  const handOver = (): void => {
    if (confirm('Clear these answers and start a new ballot? A saved ballot is not affected.'))
      drafts.setState(blankBallot(copy));
  };
  return (
    <BallotForm
      copy={copy}
      draft={draft}
      onChange={(changed) => drafts.setState(changed)}
      casting={{ label: saved ? 'Save it again' : 'Save my ballot', cast, advice }}
    >
      {draft.votes.some(Boolean) && (
        <button type="button" className="button quiet" onClick={handOver}>
          New judge…
        </button>
      )}
    </BallotForm>
  );
}

document.title = copy.title;
applyTheme(matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light');
createRoot(required(document.querySelector('#root'))).render(<Page />);
