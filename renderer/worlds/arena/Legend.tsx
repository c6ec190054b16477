import type { ReactNode } from 'react';

import {
  MAP_SYMBOLS,
  PICKUP_LABELS,
  type Settings,
  WEAPONS,
} from '#core/worlds/arena/scenario/settings';

import { Sample } from '../../panes/world/Legend';
import { useTheme } from '../../ui/theme';
import {
  awaited,
  block,
  currentLook,
  dash,
  fallen,
  type Glyph,
  PICKUP_GLYPHS,
  ring,
} from './glyphs';

interface Entry {
  readonly label: string;
  readonly glyphs: readonly Glyph[];
  readonly title?: string;
  /** It is explained only while this layer is shown, or on a map that has this symbol. */
  readonly layer?: string;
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
  const { colours } = currentLook();
  const isShown = ({ layer, symbol }: Entry): boolean =>
    (!layer || layers.has(layer)) && (!symbol || settings.map.some((row) => row.includes(symbol)));
  return ENTRIES.filter(isShown).map(({ label, glyphs, title }) => (
    <li key={label} className="row" title={title}>
      {glyphs.map((glyph, index) => (
        <Sample key={index} glyph={glyph} colours={colours} />
      ))}
      {label}
    </li>
  ));
}
