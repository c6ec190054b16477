import {
  ChevronDown,
  ChevronUp,
  CircleAlert,
  CircleCheck,
  CircleDashed,
  Lightbulb,
  TriangleAlert,
} from 'lucide-react';
import { lazy, memo, type ReactNode, Suspense, useDeferredValue, useState } from 'react';

import { isLong, type OpenDocument } from '../../state/documents/document';
import { folderOf } from '../../state/documents/paths';
import { documentWithId } from '../../state/documents/store';
import { useSettled } from '../../state/documents/useSettled';
import { focusText } from '../../state/focus';
import { Button } from '../../ui/Button';
import { positionsIn } from './positions';
import { type Problem, useProblems } from './problems';
import './text.css';

export const SEVERITY_ICONS = {
  error: <CircleAlert aria-label="Error" />,
  warning: <TriangleAlert aria-label="Warning" />,
  hint: <Lightbulb aria-label="Hint" />,
};

/** Only the user changes its height, so problems come and go without moving the text. */
const ProblemList = memo(function ProblemList({
  document,
}: {
  readonly document: OpenDocument;
}): ReactNode {
  const problems = useProblems(document);
  const [open, setOpen] = useState(false);
  return (
    <footer className="problems" data-open={open}>
      {problems.length === 0 ? (
        <p className="grow problem faint">
          <CircleCheck /> No problems
        </p>
      ) : (
        <ul className="grow" aria-label="Problems">
          {problems.slice(0, open ? undefined : 1).map((problem, index) => (
            // oxlint-disable-next-line react/no-array-index-key -- problems have no identity
            <ProblemRow key={index} problem={problem} />
          ))}
        </ul>
      )}
      {(open || problems.length > 0) && (
        <Button
          look="quiet"
          icon={open ? ChevronDown : ChevronUp}
          label={open ? 'Less' : problems.length > 1 ? `${problems.length - 1} more` : 'More'}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        />
      )}
    </footer>
  );
});

function ProblemRow({ problem }: { readonly problem: Problem }): ReactNode {
  const { severity, message, source, start, holes } = problem;
  const { lineNumber, column } = positionsIn(source.text).positionAt(start);
  // A whole path would leave no room for what is wrong in the file that it names.
  const folder = folderOf(source.file);
  return (
    <li>
      <button
        type="button"
        className="problem"
        data-severity={severity}
        title={message}
        onClick={() => focusText(start)}
      >
        {holes === undefined ? SEVERITY_ICONS[severity] : <CircleDashed aria-label="Hole" />}
        <span className="grow">{message.replace(folder, '')}</span>
        <span className="faint figure">
          {lineNumber}:{column}
        </span>
      </button>
    </li>
  );
}

const TextEditor = lazy(() => import('./TextEditor'));

export function TextPane({ document }: { readonly document: OpenDocument }): ReactNode {
  const settled = useSettled(document);
  // Monaco wraps every line of a text that it is given, so a long one follows its graph in a task of its own.
  const settledId = useDeferredValue(document.id);
  const edited = (isLong(document) && documentWithId(settledId)) || document;
  return (
    <section className="pane" aria-label="Text">
      <Suspense
        fallback={
          <pre className="text-editor text-waiting code">{document.text.slice(0, 4000)}</pre>
        }
      >
        <TextEditor document={edited} />
      </Suspense>
      <ProblemList document={settled} />
    </section>
  );
}
