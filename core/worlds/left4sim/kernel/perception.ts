// The agents that a survivor sees on the present turn.

import { FIRST_ZOMBIE, Rule } from '../engine/codes';
import { distance, FAR } from './cells';
import { GROUP, zombieCell, zombiesWithin } from './horde';
import { rule } from './level';
import { Survivor, survivorAt } from './survivor';
import { NOBODY, Sighted } from './view';
import { world } from './world';

/** `purposeOf('NearestEnemy')`. Whatever else asks for the nearest enemy breaks ties as that function does. */
const NEAREST_ENEMY = 1212423428;

/** Looks, unless it already has on this turn. */
export function perceive(me: Survivor): void {
  if (me.lookedAt !== world.turn) look(me);
}

export function look(me: Survivor): void {
  const view = me.view;
  const enemies = me.enemies;
  const allies = me.allies;
  me.lookedAt = world.turn;
  view.aim(me.cell, me.facing);
  enemies.count = allies.count = 0;
  for (let first = 0; first < world.zombies; first += GROUP) {
    let near = zombiesWithin(first, me.cell, rule(Rule.sightRange));
    for (; near !== 0; near &= near - 1) {
      const zombie = first + i32(ctz(near));
      if (view.obstruct(zombieCell(zombie))) enemies.add(FIRST_ZOMBIE + zombie, zombieCell(zombie));
    }
  }
  if (world.teamSize > 1) {
    for (let index = 0; index < world.teamSize; index++) {
      const ally = survivorAt(index);
      if (ally === me || !ally.isActive || !view.isInRange(ally.cell)) continue;
      if (view.obstruct(ally.cell)) allies.add(index, ally.cell);
    }
    allies.keepVisible(view);
  }
  enemies.keepVisible(view);
}

export function enemiesOf(me: Survivor): Sighted {
  perceive(me);
  return me.enemies;
}

export function alliesOf(me: Survivor): Sighted {
  perceive(me);
  return me.allies;
}

export function cellOf(agent: i32): i32 {
  return agent < FIRST_ZOMBIE ? survivorAt(agent).cell : zombieCell(agent - FIRST_ZOMBIE);
}

/** The nearest of some agents if `order` is 1, and the farthest if it is -1. */
export function firstOf(me: Survivor, sighted: Sighted, order: i32, purpose: i32): i32 {
  if (sighted.count < 2) return sighted.count === 0 ? NOBODY : sighted.agentAt(0);
  let best = FAR;
  let tied = 0;
  for (let index = 0; index < sighted.count; index++) {
    const rank = order * distance(sighted.cellAt(index), me.cell);
    tied = select(0, tied, rank < best) + i32(rank <= best);
    best = min(best, rank);
  }
  let skipped = me.breakTie(purpose, tied);
  let index = 0;
  while (order * distance(sighted.cellAt(index), me.cell) !== best || skipped-- > 0) index++;
  return sighted.agentAt(index);
}

export function nearestEnemy(me: Survivor): i32 {
  return firstOf(me, enemiesOf(me), 1, NEAREST_ENEMY);
}

/** The visible agent on a cell, the survivor itself included. */
export function agentOn(me: Survivor, cell: i32): i32 {
  if (cell === me.cell) return me.index;
  const enemy = enemiesOf(me).on(cell);
  return enemy === NOBODY ? me.allies.on(cell) : enemy;
}
