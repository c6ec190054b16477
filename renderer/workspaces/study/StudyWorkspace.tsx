import { Plus, Sheet } from 'lucide-react';
import type { ReactNode } from 'react';

import { counted } from '#core/wording';

import { Button, IconButton } from '../../ui/Button';
import { whenText } from '../../ui/figures';
import { Empty, FaultBanner, Warnings } from '../../ui/notices';
import { Split } from '../../ui/Split';
import { SummaryList } from '../../ui/VirtualList';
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

function StudyList({ studies }: { readonly studies: readonly StudyListing[] }): ReactNode {
  const { page } = usePage();

  return (
    <div className="pane">
      <header className="pane-header">
        <h2 className="grow">Studies</h2>
        <IconButton icon={Sheet} label="Score a tally from a CSV file…" action={scoreTally} />
        <Button icon={Plus} label="New study" onClick={() => showPage('new')} />
      </header>
      {studies.length === 0 ? (
        <Empty
          title="No studies yet"
          advice="A study shows clips of the arena to judges, who say which players are human."
        />
      ) : (
        <SummaryList
          label="Studies"
          items={studies}
          isChosen={({ id }) => id === page}
          onChoose={({ id }) => showPage(id)}
          summaryOf={({ id, title, judges, clips, createdAt }) => ({
            name: title,
            aside: <span className="badge right">{counted(judges, 'judge')}</span>,
            detail: `#${id} · ${counted(clips, 'clip')} · ${whenText(createdAt)}`,
          })}
        />
      )}
    </div>
  );
}

/** The results of a study that was run elsewhere. */
function TallyView({ tally }: { readonly tally: Tally }): ReactNode {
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
