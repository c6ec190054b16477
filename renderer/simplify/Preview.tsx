import { type ReactNode, useState } from 'react';

import type { TreeDocument } from '#core/language/program/document';
import type { Note, Proposal, Step } from '#core/simplify/proposal';
import { grouped } from '#core/wording';

import { fromTheDifference } from './diff-rows';
import { DiffView } from './DiffView';

/** Nobody reads more, and the command line lists them all. */
const MOST_LISTED = 300;

interface PreviewProps {
  readonly document: TreeDocument;
  readonly proposal: Proposal;
}

/** The steps with their reasons, beside the changed text. Choosing a step shows its line. */
export function Preview({ document, proposal }: PreviewProps): ReactNode {
  const [chosen, setChosen] = useState<Step | Note>();
  const entries: (Step | Note)[] = [...proposal.steps, ...proposal.notes];
  return (
    <div className="simplifier-preview">
      <ol className="simplifier-steps" aria-label="Steps">
        {entries.slice(0, MOST_LISTED).map((entry, index) => (
          <li key={index}>
            <button type="button" aria-current={entry === chosen} onClick={() => setChosen(entry)}>
              <span className="row">
                {'rule' in entry ? (
                  <span className="badge">{entry.rule}</span>
                ) : (
                  <span className="badge warn">left alone</span>
                )}
                <span className="faint figure">line {entry.line}</span>
              </span>
              {entry.reason}
              {'rule' in entry && <Excerpts before={entry.before} after={entry.after} />}
            </button>
          </li>
        ))}
        {entries.length > MOST_LISTED && (
          <li className="soft more">And {grouped(entries.length - MOST_LISTED)} more.</li>
        )}
      </ol>
      <DiffView
        before={document.source.text}
        after={proposal.text}
        vocabulary={document.vocabulary}
        line={chosen?.line}
      />
    </div>
  );
}

function Excerpts({ before, after }: Pick<Step, 'before' | 'after'>): ReactNode {
  const [removed, added] = fromTheDifference(before, after);
  return (
    <>
      <del className="code ellipsis" title={before}>
        {removed}
      </del>
      <ins className="code ellipsis" title={after}>
        {added}
      </ins>
    </>
  );
}
