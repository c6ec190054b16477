import { useQueries } from '@tanstack/react-query';
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react';

import { sum } from '#core/analysis/moments';
import { required } from '#core/errors';
import type { Point } from '#core/grid/drawing';
import type { Profile } from '#core/tracing/profile';
import { counted } from '#core/wording';
import { isBuiltIn, outcomesOf, type Scenario, type World } from '#core/worlds/world';

import { service } from '../../connection/service';
import { Histogram } from '../../panes/charts/Histogram';
import { groupsOf, OutcomeBar, OutcomeMark } from '../../panes/results/ScoreView';
import type { ReplayView } from '../../panes/world/view';
import { amountText, percentText } from '../../ui/figures';
import { Split } from '../../ui/Split';
import { token, useTheme } from '../../ui/theme';
import { type Size, useSize } from '../../ui/useSize';
import { useReplays } from '../../worlds/registry';
import { Letter, Named } from './Letter';
import { episodeOf, type Scored } from './scoring';

export interface ViewProps {
  /** At least one, and all on the same episodes of `scenario`. */
  readonly scored: readonly Scored[];
  readonly scenario: Scenario;
}

export function Results({ scored, scenario }: ViewProps): ReactNode {
  const samples = useMemo(
    () =>
      scored.map(({ contender, place, stale, result }) => ({
        name: contender.file.name,
        place,
        stale,
        scores: result.scores,
      })),
    [scored],
  );
  const figures = (
    <div className="pane">
      <div className="scroll measures">
        <MeasureTable scored={scored} world={scenario.world} />
        {groupsOf(scenario.world).map((group) => (
          <details key={group}>
            <summary className="soft">{group}</summary>
            <MeasureTable scored={scored} world={scenario.world} group={group} />
          </details>
        ))}
      </div>
      <Histogram samples={samples} better={scenario.better} />
    </div>
  );
  // A user's world has no map to count on.
  if (!isBuiltIn(scenario)) return figures;
  return (
    <Split
      id="compare-results"
      panes={[
        { id: 'figures', least: 560, content: figures },
        { id: 'maps', size: '50%', least: 360, content: <HeatMaps scored={scored} /> },
      ]}
    />
  );
}

