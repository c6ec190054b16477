import { Plus, Sheet } from 'lucide-react';
import type { ReactNode } from 'react';

import { required } from '#core/errors';
import { counted } from '#core/wording';

import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { whenText } from '../ui/figures';
import { attempt } from '../ui/toasts';
import { VirtualList } from '../ui/VirtualList';
import { scoreTally } from './actions';
import { showPage, type StudyListing, usePage } from './studies';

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
          rowClass="shelf-row"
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
      <span className="shelf-name ellipsis" title={title}>
        {title}
      </span>
      <span className="badge right">{counted(judges, 'judge')}</span>
      <span className="shelf-detail faint ellipsis">
        #{id} · {counted(clips, 'clip')} · {whenText(createdAt)}
      </span>
    </>
  );
}
