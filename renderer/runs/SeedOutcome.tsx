import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';

import { seedOutcomeText } from '#core/evolution/outcome';

import type { Run } from './queries';

/** How a champion did against its run's seed, or that the seed itself was kept. */
export function SeedOutcome({ run }: { readonly run: Run }): ReactNode {
  const text = seedOutcomeText(run);
  if (text === undefined) return null;
  if (!run.champion?.seed?.isKept) return <p className="seed-outcome soft figure">{text}</p>;
  return (
    <p className="banner" role="status">
      <ShieldCheck /> {text}
    </p>
  );
}
