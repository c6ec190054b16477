import type { ReactNode } from 'react';

import type { Settings } from '#core/worlds/arena/scenario/schema';
import { MAP_SYMBOLS, PICKUP_LABELS, WEAPONS } from '#core/worlds/arena/scenario/settings';

import { block, ring } from '../../panes/world/brush';
import { LegendEntries, type LegendEntry } from '../../panes/world/Legend';
import { useTheme } from '../../ui/theme';
import { awaited, type ColourName, currentLook, dash, fallen, PICKUP_GLYPHS } from './glyphs';

interface Entry extends LegendEntry<ColourName> {
  /** It is explained only on a map that has this symbol. */
  readonly symbol?: string;
}

const { smallHealth, normalHealth, largeHealth, smallShield, largeShield, ammo, rockets } =
  PICKUP_GLYPHS;

const ENTRIES: readonly Entry[] = [
  {
    label: 'Weapon',
    glyphs: [rockets],
    title: WEAPONS.map((name) => `${PICKUP_LABELS[name].slice(0, 2)}: ${name}`).join('\n'),
  },
  {
    label: 'Health',
    glyphs: [smallHealth, normalHealth, largeHealth],
    title: 'Small, normal and large',
  },
  { label: 'Shield', glyphs: [smallShield, largeShield], title: 'Small and large' },
  { label: 'Ammo', glyphs: [ammo] },
  {
    label: 'Due',
    glyphs: [awaited('normalHealth', 0.7)],
    title: 'It is back when the ring closes',
  },
  { label: 'Hit', glyphs: [dash('seat-1', 0.28)] },
  { label: 'Miss', glyphs: [dash('seat-1', 0.12, 0.28)] },
  { label: 'Death', glyphs: [fallen('seat-2')] },
  { label: 'Pit', glyphs: [block('pit')], symbol: MAP_SYMBOLS.pit },
  { label: 'In sight', glyphs: [block('sight')], layer: 'sight' },
  { label: 'Unseen', glyphs: [block('unknown')], layer: 'arena.known' },
  { label: 'Unseen', glyphs: [block('fog')], layer: 'fog' },
  { label: 'Last noticed', glyphs: [ring('seat-2', 0.55)], layer: 'noticed' },
  { label: 'Route', glyphs: [dash('seat-1', 0.2, 0.2)], layer: 'route' },
];

export function Legend({
  settings,
  layers,
}: {
  readonly settings: Settings;
  readonly layers: ReadonlySet<string>;
}): ReactNode {
  // The colours are read here, so a change of theme must redraw this.
  useTheme();
  const entries = ENTRIES.filter(({ symbol }) => !symbol || settings.map.join('').includes(symbol));
  return <LegendEntries entries={entries} layers={layers} colours={currentLook().colours} />;
}
