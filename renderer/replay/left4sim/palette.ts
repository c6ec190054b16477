import type { ReplayMap } from '#core/worlds/left4sim/replay/replay';

import { type Theme, useTheme } from '../../shell/theme';
import { currentInks, type Inks } from './glyphs';
import { type ObstacleLook, obstacleLooks } from './obstacles';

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
