import type { ReactNode } from 'react';

import { capitalised } from '#core/wording';
import type { ReplayMap } from '#core/worlds/left4sim/replay/frame';

import { LegendEntries, type LegendEntry } from '../../panes/world/Legend';
import { useTheme } from '../../ui/theme';
import { type ColourName, GLYPHS, mapColoursOf } from './glyphs';
import { effectsOf } from './words';
import './left4sim.css';

const ENTRIES: readonly LegendEntry<ColourName>[] = [
  { label: 'Survivor', glyphs: [GLYPHS.survivor], reach: 2 },
  { label: 'Dead', glyphs: [GLYPHS.fallen] },
  { label: 'Zombie', glyphs: [GLYPHS.zombie] },
  { label: 'Medikit', glyphs: [GLYPHS.medikit] },
  { label: 'Ammo', glyphs: [GLYPHS.ammoBox] },
  { label: 'Entrance', glyphs: [GLYPHS.entrance] },
  { label: 'Exit', glyphs: [GLYPHS.exit], reach: 2 },
  { label: 'Shot', glyphs: [GLYPHS.shot], reach: 2 },
  { label: 'Bite', glyphs: [GLYPHS.bite], reach: 2.8 },
  { label: 'Target', glyphs: [GLYPHS.target], reach: 2.2, layer: 'target' },
  { label: 'In sight', glyphs: [GLYPHS.sight], layer: 'sight' },
  { label: 'Unseen', glyphs: [GLYPHS.unknown], layer: 'known' },
  { label: 'Unseen', glyphs: [GLYPHS.fog], layer: 'fog' },
  { label: 'Boundary', glyphs: [GLYPHS.boundary], layer: 'boundary' },
  { label: 'Remembered', glyphs: [GLYPHS.remembered], reach: 1.9, layer: 'remembered' },
  { label: 'Stimulus', glyphs: [GLYPHS.heat], layer: 'stimulus' },
  { label: 'Route', glyphs: [GLYPHS.route], layer: 'route' },
  { label: 'Trail', glyphs: [GLYPHS.trail], layer: 'trail' },
];

export function Legend({
  map,
  layers,
}: {
  readonly map: ReplayMap;
  readonly layers: ReadonlySet<string>;
}): ReactNode {
  // The colours are read here, so a change of theme must redraw this.
  useTheme();
  const { colours, obstacles } = mapColoursOf(map);
  return (
    <>
      <LegendEntries entries={ENTRIES} layers={layers} colours={colours} />
      {obstacles.map(({ kind, fill, letterColour }) => (
        <li key={kind.name} className="row" title={effectsOf(kind)}>
          <span
            className="legend-tile"
            style={{ background: fill, color: letterColour }}
            aria-hidden
          >
            {letterColour && kind.symbol}
          </span>
          {capitalised(kind.name)}
        </li>
      ))}
    </>
  );
}
