import type { ReactNode } from 'react';

import type { Point } from '#core/grid/drawing';
import { counted } from '#core/wording';
import { figureOf, readinessOf } from '#core/worlds/arena/replay/footage';
import type {
  Frame,
  PlannedAction,
  PlayerFrame,
  Replay,
  SpotFrame,
} from '#core/worlds/arena/replay/frame';
import { replayOf } from '#core/worlds/arena/replay/replay';
import {
  MAP_SYMBOLS,
  PICKUP_LABELS,
  type PickupName,
  TURN_MS,
  WEAPONS,
} from '#core/worlds/arena/scenario/settings';

import { union } from '../../panes/world/brush';
import type { Layer, Marker, ReplayMaker, Viewing } from '../../panes/world/view';
import { seatColour } from './glyphs';
import { Legend } from './Legend';
import { drawGround, Painter, sizeOf, type Snapshot } from './painter';

const LAYERS: readonly Layer[] = [
  { id: 'sight', label: 'Field of view', shownAtFirst: true },
  { id: 'arena.known', label: 'Known cells', shownAtFirst: false },
  { id: 'noticed', label: 'Where others were last noticed', shownAtFirst: false },
  { id: 'route', label: 'Planned route', shownAtFirst: false },
  { id: 'arena.trail', label: 'Trail', shownAtFirst: true },
  { id: 'names', label: 'Names and life', shownAtFirst: true },
];

function snapshotOf(replay: Replay, { turn, players, spots }: Frame): Snapshot {
  const { settings, names, team, shots, events } = replay;
  return {
    map: settings.map,
    turn,
    appearances: names.map((name, seat) => ({
      name,
      colour: seatColour(seat),
      isHollow: seat >= team,
    })),
    figures: players.map((player) => (player.isAlive ? figureOf(player, settings) : null)),
    spots: spots.map((spot) => ({ ...spot, readiness: readinessOf(spot, settings) })),
    shots,
    falls: events.filter((event) => event.kind === 'frag'),
    cellAt: (seat, at) => replay.cellAt(seat, at),
  };
}

function drawKnowledge(
  { brush }: Painter,
  viewers: readonly PlayerFrame[],
  layers: Viewing['layers'],
): void {
  const visible = union(viewers.map((viewer) => viewer.visible));
  if (layers.has('arena.known')) {
    const known = union(viewers.map((viewer) => viewer.known));
    brush.shade(brush.colours('unknown'), (cell) => known[cell] === 0 && visible[cell] === 0);
  }
  if (layers.has('sight')) brush.shade(brush.colours('sight'), (cell) => visible[cell] === 1);
}

function drawIntent(
  painter: Painter,
  seat: number,
  me: PlayerFrame,
  layers: Viewing['layers'],
): void {
  const { brush } = painter;
  if (layers.has('route'))
    brush.line(brush.colours(seatColour(seat)), [me, ...me.route], 0.16, 0.3);
  if (!layers.has('noticed')) return;
  for (const [other, cell] of me.noticed.entries())
    if (cell) painter.circle(seatColour(other), cell, 0.85);
}

function drawFrame(
  context: CanvasRenderingContext2D,
  scale: number,
  replay: Replay,
  frame: Frame,
  { layers, agent }: Viewing,
): void {
  const painter = new Painter(context, scale, snapshotOf(replay, frame));
  const viewers = frame.players.filter((_, seat) =>
    agent === undefined ? seat < replay.team : seat === agent,
  );
  drawKnowledge(painter, viewers, layers);
  if (layers.has('arena.trail')) painter.trails();
  painter.pickups();
  for (const [seat, me] of frame.players.entries())
    if (me.isAlive && viewers.includes(me)) drawIntent(painter, seat, me, layers);
  painter.action();
  if (layers.has('names')) painter.captions();
}

interface StatusProps {
  readonly replay: Replay;
  readonly frame: Frame;
  readonly seat: number;
  readonly player: PlayerFrame;
}