function MeasureTable({
  scored,
  world,
  group,
}: {
  readonly scored: readonly Scored[];
  readonly world: World;
  /** With none, it shows the measures that are in no group. */
  readonly group?: string;
}): ReactNode {
  const amounts = world.measures.filter(({ kind }) => kind === 'amount');
  const measures = [...outcomesOf(world), ...amounts].filter((measure) => measure.group === group);
  if (measures.length === 0) return null;
  return (
    <table
      className="measure-table figure"
      data-outcomes={outcomesOf(world).length > 0}
      aria-label={group ?? 'Outcomes'}
    >
      <thead>
        <tr>
          <td colSpan={2} />
          {measures.map(({ key, label, kind }) => (
            <th key={key} scope="col">
              {kind === 'outcome' && <OutcomeMark world={world} outcome={key} />}
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {scored.map(({ contender, place, stale, result: { summary } }) => (
          <tr key={contender.id} data-stale={stale}>
            <th scope="row">
              <Letter place={place} />
            </th>
            <td className="shares">
              {!group && <OutcomeBar world={world} measures={summary.measures} />}
            </td>
            {measures.map(({ key, kind }) => {
              const value = summary.measures[key] ?? 0;
              return (
                <td key={key}>{kind === 'outcome' ? percentText(value) : amountText(value)}</td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The greatest counts on any one cell. */
interface Peaks {
  readonly visits: number;
  readonly deaths: number;
}

/** A cell walked on once can still be seen, and so can the terrain under the busiest. */
const OPACITY = { least: 0.04, most: 0.9 };
/** In cells. `single` is that of one death, unless the peak would then outgrow `most`. */
const RADIUS = { least: 0.3, single: 0.45, most: 1.1 };

function peaksOf(profiles: readonly Profile[]): Peaks {
  const peak = (key: keyof Peaks): number =>
    profiles.flatMap((profile) => profile[key]).reduce((a, b) => Math.max(a, b), 1);
  return { visits: peak('visits'), deaths: peak('deaths') };
}

function drawWalks(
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
function drawDeaths(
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

/** Mapping plays the episodes a second time, and more of them would not change the picture. */
const MOST_MAPPED = 5000;
const GAP = 10;
const NO_MAP: Size = { width: 1, height: 1 };
const CAPTION = { width: 220, height: 26 };

/** The number of columns that makes the maps largest, and the size of a cell in it. */
function tiling(count: number, map: Size, room: Size): { columns: number; cell: number } {
  const options = Array.from({ length: count }, (_, index) => {
    const [columns, rows] = [index + 1, Math.ceil(count / (index + 1))];
    const width = (room.width + GAP) / columns - GAP;
    const height = (room.height + GAP) / rows - GAP - CAPTION.height;
    return { columns, cell: Math.max(0, Math.min(width / map.width, height / map.height)) };
  });
  return options.reduce((best, option) => (option.cell > best.cell ? option : best));
}

/** Where each team walks and dies, on scales that all the maps share. */
function HeatMaps({ scored }: { readonly scored: readonly Scored[] }): ReactNode {
  const { result } = required(scored[0]);
  const first = useMemo(() => episodeOf(result, 0), [result]);
  // Walks on different maps cannot be laid over each other, so a family's are all on one member.
  const member = useMemo(() => first.scenario.family?.member(first.seed), [first]);
  const answers = useQueries({
    queries: scored
      .map(({ result: { request } }) => ({
        ...request,
        scenario: member?.json ?? request.scenario,
        episodes: Math.min(request.episodes, MOST_MAPPED),
      }))
      .map((request) => ({
        queryKey: ['profile', request],
        queryFn: ({ signal }: { signal: AbortSignal }) =>
          service.evaluation.profile(request, { signal }),
        staleTime: Infinity,
      })),
  });
  const element = useRef<HTMLDivElement>(null);
  // Any replay will do for the terrain, which they all share.
  const { replays } = useReplays(useMemo(() => [first], [first]));
  const replay = replays?.[0]?.replay;
  const { columns, cell } = tiling(scored.length, replay ?? NO_MAP, useSize(element));
  const peaks = peaksOf(answers.flatMap(({ data }) => data ?? []));
  return (
    <section className="pane" aria-label="Maps">
      <header className="row maps-caption">
        <h2>Where each walks and dies</h2>
        <span className="grow faint ellipsis">
          {member
            ? 'on the map of episode 1'
            : result.request.episodes > MOST_MAPPED &&
              `in the first ${counted(MOST_MAPPED, 'episode')}`}
        </span>
        <span className="heat-key" />
        <span className="soft">Turns spent</span>
        <span className="death-key" />
        <span className="soft">Deaths</span>
      </header>
      <div
        ref={element}
        className="grow heat-maps"
        style={{
          gap: GAP,
          gridTemplateColumns: `repeat(${columns}, minmax(0, ${Math.max(CAPTION.width, (replay?.width ?? 0) * cell)}px))`,
        }}
      >
        {replay &&
          scored.map((standing, index) => (
            <HeatMap
              key={standing.contender.id}
              standing={standing}
              profile={answers[index]?.data}
              fault={answers[index]?.error?.message}
              peaks={peaks}
              replay={replay}
              cell={cell}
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
  readonly replay: ReplayView;
  /** In CSS pixels. */
  readonly cell: number;
}

function HeatMap({ standing, profile, fault, peaks, replay, cell }: HeatMapProps): ReactNode {
  const { stale, contender } = standing;
  const { visits, deaths } = peaks;
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useTheme();
  const [pointed, setPointed] = useState<Point>();
  const scale = cell * devicePixelRatio;

  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context || !(scale > 0)) return;
    context.reset();
    replay.drawMap(context, scale);
    if (!profile) return;
    drawWalks(context, scale, profile, visits);
    drawDeaths(context, scale, profile, deaths);
  }, [replay, profile, scale, visits, deaths, theme]);

  return (
    <figure className="column heat-map" data-stale={stale}>
      <figcaption className="row" style={{ height: CAPTION.height }}>
        <Named standing={standing} />
        <span className={`grow ellipsis figure ${fault ? 'danger' : 'faint'}`} title={fault}>
          {fault ?? (profile ? counted(sum(profile.deaths), 'death') : 'Mapping…')}
        </span>
      </figcaption>
      <canvas
        ref={canvas}
        role="img"
        aria-label={`Where ${contender.file.name} walks and dies`}
        width={Math.round(replay.width * scale)}
        height={Math.round(replay.height * scale)}
        style={{ width: replay.width * cell, height: replay.height * cell }}
        onPointerMove={({ nativeEvent: { offsetX, offsetY } }) =>
          setPointed({
            x: cellAt(offsetX / cell, replay.width),
            y: cellAt(offsetY / cell, replay.height),
          })
        }
        onPointerLeave={() => setPointed(undefined)}
      />
      {profile && pointed && (
        <p
          className="floating cell-facts figure"
          role="tooltip"
          style={pointed.y < replay.height / 2 ? { bottom: 0 } : { top: CAPTION.height }}
        >
          {factsOf(profile, pointed)}
        </p>
      )}
    </figure>
  );
}

function cellAt(position: number, cells: number): number {
  return Math.max(0, Math.min(cells - 1, Math.floor(position)));
}

function factsOf({ width, visits, deaths }: Profile, cell: Point): string {
  const index = cell.y * width + cell.x;
  return `(${cell.x}, ${cell.y})\n${counted(visits[index] ?? 0, 'turn')}, ${counted(deaths[index] ?? 0, 'death')}`;
}
