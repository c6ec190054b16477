// What each function of a tree gives. Values are as in `controllers/evaluator.ts`.

import {
  ATTACK,
  AVOID,
  FACE,
  FIRST_ZOMBIE,
  GO_TO,
  LOOK_LEFT,
  LOOK_RIGHT,
  NODE_BYTES,
  Op,
  Rule,
  SHARE_MAP,
} from '../engine/codes';
import { WAIT } from './actions';
import { cellAt, distance, FAR, intAt } from './cells';
import { HURT_AT, LIVES } from './horde';
import { rule } from './level';
import { agentOn, alliesOf, cellOf, enemiesOf, firstOf, nearestEnemy } from './perception';
import {
  anyIn,
  boundaryOf,
  canReachAny,
  farthestBoundary,
  nearestFreeBoundary,
  nearestIn,
} from './places';
import { fractionOf } from './random';
import { Survivor, survivorAt } from './survivor';
import { NOBODY, Sighted } from './view';
import { world } from './world';

const TRUE = 1;
const FALSE = 0;
const MISSING = -1;
const NO_TARGET = -1;

/** A tree is its nodes in preorder, as `functions/encoding.ts` writes them. */
@unmanaged
export class Node {
  /** The `Op` is its low byte, and the rest is how many bytes the node and its descendants take. */
  header: i32 = 0;
  /** A constant's value, or the purpose of a function's rolls. */
  whole: i32 = 0;
  /** A number's value. */
  number: f64 = 0;

  get op(): Op {
    return this.header & 255;
  }

  get first(): Node {
    return changetype<Node>(changetype<usize>(this) + NODE_BYTES);
  }

  get second(): Node {
    return this.first.next;
  }

  /** Its next sibling. Of a last child, this is its parent's `next`. */
  get next(): Node {
    return changetype<Node>(changetype<usize>(this) + (this.header >> 8));
  }
}

/** Fills a survivor's empty plan from its tree. */
export function decide(me: Survivor): void {
  me.planned = me.done = 0;
  if (!plan(me, changetype<Node>(me.root))) me.addStep(WAIT, NO_TARGET);
}

/** Adds an action's steps to the plan, or adds nothing and fails. */
function plan(me: Survivor, node: Node): bool {
  for (;;) {
    switch (node.op) {
      case Op.IfElse: {
        const holds = valueOf(me, node.first);
        if (holds === MISSING) return false;
        node = holds === TRUE ? node.second : node.second.next;
        continue;
      }
      case Op.When:
        if (valueOf(me, node.first) !== TRUE) return false;
        node = node.second;
        continue;
      case Op.Select:
        for (let child = node.first; child !== node.next; child = child.next)
          if (plan(me, child)) return true;
        return false;
      case Op.Do:
        for (let child = node.first; child !== node.next; child = child.next)
          if (!plan(me, child)) me.addStep(WAIT, NO_TARGET);
        return true;
      case Op.Wait:
        return planStep(me, WAIT, NO_TARGET);
      case Op.LookLeft:
        return planStep(me, LOOK_LEFT, NO_TARGET);
      case Op.LookRight:
        return planStep(me, LOOK_RIGHT, NO_TARGET);
      case Op.GoTo:
        return planTargeted(me, GO_TO, node);
      case Op.Attack:
        return planTargeted(me, ATTACK, node);
      case Op.Avoid:
        return planTargeted(me, AVOID, node);
      case Op.Face:
        return planTargeted(me, FACE, node);
      case Op.ShareMap: {
        const agent = valueOf(me, node.first);
        const isAlly = agent !== MISSING && agent !== me.index && agent < FIRST_ZOMBIE;
        return isAlly && planStep(me, SHARE_MAP, agent);
      }
      default:
        return false;
    }
  }
}

function planStep(me: Survivor, action: i32, target: i32): bool {
  me.addStep(action, target);
  return true;
}

function planTargeted(me: Survivor, action: i32, node: Node): bool {
  const target = valueOf(me, node.first);
  return target !== MISSING && planStep(me, action, target);
}

