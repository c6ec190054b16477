import type { ReactNode } from 'react';

import { inkOfSeat } from '../replay/arena/inks';

/** An opponent's colour on the map, which is what a player remembers of an unnamed one. */
export function SeatMark({ opponent }: { readonly opponent: number }): ReactNode {
  return <span className="seat" style={{ color: `var(--map-${inkOfSeat(opponent + 1)})` }} />;
}
