import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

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
