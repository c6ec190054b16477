import { type ReactNode, useEffect, useRef } from 'react';

import type { ReplayMap } from '#core/worlds/left4sim/replay';

import { useTheme } from '../../shell/theme';
import { capitalised } from '../../ui/figures';
import { lookOf } from './draw';
import { currentInks, GLYPHS } from './glyphs';

type GlyphName = keyof typeof GLYPHS;

interface Entry {
  readonly label: string;
  readonly glyph: GlyphName;
  /** It is explained only while this layer is shown. */
  readonly layer?: string;
}

const ENTRIES: readonly Entry[] = [
  { label: 'Survivor', glyph: 'survivor' },
  { label: 'Zombie', glyph: 'zombie' },
  { label: 'Medikit', glyph: 'medikit' },
  { label: 'Ammo', glyph: 'ammoBox' },
  { label: 'Exit', glyph: 'exit' },
  { label: 'Shot', glyph: 'shot' },
  { label: 'Bite', glyph: 'bite' },
  { label: 'Target', glyph: 'target', layer: 'target' },
  { label: 'In sight', glyph: 'sight', layer: 'sight' },
  { label: 'Unseen', glyph: 'unknown', layer: 'known' },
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
  const terrain = [...new Set(map.terrain)].flatMap((kind): Entry[] =>
    kind ? [{ label: capitalised(kind.name), glyph: lookOf(kind) }] : [],
  );
  return [...ENTRIES.filter(({ layer }) => !layer || layers.has(layer)), ...terrain].map(
    ({ label, glyph }) => (
      <li key={label + glyph} className="row">
        <Sample glyph={glyph} /> {label}
      </li>
    ),
  );
}

const SAMPLE_PIXELS = 42;

/** How many cells across each sample must show, where its glyph reaches past its own. */
const REACH: Partial<Record<GlyphName, number>> = {
  survivor: 2,
  exit: 2,
  shot: 2,
  target: 2.2,
  remembered: 1.9,
  bite: 2.8,
};

function Sample({ glyph }: { readonly glyph: GlyphName }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useTheme();
  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context) return;
    const scale = SAMPLE_PIXELS / (REACH[glyph] ?? 1.4);
    context.reset();
    context.setTransform(scale, 0, 0, scale, SAMPLE_PIXELS / 2, SAMPLE_PIXELS / 2);
    GLYPHS[glyph](context, currentInks());
  }, [glyph, theme]);
  return <canvas ref={canvas} width={SAMPLE_PIXELS} height={SAMPLE_PIXELS} />;
}
