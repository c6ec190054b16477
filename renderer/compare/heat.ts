import type { Profile } from '#core/tracing/profile';

import { token } from '../shell/theme';

/** The greatest counts on any one cell. */
export interface Peaks {
  readonly visits: number;
  readonly deaths: number;
}

/** A cell walked on once can still be seen, and so can the terrain under the busiest. */
const OPACITY = { least: 0.04, most: 0.9 };
/** In cells. `single` is that of one death, unless the peak would then outgrow `most`. */
const RADIUS = { least: 0.3, single: 0.45, most: 1.1 };

export function peaksOf(profiles: readonly Profile[]): Peaks {
  const peak = (key: keyof Peaks): number =>
    profiles.flatMap((profile) => profile[key]).reduce((a, b) => Math.max(a, b), 1);
  return { visits: peak('visits'), deaths: peak('deaths') };
}

export function drawWalks(
  context: CanvasRenderingContext2D,
  scale: number,
  { width, visits }: Profile,
  peak: number,
): void {
  const edge = (cells: number): number => Math.round(cells * scale);
  context.fillStyle = token('map-survivor');
  for (const [cell, count] of visits.entries()) {
    if (count === 0) continue;
    const [x, y] = [cell % width, Math.floor(cell / width)];
    // On a linear scale, the entrance and any cell where a team idles would drown every path.
    const heat = (Math.log1p(count) / Math.log1p(peak)) ** 2;
    context.globalAlpha = OPACITY.least + (OPACITY.most - OPACITY.least) * heat;
    context.fillRect(edge(x), edge(y), edge(x + 1) - edge(x), edge(y + 1) - edge(y));
  }
  context.globalAlpha = 1;
}

/** A disc's area goes with the deaths on its cell. */
export function drawDeaths(
  context: CanvasRenderingContext2D,
  scale: number,
  { width, deaths }: Profile,
  peak: number,
): void {
  const unit = Math.min(RADIUS.most / Math.sqrt(peak), RADIUS.single);
  context.fillStyle = token('danger');
  context.strokeStyle = token('map-floor');
  context.lineWidth = devicePixelRatio / 2;
  for (const [cell, count] of deaths.entries()) {
    if (count === 0) continue;
    const radius = Math.max(RADIUS.least, unit * Math.sqrt(count)) * scale;
    const [x, y] = [cell % width, Math.floor(cell / width)];
    context.beginPath();
    context.arc((x + 0.5) * scale, (y + 0.5) * scale, radius, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }
}
