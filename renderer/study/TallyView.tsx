import type { ReactNode } from 'react';

import { ClipVotes } from './results/ClipVotes';
import { CsvMenu } from './results/CsvMenu';
import { Humanness } from './results/Humanness';
import type { Tally } from './studies';
import { Warnings } from './Warnings';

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
