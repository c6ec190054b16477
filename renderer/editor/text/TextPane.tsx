import { lazy, type ReactNode, Suspense } from 'react';

import type { OpenDocument } from '../../documents/document';
import { useProblems } from '../problems';
import { ProblemList } from './ProblemList';
import './text.css';

const TextEditor = lazy(() => import('./TextEditor'));

export function TextPane({ document }: { readonly document: OpenDocument }): ReactNode {
  const problems = useProblems(document);
  return (
    <section className="pane" aria-label="Text">
      <Suspense
        fallback={
          <pre className="text-editor text-waiting code">{document.text.slice(0, 4000)}</pre>
        }
      >
        <TextEditor document={document} problems={problems} />
      </Suspense>
      <ProblemList problems={problems} />
    </section>
  );
}
