import type { Point } from '#core/grid/drawing';
import { capitalised } from '#core/wording';
import type { EventKind } from '#core/worlds/left4sim/engine/episode';
import type { Frame, PlannedAction, Replay } from '#core/worlds/left4sim/replay/frame';
import type { ObstacleKind } from '#core/worlds/left4sim/scenario/settings';

import type { Marker } from '../../panes/world/view';
import { percentText } from '../../ui/figures';

const COMPASS = [
  'east',
  'south-east',
  'south',
  'south-west',
  'west',
  'north-west',
  'north',
  'north-east',
];
const ITEM_NAMES = { medikit: 'medikit', ammoBox: 'ammo box' } as const;

const MARKERS: Readonly<Record<EventKind, Omit<Marker, 'turn'>>> = {
  kill: { label: 'Kill', symbol: '│', colour: 'map-ammo', major: false },
  bite: { label: 'Bite', symbol: '▾', colour: 'map-zombie', major: false },
  pickup: { label: 'Pickup', symbol: '+', colour: 'map-medikit', major: false },
  exitSeen: { label: 'Exit discovered', symbol: '◻', colour: 'map-exit', major: true },
  escaped: { label: 'Escape', symbol: '◼', colour: 'map-exit', major: true },
  died: { label: 'Death', symbol: '✕', colour: 'map-zombie', major: true },
  suicide: { label: 'Suicide', symbol: '✕', colour: 'text-soft', major: true },
};

export function survivorName(index: number, team: number): string {
  return team > 1 ? `Survivor ${index + 1}` : 'Survivor';
}

export function markersOf({ events, table }: Replay): Marker[] {
  return events.map(({ turn, kind, survivor }) => {
    const { label, symbol, colour, major } = MARKERS[kind];
    return {
      turn,
      symbol,
      colour,
      major,
      label: table.agents > 1 ? `${label} (survivor ${survivor + 1})` : label,
    };
  });
}

export function actionText({ name, target }: PlannedAction): string {
  return target ? `${name} (${target.x}, ${target.y})` : name;
}

/** Such as "Blocks sight, stalls 50% of moves". */
export function effectsOf(kind: ObstacleKind): string {
  const { blocksMovement, blocksSight, stallChance, survivorDamage, zombieDamage } = kind;
  const effects = [
    blocksMovement && 'blocks movement',
    blocksSight && 'blocks sight',
    stallChance > 0 && `stalls ${percentText(stallChance)} of moves`,
    survivorDamage > 0 && `costs a survivor ${survivorDamage} life a turn`,
    zombieDamage > 0 && `costs a zombie ${zombieDamage} life a turn`,
  ].filter(Boolean);
  return capitalised(effects.join(', ') || 'has no effect');
}

/** What is seen, known and remembered is that of one `agent`, or else of the whole team. */
export function describeCell(
  { map, fullLife }: Replay,
  frame: Frame,
  { x, y }: Point,
  agent?: number,
): string[] {
  const isHere = (point: Point): boolean => point.x === x && point.y === y;
  const cell = y * map.width + x;
  const { survivors } = frame;
  const viewers = survivors.filter((_, index) => agent === undefined || index === agent);
  const obstacle = map.terrain[cell];
  const ground = [
    obstacle?.name,
    map.exits.some(isHere) && 'exit',
    map.entrances.some(isHere) && 'entrance',
  ].find(Boolean);
  const item = frame.items.find(isHere);
  const remembered = viewers.flatMap((survivor) => survivor.remembered).find(isHere);
  const isKnown = viewers.some(({ known }) => known[cell]);
  const seen = viewers.some(({ visible }) => visible[cell])
    ? 'In sight'
    : isKnown
      ? 'Known'
      : 'Unseen';
  const field = frame.stimulus[cell] ?? 0;
  return [
    `(${x}, ${y}) ${ground || 'floor'}`,
    obstacle && effectsOf(obstacle),
    ...survivors.flatMap(({ life, ammo, kills, facing, status, ...at }, index) =>
      isHere(at)
        ? `${survivorName(index, survivors.length)}: ${status === 'active' ? `facing ${COMPASS[facing]}` : status}, ` +
          `life ${life} of ${fullLife.survivor}, ammo ${ammo}, kills ${kills}`
        : [],
    ),
    ...frame.zombies.filter(isHere).map(({ life }) => `Zombie: life ${life} of ${fullLife.zombie}`),
    item && capitalised(ITEM_NAMES[item.kind]),
    remembered &&
      remembered.kind !== item?.kind &&
      `A remembered ${ITEM_NAMES[remembered.kind]}, now gone`,
    viewers.some(({ boundary }) => boundary.some(isHere)) ? `${seen}, on the boundary` : seen,
    field > 0 && `Stimulus ${field.toFixed(2)}`,
  ].filter((line) => typeof line === 'string');
}
