import { CircleAlert, TriangleAlert } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';

import type { OpenDocument } from '../../documents/document';
import { problemsOf } from '../problems';
import { focusText } from './cursor';
import { positionsIn } from './positions';
import './text.css';

const TextEditor = lazy(() => import('./TextEditor'));

export function TextPane({ document }: { readonly document: OpenDocument }): ReactNode {
  const problems = problemsOf(document.parsed);
  const positions = positionsIn(document.text);
  return (
    <section className="pane" aria-label="Text">
      <Suspense
        fallback={
          <pre className="text-editor text-waiting code">{document.text.slice(0, 4000)}</pre>
        }
      >
        <TextEditor document={document} />
      </Suspense>
      {problems.length > 0 && (
        <ul className="problems" aria-label="Problems">
          {problems.map(({ severity, message, start }, index) => {
            const { lineNumber, column } = positions.positionAt(start);
            return (
              // oxlint-disable-next-line react/no-array-index-key -- problems have no identity
              <li key={index}>
                <button type="button" data-severity={severity} onClick={() => focusText(start)}>
                  {severity === 'error' ? (
                    <CircleAlert aria-label="Error" />
                  ) : (
                    <TriangleAlert aria-label="Warning" />
                  )}
                  <span className="grow">{message}</span>
                  <span className="faint figure">
                    {lineNumber}:{column}
                  </span>
                </button>
              </li>
            );
          })}
        </ul>
      )}
    </section>
  );
}
