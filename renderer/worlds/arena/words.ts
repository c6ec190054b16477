import type { Point } from '#core/tracing/decision';
import { counted } from '#core/wording';
import type {
  Frame,
  PlannedAction,
  PlayerFrame,
  Replay,
  SpotFrame,
} from '#core/worlds/arena/replay/replay';
import {
  MAP_SYMBOLS,
  PICKUP_LABELS,
  type PickupName,
  TURN_MS,
} from '#core/worlds/arena/scenario/settings';

import type { Marker } from '../../panes/world/replay-view';
import { seatColour } from './glyphs';
import { sizeOf } from './painter';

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
export function markersOf(replay: Replay): Marker[] {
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

export function actionText({ name, target, weapon }: PlannedAction): string {
  if (weapon) return `${name} ${PICKUP_LABELS[weapon]}`;
  return target ? `${name} (${target.x}, ${target.y})` : name;
}

export function weaponText({ weapon, ammo }: PlayerFrame, held = weapon): string {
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
export function describeCell(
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