/** A player's line of the scoreboard. */
function Status({ replay, frame, seat, player }: StatusProps): ReactNode {
  const { settings, events, names, team } = replay;
  const { isAlive, life, shield, frags, deaths } = player;
  const leads = frame.players.every((other) => other === player || other.frags < frags);
  const death = isAlive
    ? undefined
    : events.findLast(
        (event) => event.kind === 'frag' && event.victim === seat && event.turn <= frame.turn,
      );
  const held = WEAPONS.filter((weapon) => weapon in player.ammo);
  return (
    <>
      <span
        className="seat"
        data-hollow={seat >= team}
        style={{ color: `var(--map-${seatColour(seat)})` }}
      />
      <span className="vitals" title={`Life ${life}, shield ${shield}`}>
        <span className="life">
          <span style={{ width: `${(100 * life) / settings.player.life}%` }} />
        </span>
        <span className="life shield">
          <span style={{ width: `${(100 * shield) / settings.items.largeShield.most}%` }} />
        </span>
      </span>
      <span className="tally">{life}</span>
      <span
        className={death ? 'grow ellipsis faint' : 'grow ellipsis'}
        title={held.map((weapon) => weaponText(player, weapon)).join('\n')}
      >
        {death ? `Fragged by ${names[death.player]}` : weaponText(player)}
      </span>
      <span className="score-column" data-leads={leads} title={leads ? 'In the lead' : undefined}>
        <span className="faint">Frags</span> <span className="tally">{frags}</span>
      </span>
      <span className="score-column">
        <span className="faint">Deaths</span> <span className="tally">{deaths}</span>
      </span>
    </>
  );
}

export const arenaReplay: ReplayMaker = (episode, recording) => {
  const { scenario, teamNames } = episode;
  const opened = replayOf(episode, recording);
  const replay = { ...opened, names: opened.names.map((name, seat) => teamNames?.[seat] ?? name) };
  const { settings, names, team, lastTurn, fault, traces, turnsRunning, table } = replay;
  return {
    ...sizeOf(settings),
    lastTurn,
    fitness: fault ? undefined : scenario.fitness(table)[0],
    layers: LAYERS,
    markers: markersOf(replay),
    legend: (layers) => <Legend settings={settings} layers={layers} />,
    drawMap: (context, scale) => void drawGround(context, scale, settings),
    actsAt: (turn) => replay.actsAt(turn),
    fault,
    traces,
    turnsRunning,
    findingTurnsRunning: replay.findingTurnsRunning,
    isLong: replay.isLong,
    preparing: replay.preparing,
    frameAt(turn) {
      const frame = replay.frameAt(turn);
      const players = frame.players.map((player, seat) => ({
        x: player.x,
        y: player.y,
        name: names[seat] ?? '',
        status: <Status replay={replay} frame={frame} seat={seat} player={player} />,
        isOut: !player.isAlive && player.decision?.turn !== frame.turn,
        decision: player.decision,
        plan: player.plan.map(actionText),
        step: 0,
        overridden: new Set(
          player.plan.flatMap(({ isOverridden }, step) => (isOverridden ? step : [])),
        ),
      }));
      return {
        draw: (context, scale, viewing) => drawFrame(context, scale, replay, frame, viewing),
        describe: (cell, agent) => describeCell(replay, frame, cell, agent),
        agents: players.slice(0, team),
        opponents: players.slice(team),
      };
    },
  };
};

const GROUND: Readonly<Record<string, string>> = {
  [MAP_SYMBOLS.wall]: 'wall',
  [MAP_SYMBOLS.pit]: 'pit, which blocks only movement',
  [MAP_SYMBOLS.start]: 'start',
};

/** A match has hundreds of pickups, and only these turn it. */
const PRIZES: Partial<Record<PickupName, string>> = {
  largeHealth: 'map-medikit',
  largeShield: 'map-shield',
};

