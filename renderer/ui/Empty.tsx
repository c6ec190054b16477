import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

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
