import { required } from '#core/errors';
import type { ObstacleKind, ReplayMap } from '#core/worlds/left4sim/replay/replay';

import { type Theme, token, useTheme } from '../../ui/theme';
import { type Colours, currentColours } from './glyphs';

const BUILT_IN = new Set(['wall', 'mud', 'water']);
/** Those nearest to the colours of the heat map and of mud come last. */
const ADDED_COLOURS = ['type-agent', 'type-position', 'series-4', 'type-number', 'type-condition'];

/** The colour token of one of a scenario's `kinds`, which the editor and every replay agree on. */
export function obstacleColour(name: string, kinds: readonly string[]): string {
  if (BUILT_IN.has(name)) return `map-${name}`;
  const added = kinds.filter((kind) => !BUILT_IN.has(kind));
  return required(ADDED_COLOURS[added.indexOf(name) % ADDED_COLOURS.length]);
}

export interface ObstacleLook {
  readonly kind: ObstacleKind;
  readonly fill: string;
  /** A scenario's own kind has its character written on it, in this colour. */
  readonly letterColour?: string;
}

/** How each kind on a map looks in the present theme. */
export function obstacleLooks({ terrain, kinds }: ReplayMap): ObstacleLook[] {
  return [...new Set(terrain)]
    .filter((kind) => kind !== undefined)
    .toSorted((a, b) => kinds.indexOf(a.name) - kinds.indexOf(b.name))
    .map((kind) => {
      const colour = token(obstacleColour(kind.name, kinds));
      if (BUILT_IN.has(kind.name)) return { kind, fill: colour };
      // What can be walked on is pale, so that whoever stands on it still stands out.
      return kind.blocksMovement
        ? { kind, fill: colour, letterColour: token('map-floor') }
        : { kind, fill: `${colour}59`, letterColour: colour };
    });
}

/** Every colour that one map is drawn in. */
export interface MapColours {
  readonly theme: Theme;
  readonly colours: Colours;
  readonly obstacles: readonly ObstacleLook[];
}

const cache = new WeakMap<ReplayMap, MapColours>();

/** Reading the theme is too slow for every frame, so it is read again only when it changes. */
export function mapColoursOf(map: ReplayMap): MapColours {
  const theme = useTheme.getState();
  let kept = cache.get(map);
  if (kept?.theme !== theme) {
    kept = { theme, colours: currentColours(), obstacles: obstacleLooks(map) };
    cache.set(map, kept);
  }
  return kept;
}