/** The frag after which the winner was never caught. A drawn match has none. */
function decisiveMarkers({ events, names }: Replay): Marker[] {
  const frags = names.map(() => 0);
  let lead: { player: number; turn: number } | undefined;
  for (const { kind, player, turn } of events) {
    if (kind !== 'frag') continue;
    const most = Math.max(...frags);
    const own = (frags[player] = (frags[player] ?? 0) + 1);
    if (own > most) lead ??= { player, turn };
    else if (own === most) lead = undefined;
  }
  if (!lead) return [];
  const label = `${names[lead.player]} takes the lead for good`;
  return [
    { turn: lead.turn, label, symbol: '★', colour: `map-${seatColour(lead.player)}`, major: true },
  ];
}

/** The team's frags, deaths and prizes, and what decided the match. */
function markersOf(replay: Replay): Marker[] {
  const { events, names, team } = replay;
  const markers = events.flatMap((event): Marker[] => {
    const { turn, player } = event;
    if (event.kind === 'pickup') {
      const colour = PRIZES[event.pickup];
      const label = `${names[player]} took the ${PICKUP_LABELS[event.pickup].toLowerCase()}`;
      return colour && player < team ? [{ turn, label, symbol: '+', colour, major: false }] : [];
    }
    if (player >= team && event.victim >= team) return [];
    const label = `${names[player]} fragged ${names[event.victim]} with the ${event.weapon}`;
    return [
      {
        turn,
        label,
        symbol: player < team ? '▴' : '▾',
        colour: `map-${seatColour(player)}`,
        major: false,
      },
    ];
  });
  return [...markers, ...decisiveMarkers(replay)];
}

function actionText({ name, target, weapon }: PlannedAction): string {
  if (weapon) return `${name} ${PICKUP_LABELS[weapon]}`;
  return target ? `${name} (${target.x}, ${target.y})` : name;
}

function weaponText({ weapon, ammo }: PlayerFrame, held = weapon): string {
  const rounds = ammo[held];
  return Number.isFinite(rounds) ? `${PICKUP_LABELS[held]} ${rounds}` : PICKUP_LABELS[held];
}

function spotText({ kind, dueIn }: SpotFrame): string {
  const wait = `${counted(dueIn, 'turn')} (${((dueIn * TURN_MS) / 1000).toFixed(1)} s)`;
  return dueIn > 0 ? `${PICKUP_LABELS[kind]}, due in ${wait}` : PICKUP_LABELS[kind];
}

function playerLines(name: string, player: PlayerFrame): string[] {
  const { isAlive, life, shield, frags, deaths, damageGiven, damageTaken } = player;
  return [
    isAlive ? `${name}: life ${life}, shield ${shield}, ${weaponText(player)}` : `${name}: dead`,
    `${counted(frags, 'frag')}, ${counted(deaths, 'death')}, damage ${damageGiven} given and ${damageTaken} taken`,
  ];
}

/** What is seen and known is that of one `agent`, or else of the whole team. */
function describeCell(
  { settings, names, team }: Replay,
  { players, spots }: Frame,
  { x, y }: Point,
  agent?: number,
): string[] {
  const isHere = (point: Point | undefined): boolean => point?.x === x && point.y === y;
  const cell = y * sizeOf(settings).width + x;
  const viewers = players.filter((_, seat) => (agent === undefined ? seat < team : seat === agent));
  const isKnown = viewers.some(({ known }) => known[cell]);
  return [
    `(${x}, ${y}) ${GROUND[settings.map[y]?.[x] ?? ''] ?? 'floor'}`,
    ...players.flatMap((player, seat) =>
      isHere(player) ? playerLines(names[seat] ?? '', player) : [],
    ),
    ...spots.filter(isHere).map(spotText),
    ...names
      .filter(
        (_, seat) => !isHere(players[seat]) && viewers.some(({ noticed }) => isHere(noticed[seat])),
      )
      .map((name) => `${name} was last noticed here`),
    viewers.some(({ visible }) => visible[cell]) ? 'In sight' : isKnown ? 'Known' : 'Unseen',
  ];
}
