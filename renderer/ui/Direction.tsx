import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';

import { capitalised } from '#core/wording';

/** Which way fitness is better, where there is no room to say it in words. */
export function Direction({ better }: { readonly better: 'lower' | 'higher' }): ReactNode {
  const Icon = better === 'lower' ? ArrowDown : ArrowUp;
  const label = `${capitalised(better)} is better`;
  return (
    <span className="direction" role="img" aria-label={label} title={label}>
      <Icon />
    </span>
  );
}
