import { NOWHERE, pointOf } from '../../../grid/cells';
import type { Point } from '../../../grid/drawing';
import { Field } from '../engine/codes';
import type { Survivor } from '../engine/survivor';
import type { ItemFrame, ReplayMap, Strike, SurvivorFrame, ZombieFrame } from './frame';
import { mapOf, Snapshots } from './snapshot';

export interface SeenAlly extends Point {
  /** Its place in the team, from 0. */
  readonly index: number;
  readonly life: number;
  readonly ammo: number;
}

/** What one survivor knows as it is about to decide, and nothing more. */
export interface Sight {
  readonly turn: number;
  readonly me: Pick<SurvivorFrame, 'x' | 'y' | 'facing' | 'life' | 'ammo' | 'kills' | 'status'>;
  /** How many times in a row it has waited. */
  readonly waits: number;
  /** Unknown cells have no terrain, and no doors. */
  readonly map: ReplayMap;
  /** 1 for each cell in view, and each in view or in memory, at index `y * width + x`. */
  readonly visible: Uint8Array;
  readonly known: Uint8Array;
  /** Those in view, and those remembered elsewhere. */
  readonly items: readonly ItemFrame[];
  readonly zombies: readonly Omit<ZombieFrame, 'id'>[];
  readonly allies: readonly SeenAlly[];
  /** Where it last saw a zombie, while it sees none. */
  readonly lastEnemy: Point | undefined;
  /** Its own shots, and the bites on it, since it last decided. */
  readonly shots: readonly Strike[];
  readonly bites: readonly Strike[];
}

export function sightOf(me: Survivor, shots: readonly Strike[], bites: readonly Strike[]): Sight {
  const { episode, index } = me;
  const lastEnemyCell = me.read(Field.lastEnemyCell);
  const snapshots = new Snapshots(episode);
  const { x, y, facing, life, ammo, kills, visible, ...own } = snapshots.survivor(me, false);
  const map = mapOf(episode);
  const known = own.known.map((flag, cell) => flag | visible[cell]!);
  const sees = (at: Point): boolean => visible[at.y * map.width + at.x] === 1;
  const knows = (at: Point): boolean => known[at.y * map.width + at.x] === 1;
  const zombies = snapshots.zombies().filter(sees);
  return {
    turn: episode.turn,
    me: { x, y, facing, life, ammo, kills, status: me.isActive ? 'active' : me.outcome },
    waits: me.read(Field.waits),
    map: {
      ...map,
      terrain: map.terrain.map((kind, cell) => (known[cell] === 1 ? kind : undefined)),
      entrances: map.entrances.filter(knows),
      exits: map.exits.filter(knows),
    },
    visible,
    known,
    items: [...snapshots.items().filter(sees), ...own.remembered.filter((item) => !sees(item))],
    zombies: zombies.map(({ id: _id, ...zombie }) => zombie),
    allies: episode.team
      .filter((ally) => ally !== me && ally.isActive && sees(pointOf(ally.cell)))
      .map((ally) => ({
        ...pointOf(ally.cell),
        index: ally.index,
        life: ally.read(Field.life),
        ammo: ally.read(Field.ammo),
      })),
    lastEnemy: zombies.length > 0 || lastEnemyCell === NOWHERE ? undefined : pointOf(lastEnemyCell),
    shots: shots.filter(({ survivor }) => survivor === index),
    bites: bites.filter(({ survivor, hit }) => survivor === index && hit),
  };
}
