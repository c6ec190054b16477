import { Plus, Sheet } from 'lucide-react';
import type { ReactNode } from 'react';

import { required } from '#core/errors';
import { counted } from '#core/wording';

import { Button } from '../../ui/Button';
import { whenText } from '../../ui/figures';
import { Empty, FaultBanner, Warnings } from '../../ui/notices';
import { Split } from '../../ui/Split';
import { attempt } from '../../ui/toasts';
import { VirtualList } from '../../ui/VirtualList';
import { Builder } from './builder/Builder';
import { ClipVotes, CsvMenu, Humanness } from './results';
import {
  scoreTally,
  showPage,
  type StudyListing,
  type Tally,
  usePage,
  useStudies,
} from './studies';
import { StudyView } from './StudyView';
import { useVoting, Voting } from './Voting';
import './study.css';

export function StudyWorkspace(): ReactNode {
  const { data: studies = [], error, isPending } = useStudies();
  const { session } = useVoting();
  const voted = studies.find(({ key }) => key === session?.key);
  if (session && isPending) return <div className="pane" />;
  if (session && voted) return <Voting study={voted} draft={session.paper} />;
  return (
    <div className="pane">
      <FaultBanner message={error?.message} />
      <Split
        id="study"
        direction="horizontal"
        panes={[
          { id: 'studies', size: 250, least: 235, content: <StudyList studies={studies} /> },
          { id: 'study', least: 700, content: <Page studies={studies} /> },
        ]}
      />
    </div>
  );
}

function Page({ studies }: { readonly studies: readonly StudyListing[] }): ReactNode {
  const { page } = usePage();
  if (typeof page === 'object') return <TallyView tally={page} />;
  const listing = studies.find(({ id }) => id === page);
  return listing ? <StudyView key={listing.key} listing={listing} /> : <Builder />;
}

export function StudyList({ studies }: { readonly studies: readonly StudyListing[] }): ReactNode {
  const { page } = usePage();
  const selected = studies.findIndex(({ id }) => id === page);
  return (
    <div className="pane">
      <header className="pane-header">
        <h2 className="grow">Studies</h2>
        <Button
          look="icon"
          icon={Sheet}
          label="Score a tally from a CSV file…"
          onClick={() => attempt(scoreTally)}
        />
        <Button icon={Plus} label="New study" onClick={() => showPage('new')} />
      </header>
      {studies.length === 0 ? (
        <Empty
          title="No studies yet"
          advice="A study shows clips of the arena to judges, who say which players are human."
        />
      ) : (
        <VirtualList
          label="Studies"
          count={studies.length}
          rowHeight={54}
          rowClass="summary-row"
          selected={selected < 0 ? undefined : selected}
          onSelect={(index) => showPage(required(studies[index]).id)}
          renderRow={(index) => <StudySummary study={required(studies[index])} />}
        />
      )}
    </div>
  );
}

function StudySummary({ study }: { readonly study: StudyListing }): ReactNode {
  const { id, title, judges, clips, createdAt } = study;
  return (
    <>
      <span className="summary-name ellipsis" title={title}>
        {title}
      </span>
      <span className="badge right">{counted(judges, 'judge')}</span>
      <span className="summary-detail faint ellipsis">
        #{id} · {counted(clips, 'clip')} · {whenText(createdAt)}
      </span>
    </>
  );
}

/** The results of a study that was run elsewhere. */
export function TallyView({ tally }: { readonly tally: Tally }): ReactNode {
  const { source, score, warnings } = tally;
  return (
    <section className="pane" aria-label="Tally">
      <header className="pane-header">
        <h2 className="ellipsis">{source.file}</h2>
        <span className="grow faint ellipsis">Scored from the file, and not archived</span>
        <CsvMenu of={source} name={source.file.replace(/\.\w+$/, '')} />
      </header>
      <div className="sheet">
        <Warnings warnings={warnings} />
        <Humanness score={score} />
        <ClipVotes clips={score.clips} />
      </div>
    </section>
  );
}
