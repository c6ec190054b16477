import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { ErrorBoundary, type FallbackProps } from 'react-error-boundary';

import { messageOf } from '#core/errors';

import { Button } from './Button';
import { Empty } from './Empty';

/** A fault in what it holds is shown in its place, and leaves the rest of the window working. */
export function Contained({ children }: { readonly children: ReactNode }): ReactNode {
  return <ErrorBoundary FallbackComponent={BrokenPane}>{children}</ErrorBoundary>;
}

function BrokenPane({ error, resetErrorBoundary }: FallbackProps): ReactNode {
  return (
    <div className="pane">
      <Empty icon={CircleAlert} title="This pane ran into a fault" advice={messageOf(error)}>
        <Button label="Try again" onClick={() => resetErrorBoundary()} />
      </Empty>
    </div>
  );
}
