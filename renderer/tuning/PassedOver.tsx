import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';

import type { PlayOff } from '#core/evolution/search';
import { whyPassedOver } from '#core/evolution/tuning/play-off';

/** Explains a champion that did not win its play-off. */
export function PassedOver({ playOff }: { readonly playOff: PlayOff }): ReactNode {
  const why = whyPassedOver(playOff);
  if (why === undefined) return null;
  return (
    <p className="banner">
      <Lock /> {why}
    </p>
  );
}
