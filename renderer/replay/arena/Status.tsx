import type { ReactNode } from 'react';

import type { Frame, PlayerFrame, Replay } from '#core/worlds/arena/replay/replay';
import { WEAPONS } from '#core/worlds/arena/scenario/settings';

import { inkOfSeat } from './inks';
import { weaponText } from './words';

interface StatusProps {
  readonly replay: Replay;
  readonly frame: Frame;
  readonly seat: number;
  readonly player: PlayerFrame;
}

/** A player's line of the scoreboard. */
export function Status({ replay, frame, seat, player }: StatusProps): ReactNode {
  const { settings, events, names, team } = replay;
  const { isAlive, life, shield, frags, deaths } = player;
  const leads = frame.players.every((other) => other === player || other.frags < frags);
  const death = isAlive
    ? undefined
    : events.findLast(
        (event) => event.kind === 'frag' && event.victim === seat && event.turn <= frame.turn,
      );
  const held = WEAPONS.filter((weapon) => weapon in player.ammo);
  return (
    <>
      <span
        className="seat"
        data-hollow={seat >= team}
        style={{ color: `var(--map-${inkOfSeat(seat)})` }}
      />
      <span className="vitals" title={`Life ${life}, shield ${shield}`}>
        <span className="life">
          <span style={{ width: `${(100 * life) / settings.player.life}%` }} />
        </span>
        <span className="life shield">
          <span style={{ width: `${(100 * shield) / settings.items.largeShield.most}%` }} />
        </span>
      </span>
      <span className="tally">{life}</span>
      <span
        className={death ? 'grow ellipsis faint' : 'grow ellipsis'}
        title={held.map((weapon) => weaponText(player, weapon)).join('\n')}
      >
        {death ? `Fragged by ${names[death.player]}` : weaponText(player)}
      </span>
      <span className="score-column" data-leads={leads} title={leads ? 'In the lead' : undefined}>
        <span className="faint">Frags</span> <span className="tally">{frags}</span>
      </span>
      <span className="score-column">
        <span className="faint">Deaths</span> <span className="tally">{deaths}</span>
      </span>
    </>
  );
}
