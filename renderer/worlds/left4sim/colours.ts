import { required } from '#core/errors';
import type { ObstacleKind, ReplayMap } from '#core/worlds/left4sim/replay/replay';

import { type Theme, token, useTheme } from '../../ui/theme';
import { currentInks, type Inks } from './glyphs';

const BUILT_IN = new Set(['wall', 'mud', 'water']);
/** Those nearest to the colours of the heat map and of mud come last. */
const ADDED_INKS = ['type-agent', 'type-position', 'series-4', 'type-number', 'type-condition'];

/** The colour token of one of a scenario's `kinds`, which the editor and every replay agree on. */
export function obstacleInk(name: string, kinds: readonly string[]): string {
  if (BUILT_IN.has(name)) return `map-${name}`;
  const added = kinds.filter((kind) => !BUILT_IN.has(kind));
  return required(ADDED_INKS[added.indexOf(name) % ADDED_INKS.length]);
}

export interface ObstacleLook {
  readonly kind: ObstacleKind;
  readonly fill: string;
  /** A scenario's own kind has its character written on it, in this colour. */
  readonly letterInk?: string;
}

/** How each kind on a map looks in the present theme. */
export function obstacleLooks({ terrain, kinds }: ReplayMap): ObstacleLook[] {
  return [...new Set(terrain)]
    .filter((kind) => kind !== undefined)
    .toSorted((a, b) => kinds.indexOf(a.name) - kinds.indexOf(b.name))
    .map((kind) => {
      const ink = token(obstacleInk(kind.name, kinds));
      if (BUILT_IN.has(kind.name)) return { kind, fill: ink };
      // What can be walked on is pale, so that whoever stands on it still stands out.
      return kind.blocksMovement
        ? { kind, fill: ink, letterInk: token('map-floor') }
        : { kind, fill: `${ink}59`, letterInk: ink };
    });
}

/** Every colour that one map is drawn in. */
export interface Palette {
  readonly theme: Theme;
  readonly inks: Inks;
  readonly obstacles: readonly ObstacleLook[];
}

const palettes = new WeakMap<ReplayMap, Palette>();

/** Reading the theme is too slow for every frame, so it is read again only when it changes. */
export function primitiveSetOf(map: ReplayMap): Palette {
  const theme = useTheme.getState();
  let palette = palettes.get(map);
  if (palette?.theme !== theme) {
    palette = { theme, inks: currentInks(), obstacles: obstacleLooks(map) };
    palettes.set(map, palette);
  }
  return palette;
}
