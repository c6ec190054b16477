import { CircleAlert, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { ErrorBoundary, type FallbackProps } from 'react-error-boundary';

import { messageOf } from '#core/errors';

import { Button } from './Button';

interface EmptyProps {
  readonly icon?: LucideIcon;
  readonly title: string;
  /** What to do next. */
  readonly advice?: string;
  readonly children?: ReactNode;
}

export function Empty({ icon: Icon, title, advice, children }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      {Icon && <Icon />}
      <h3>{title}</h3>
      {advice && <p>{advice}</p>}
      {children && <div className="row">{children}</div>}
    </div>
  );
}

/** Stands in for a view that is being worked out. It appears late, so that quick work shows no flash. */
export function Working({
  title,
  done,
}: {
  readonly title: string;
  readonly done?: number;
}): ReactNode {
  return (
    <div className="empty working">
      <h3>{title}</h3>
      <progress aria-label="Progress" value={done} />
    </div>
  );
}

/** Says in place of a view why it could not be filled, and shows nothing while there is no error. */
export function Failure({ title, error }: { title: string; error: Error | null }): ReactNode {
  return error && <Empty icon={CircleAlert} title={title} advice={error.message} />;
}

/** Says above a view why it could not be filled, and shows nothing while there is no fault. */
export function FaultBanner({ message }: { readonly message: string | undefined }): ReactNode {
  if (!message) return null;
  return (
    <p className="banner fault" role="alert">
      <CircleAlert /> {message}
    </p>
  );
}

/** An error of the user's own code. Its lines keep their shape, since it may hold a traceback. */
export function CodeFault(props: {
  readonly title: string;
  readonly message: string;
  readonly children?: ReactNode;
}): ReactNode {
  const { title, message, children } = props;
  // Python gives the cause last, where a low pane would hide it.
  const cause = /^Traceback /m.test(message) && message.trimEnd().split('\n').at(-1);
  return (
    <div className="code-fault" role="alert">
      <div className="row">
        <CircleAlert />
        <strong>{title}</strong>
        <span className="grow ellipsis code">{cause}</span>
        {children}
      </div>
      <pre className="code" tabIndex={0}>
        {message}
      </pre>
    </div>
  );
}

export function Warnings({ warnings }: { readonly warnings: readonly string[] }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <ul className="warnings" aria-label="Warnings">
      {[...new Set(warnings)].map((warning) => (
        <li key={warning}>
          <TriangleAlert /> {warning}
        </li>
      ))}
    </ul>
  );
}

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
