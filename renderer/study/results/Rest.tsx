import type { ReactNode } from 'react';

import { grouped } from '#core/wording';

/** A tally may have far more rows than anyone reads on a page. */
export const SHOWN_ROWS = 200;

export function Rest({ of: { length } }: { readonly of: readonly unknown[] }): ReactNode {
  if (length <= SHOWN_ROWS) return null;
  return <p className="soft">The CSV also has the other {grouped(length - SHOWN_ROWS)} rows.</p>;
}