/** A condition, an agent or a position. */
export function valueOf(me: Survivor, node: Node): i32 {
  const purpose = node.whole;
  switch (node.op) {
    case Op.Not: {
      const holds = valueOf(me, node.first);
      return holds === MISSING ? MISSING : 1 - holds;
    }
    case Op.And:
      return junction(me, node, FALSE);
    case Op.Or:
      return junction(me, node, TRUE);
    case Op.Greater:
    case Op.Equal:
      return compare(me, node);
    case Op.Chance: {
      const percent = numberOf(me, node.first);
      return isNaN(percent) ? MISSING : i32(100 * fractionOf(me.roll(purpose)) < percent);
    }
    case Op.EnemiesInSight:
      return i32(enemiesOf(me).count > 0);
    case Op.EnemiesInAttackRange:
      return i32(enemiesInRange(me) > 0);
    case Op.AlliesInSight:
      return i32(alliesOf(me).count > 0);
    case Op.IsHurt:
    case Op.IsBeingAttacked: {
      const cell = valueOf(me, node.first);
      if (cell === MISSING) return MISSING;
      const agent = agentOn(me, cell);
      if (agent === NOBODY) return FALSE;
      return i32(node.op === Op.IsHurt ? isHurt(agent) : me.isRecent(hurtAt(agent)));
    }
    case Op.AmIHurt:
      return i32(me.life < rule(Rule.fullLife));
    case Op.AmIBeingAttacked:
      return i32(me.isRecent(me.hurtAt));
    case Op.HaveIAmmo:
      return i32(me.ammo > 0);
    case Op.HasAmmo: {
      const agent = valueOf(me, node.first);
      return agent === MISSING ? MISSING : i32(ammoOf(agent) > 0);
    }
    case Op.ExitKnown:
      return i32(canReachAny(me, me.memory.exits));
    case Op.MediKitKnown:
      return i32(canReachAny(me, me.memory.medikits));
    case Op.AmmoBoxKnown:
      return i32(canReachAny(me, me.memory.ammoBoxes));

    case Op.Me:
      return me.index;
    case Op.NearestEnemy:
      return nearestEnemy(me);
    case Op.NearestEnemyInAttackRange:
      return enemiesInRange(me) === 0 ? MISSING : nearestEnemy(me);
    case Op.RandEnemy:
      return anyOf(me, enemiesOf(me), purpose);
    case Op.RandEnemyInAttackRange: {
      const count = enemiesInRange(me);
      if (count === 0) return MISSING;
      return me.enemies.within(rule(Rule.shotRange), me.cell, me.chooseAny(purpose, count));
    }
    case Op.NearestAlly:
      return firstOf(me, alliesOf(me), 1, purpose);
    case Op.FarthestAlly:
      return firstOf(me, alliesOf(me), -1, purpose);
    case Op.RandAlly:
      return anyOf(me, alliesOf(me), purpose);

    case Op.AgentLocation: {
      const agent = valueOf(me, node.first);
      return agent === MISSING ? MISSING : cellOf(agent);
    }
    case Op.AttackerLocation:
      return me.isRecent(me.hurtAt) ? me.attackerCell : MISSING;
    case Op.LastEnemyLocation:
      return me.lastEnemyCell;
    case Op.NearestExit:
      return nearestIn(me, me.memory.exits, purpose);
    case Op.NearestMediKit:
      return nearestIn(me, me.memory.medikits, purpose);
    case Op.NearestAmmoBox:
      return nearestIn(me, me.memory.ammoBoxes, purpose);
    case Op.RandomMediKit:
      return anyIn(me, me.memory.medikits, purpose);
    case Op.RandomAmmoBox:
      return anyIn(me, me.memory.ammoBoxes, purpose);
    case Op.NearestBoundary:
      return nearestIn(me, boundaryOf(me), purpose);
    case Op.FarthestBoundary:
      return farthestBoundary(me, purpose);
    case Op.RandBoundary:
      return anyIn(me, boundaryOf(me), purpose);
    case Op.NearestFreeBoundary:
      return nearestFreeBoundary(me, purpose);
    case Op.Cell:
      return cellFrom(me, node);
    default:
      return node.whole;
  }
}

export function numberOf(me: Survivor, node: Node): f64 {
  switch (node.op) {
    case Op.Add:
      return numberOf(me, node.first) + numberOf(me, node.second);
    case Op.Subtract:
      return numberOf(me, node.first) - numberOf(me, node.second);
    case Op.Turn:
      return world.turn;
    case Op.AttackRange:
      return rule(Rule.shotRange);
    case Op.Distance: {
      const from = valueOf(me, node.first);
      const to = from === MISSING ? MISSING : valueOf(me, node.second);
      return to === MISSING ? NaN : f64(distance(from, to));
    }
    case Op.Health:
    case Op.Ammo: {
      const agent = valueOf(me, node.first);
      if (agent === MISSING) return NaN;
      return node.op === Op.Health ? f64(lifeOf(agent)) : ammoOf(agent);
    }
    case Op.AlliesInRangeFrom: {
      const range = numberOf(me, node.first);
      const cell = valueOf(me, node.second);
      if (isNaN(range) || cell === MISSING) return NaN;
      return range < 0 ? 0 : f64(alliesOf(me).countWithin(i32(min(range, FAR)), cell));
    }
    default:
      return node.number;
  }
}

/** And or Or: one child with the `decisive` value settles it, even if others are missing. */
function junction(me: Survivor, node: Node, decisive: i32): i32 {
  let result = 1 - decisive;
  for (let child = node.first; child !== node.next; child = child.next) {
    const value = valueOf(me, child);
    if (value === decisive) return decisive;
    if (value === MISSING) result = MISSING;
  }
  return result;
}

function compare(me: Survivor, node: Node): i32 {
  const a = numberOf(me, node.first);
  if (isNaN(a)) return MISSING;
  const b = numberOf(me, node.second);
  if (isNaN(b)) return MISSING;
  return i32(node.op === Op.Greater ? a > b : a === b);
}

function cellFrom(me: Survivor, node: Node): i32 {
  const x = Math.round(numberOf(me, node.first));
  const y = Math.round(numberOf(me, node.second));
  const isOnMap = x >= 0 && x < rule(Rule.width) && y >= 0 && y < rule(Rule.height);
  return isOnMap ? cellAt(i32(x), i32(y)) : MISSING;
}

function enemiesInRange(me: Survivor): i32 {
  return enemiesOf(me).countWithin(rule(Rule.shotRange), me.cell);
}

function anyOf(me: Survivor, sighted: Sighted, purpose: i32): i32 {
  return sighted.count === 0 ? MISSING : sighted.agentAt(me.chooseAny(purpose, sighted.count));
}

function lifeOf(agent: i32): i32 {
  return agent < FIRST_ZOMBIE ? survivorAt(agent).life : intAt(LIVES, agent - FIRST_ZOMBIE);
}

function ammoOf(agent: i32): f64 {
  return agent < FIRST_ZOMBIE ? f64(survivorAt(agent).ammo) : Infinity;
}

function hurtAt(agent: i32): i32 {
  return agent < FIRST_ZOMBIE ? survivorAt(agent).hurtAt : intAt(HURT_AT, agent - FIRST_ZOMBIE);
}

function isHurt(agent: i32): bool {
  return lifeOf(agent) < rule(agent < FIRST_ZOMBIE ? Rule.fullLife : Rule.zombieLife);
}
