import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';

interface DisclosureProps {
  readonly title: string;
  /** What it is set to, so that nothing is hidden while it is closed. */
  readonly gist?: string;
  readonly children: ReactNode;
}

/** Scrolls to as much as fits of the disclosure that holds an element. */
export function reveal(element: Element): void {
  element.closest('details')?.scrollIntoView({ block: 'nearest' });
}

/** Settings that most runs leave alone, folded under their heading. */
export function Disclosure({ title, gist, children }: DisclosureProps): ReactNode {
  return (
    <details
      className="disclosure wide"
      aria-label={title}
      onToggle={({ currentTarget }) => currentTarget.open && reveal(currentTarget)}
    >
      <summary className="row">
        <ChevronRight />
        {title}
        <span className="grow faint ellipsis">{gist}</span>
      </summary>
      <div className="disclosure-body">{children}</div>
    </details>
  );
}
