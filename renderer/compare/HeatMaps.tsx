import { useQueries } from '@tanstack/react-query';
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react';

import { sum } from '#core/analysis/moments';
import type { Point } from '#core/tracing/decision';
import type { Profile } from '#core/tracing/profile';
import { counted } from '#core/wording';

import { service } from '../connection/service';
import { useTheme } from '../shell/theme';
import { useSize } from '../ui/useSize';
import { drawDeaths, drawWalks, type Peaks, peaksOf } from './heat';
import { Named } from './Letter';
import { filmOf } from './scoring';
import type { Scored } from './standings';

/** Where each team walks and dies, on scales that all the maps share. */
export function HeatMaps({ scored }: { readonly scored: readonly Scored[] }): ReactNode {
  const answers = useQueries({
    queries: scored.map(({ result: { request } }) => ({
      queryKey: ['profile', request],
      queryFn: ({ signal }: { signal: AbortSignal }) =>
        service.evaluation.profile(request, { signal }),
      staleTime: Infinity,
    })),
  });
  const peaks = peaksOf(answers.flatMap(({ data }) => data ?? []));
  return (
    <section className="pane" aria-label="Maps">
      <header className="row maps-caption">
        <h2 className="grow">Where each walks and dies</h2>
        <span className="heat-key" />
        <span className="soft">Turns spent</span>
        <span className="death-key" />
        <span className="soft">Deaths</span>
      </header>
      <div className="grow heat-maps" data-count={scored.length}>
        {scored.map((standing, index) => (
          <HeatMap
            key={standing.contender.id}
            standing={standing}
            profile={answers[index]?.data}
            fault={answers[index]?.error?.message}
            peaks={peaks}
          />
        ))}
      </div>
    </section>
  );
}

interface HeatMapProps {
  readonly standing: Scored;
  readonly profile: Profile | undefined;
  readonly fault: string | undefined;
  readonly peaks: Peaks;
}

function HeatMap({ standing, profile, fault, peaks: { visits, deaths } }: HeatMapProps): ReactNode {
  const { result, stale, contender } = standing;
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const room = useSize(frame);
  const theme = useTheme();
  const [pointed, setPointed] = useState<Point>();
  const film = useMemo(() => filmOf(result, 0), [result]);
  const cell = Math.min(room.width / film.width, room.height / film.height);
  const scale = cell * devicePixelRatio;

  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context || !(scale > 0)) return;
    context.reset();
    film.drawMap(context, scale);
    if (!profile) return;
    drawWalks(context, scale, profile, visits);
    drawDeaths(context, scale, profile, deaths);
  }, [film, profile, scale, visits, deaths, theme]);

  return (
    <figure className="column heat-map" data-stale={stale}>
      <figcaption className="row">
        <Named standing={standing} />
        <span className={`grow right ellipsis figure ${fault ? 'danger' : 'faint'}`} title={fault}>
          {fault ?? (profile ? factsOf(profile, pointed) : 'Mapping…')}
        </span>
      </figcaption>
      <div ref={frame} className="grow">
        <canvas
          ref={canvas}
          role="img"
          aria-label={`Where ${contender.draft.name} walks and dies`}
          width={Math.round(film.width * scale)}
          height={Math.round(film.height * scale)}
          style={{ width: film.width * cell, height: film.height * cell }}
          onPointerMove={({ nativeEvent: { offsetX, offsetY } }) =>
            setPointed({
              x: cellAt(offsetX / cell, film.width),
              y: cellAt(offsetY / cell, film.height),
            })
          }
          onPointerLeave={() => setPointed(undefined)}
        />
      </div>
    </figure>
  );
}

function cellAt(position: number, cells: number): number {
  return Math.max(0, Math.min(cells - 1, Math.floor(position)));
}

function factsOf({ width, visits, deaths }: Profile, cell: Point | undefined): string {
  if (!cell) return counted(sum(deaths), 'death');
  const index = cell.y * width + cell.x;
  return `(${cell.x}, ${cell.y}) ${counted(visits[index] ?? 0, 'turn')}, ${counted(deaths[index] ?? 0, 'death')}`;
}
