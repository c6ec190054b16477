import type { ReactNode } from 'react';

import { capitalised } from '#core/wording';
import type { ReplayMap } from '#core/worlds/left4sim/replay/replay';

import { Sample } from '../../panes/world/Legend';
import { useTheme } from '../../ui/theme';
import { GLYPHS, mapColoursOf } from './glyphs';
import { effectsOf } from './words';
import './left4sim.css';

type GlyphName = keyof typeof GLYPHS;

interface Entry {
  readonly label: string;
  readonly glyph: GlyphName;
  /** It is explained only while this layer is shown. */
  readonly layer?: string;
}

const ENTRIES: readonly Entry[] = [
  { label: 'Survivor', glyph: 'survivor' },
  { label: 'Dead', glyph: 'fallen' },
  { label: 'Zombie', glyph: 'zombie' },
  { label: 'Medikit', glyph: 'medikit' },
  { label: 'Ammo', glyph: 'ammoBox' },
  { label: 'Entrance', glyph: 'entrance' },
  { label: 'Exit', glyph: 'exit' },
  { label: 'Shot', glyph: 'shot' },
  { label: 'Bite', glyph: 'bite' },
  { label: 'Target', glyph: 'target', layer: 'target' },
  { label: 'In sight', glyph: 'sight', layer: 'sight' },
  { label: 'Unseen', glyph: 'unknown', layer: 'known' },
  { label: 'Unseen', glyph: 'fog', layer: 'fog' },
  { label: 'Boundary', glyph: 'boundary', layer: 'boundary' },
  { label: 'Remembered', glyph: 'remembered', layer: 'remembered' },
  { label: 'Stimulus', glyph: 'heat', layer: 'stimulus' },
  { label: 'Route', glyph: 'route', layer: 'route' },
  { label: 'Trail', glyph: 'trail', layer: 'trail' },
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
      {ENTRIES.filter(({ layer }) => !layer || layers.has(layer)).map(({ label, glyph }) => (
        <li key={label} className="row">
          <Sample glyph={GLYPHS[glyph]} colours={colours} reach={REACH[glyph]} /> {label}
        </li>
      ))}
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

/** How many cells across each sample must show, where its glyph reaches past its own. */
const REACH: Partial<Record<GlyphName, number>> = {
  survivor: 2,
  exit: 2,
  shot: 2,
  target: 2.2,
  remembered: 1.9,
  bite: 2.8,
};
