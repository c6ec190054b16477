import type { ReactNode } from 'react';

import type { Sight } from '#core/worlds/arena/replay/sight';
import { PICKUP_LABELS, type Settings, WEAPONS } from '#core/worlds/arena/scenario/settings';

import { Gauge, Tally } from '../gauges';

export function Dashboard({
  sight: { me },
  settings,
}: {
  readonly sight: Sight;
  readonly settings: Settings;
}): ReactNode {
  return (
    <>
      <div className="gauges">
        <Gauge label="Life" value={me.life} most={settings.player.life} ink="medikit" />
        <Gauge
          label="Shield"
          value={me.shield}
          most={settings.items.largeShield.most}
          ink="shield"
        />
        <Tally label="Frags" value={me.frags} />
        <Tally label="Deaths" value={me.deaths} />
      </div>
      <ul className="arsenal figure" aria-label="Weapons">
        {WEAPONS.map((weapon, index) => (
          <li key={weapon} data-held={weapon in me.ammo} aria-current={weapon === me.weapon}>
            <kbd>{index + 1}</kbd>
            <span className="grow">{PICKUP_LABELS[weapon]}</span>
            {me.ammo[weapon] === Infinity ? '∞' : me.ammo[weapon]}
          </li>
        ))}
      </ul>
    </>
  );
}
