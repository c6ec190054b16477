import { cellAt, distance, NOWHERE } from '../../../grid/cells';
import { BLOCKED } from '../../../grid/grid-map';
import { fold } from '../../../random';
import { below, keyOf } from '../../controllers/random-streams';
import type { Spawns } from '../scenario/settings';
import type { Episode } from './episode';
import { FLOOR } from './level';
import { AMMO_BOX, MEDIKIT, NO_ITEM } from './memory';
import { STREAM } from './random-streams';

/** Blind guesses at a free cell, before the free cells are counted. Both ways are uniform. */
export const GUESSES = 32;

const ZOMBIE = NO_ITEM;

export function spawn(episode: Episode, spawns: Spawns): void {
  spawnAll(episode, ZOMBIE, spawns.zombies);
  spawnAll(episode, MEDIKIT, spawns.medikits);
  spawnAll(episode, AMMO_BOX, spawns.ammoBoxes);
}

function spawnAll(episode: Episode, kind: number, count: number): void {
  const { seed, turn, horde, level } = episode;
  const key = fold(keyOf(seed, STREAM.spawning, kind), turn);
  for (let index = 0; index < count; index++) {
    const cell = chooseCell(episode, kind, fold(key, index));
    if (cell === NOWHERE) return;
    if (kind === ZOMBIE) horde.add(cell, level.settings.zombie.fullLife, seed);
    else episode.putItem(cell, kind);
  }
}

function chooseCell(episode: Episode, kind: number, key: number): number {
  const { width, height } = episode.level.map;
  for (let guess = 0; guess < GUESSES; guess++) {
    const index = below(fold(key, guess), width * height) | 0;
    const cell = cellAt(index % width, (index / width) | 0);
    if (isFree(episode, kind, cell)) return cell;
  }
  const { candidates } = episode;
  let count = 0;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (isFree(episode, kind, cellAt(x, y))) candidates[count++] = cellAt(x, y);
    }
  }
  return count === 0 ? NOWHERE : candidates[below(fold(key, GUESSES), count)]!;
}

function isFree(episode: Episode, kind: number, cell: number): boolean {
  const { level, doors, occupied, items, team } = episode;
  const hasRoom =
    kind === ZOMBIE
      ? level.map.ground[cell] !== BLOCKED && occupied[cell] === 0
      : doors.features[cell] === FLOOR && items[cell] === NO_ITEM;
  if (!hasRoom) return false;
  const { clearance } = level.settings.spawning;
  for (const survivor of team) {
    if (survivor.isActive && distance(survivor.cell, cell) < clearance) return false;
  }
  return true;
}
