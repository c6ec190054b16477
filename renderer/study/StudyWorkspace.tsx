import type { ReactNode } from 'react';

import { FaultBanner } from '../ui/FaultBanner';
import { Split } from '../ui/Split';
import { Builder } from './builder/Builder';
import { type StudyListing, usePage, useStudies } from './studies';
import { StudyList } from './StudyList';
import { StudyView } from './StudyView';
import { TallyView } from './TallyView';
import { useSitting, Voting } from './Voting';
import '../ui/sheet.css';
import './study.css';

export function StudyWorkspace(): ReactNode {
  const { data: studies = [], error, isPending } = useStudies();
  const { sitting } = useSitting();
  const voted = studies.find(({ key }) => key === sitting?.key);
  if (sitting && isPending) return <div className="pane" />;
  if (sitting && voted) return <Voting study={voted} paper={sitting.paper} />;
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
