import { fold } from '#core/random';
import { fractionOf, turnRoll } from '#core/worlds/controllers/random-streams';
import { Purpose } from '#core/worlds/left4sim/engine/codes';
import type { Weapon } from '#core/worlds/left4sim/scenario/settings';

import {
  degreesOff,
  facingTo,
  isWalkable,
  leavingCost,
  manhattan,
  neighbours,
  routeLengths,
} from './geometry';
import { type Agent, agentOn, type Cell, type State, type Step, type Survivor } from './state';

export function roll(state: State, agent: Agent, purpose: number): number {
  return fold(turnRoll(agent.key, state.turn), purpose);
}

export function emit(state: State, cell: Cell, strength: number): void {
  state.emissions.push({ turn: state.turn, cell, strength });
}

export function hurt(state: State, agent: Agent, damage: number): void {
  agent.life -= damage;
  if (agent.life > 0) return;
  if (agent.kind === 'survivor') agent.outcome = 'died';
  else state.zombies = state.zombies.filter((zombie) => zombie !== agent);
}

/** Returns whether the attack hit. */
export function strike(state: State, by: Agent, at: Agent, weapon: Weapon, nth: number): boolean {
  if (fractionOf(roll(state, by, Purpose.hit + nth)) >= weapon.aim * weapon.precision) return false;
  for (const survivor of state.team) survivor.attacked.add(at);
  hurt(state, at, weapon.damage);
  return true;
}

/** Returns whether the agent moved. */
export function tryMove(state: State, agent: Agent, to: Cell | undefined): boolean {
  if (!to || !isWalkable(to) || agentOn(state, to)) return false;
  const stallChance = agent.cell.obstacle?.stallChance ?? 0;
  if (fractionOf(roll(state, agent, Purpose.stall)) < stallChance) return false;
  agent.cell = to;
  return true;
}

function walk(state: State, me: Survivor, to: Cell | undefined): void {
  const { items, stimuli, survivor } = state.settings;
  if (!to || !tryMove(state, me, to)) return;
  emit(state, to, stimuli.move);
  if (to.item === 'medikit') me.life = Math.min(survivor.fullLife, me.life + items.medikitLife);
  if (to.item === 'ammoBox') me.ammo += items.ammoBoxRounds;
  to.item = undefined;
  if (to.symbol === 'X') me.outcome = 'escaped';
}

function face(me: Survivor, target: Cell): void {
  if (target !== me.cell) me.facing = facingTo(me.cell, target);
}

function goTo(state: State, me: Survivor, target: Cell): void {
  const from = me.cell;
  if (target === from) return;
  const isKnown = (cell: Cell): boolean => me.memory.has(cell);
  const shortest = routeLengths(state, from, isKnown).get(target);
  const steps = neighbours(state, from).filter((next) => {
    if (agentOn(state, next) || (isKnown(next) && !isWalkable(next))) return false;
    const rest = routeLengths(state, next, isKnown).get(target);
    return rest !== undefined && leavingCost(from, isKnown(from)) + rest === shortest;
  });
  const isAhead = (next: Cell): boolean =>
    degreesOff(me.facing, from, next) <= state.settings.survivor.stepAngle;
  const prefersX = Math.abs(target.x - from.x) >= Math.abs(target.y - from.y);
  const merit = (next: Cell): number =>
    4 * Number(isAhead(next)) +
    2 * Number((next.y === from.y) === prefersX) +
    Number(manhattan(next, target) < manhattan(from, target));
  const [best] = steps.toSorted((a, b) => merit(b) - merit(a));
  if (!best) return face(me, target);
  const wasAhead = isAhead(best);
  face(me, best);
  if (wasAhead) walk(state, me, best);
}

function avoid(state: State, me: Survivor, threat: Cell): void {
  const { x, y } = me.cell;
  const [dx, dy] = [x - threat.x, y - threat.y];
  if (threat === me.cell) return;
  const isTie = Math.abs(dx) === Math.abs(dy);
  const alongX = isTie ? fractionOf(roll(state, me, Purpose.coin)) < 0.5 : dx * dx > dy * dy;
  walk(state, me, alongX ? state.rows[y]?.[x + Math.sign(dx)] : state.rows[y + Math.sign(dy)]?.[x]);
}

function attack(state: State, me: Survivor, target: Cell, visible: ReadonlySet<Cell>): void {
  const { survivor, stimuli } = state.settings;
  if (me.ammo === 0) return;
  if (manhattan(me.cell, target) > survivor.weapon.range) return goTo(state, me, target);
  if (!visible.has(target)) return face(me, target);
  for (let nth = 0; nth < survivor.weapon.attacksPerTurn && me.ammo > 0; nth++) {
    emit(state, me.cell, stimuli.shot);
    emit(state, target, stimuli.target);
    const victim = agentOn(state, target);
    if (victim?.kind !== 'zombie') continue;
    me.ammo--;
    if (strike(state, me, victim, survivor.weapon, nth) && victim.life <= 0) me.kills++;
  }
}

function shareMap(state: State, me: Survivor, ally: Survivor): void {
  if (ally.outcome) return;
  const { shareRange } = state.settings.survivor;
  if (manhattan(me.cell, ally.cell) > shareRange) return goTo(state, me, ally.cell);
  for (const [cell, item] of me.memory) if (!ally.memory.has(cell)) ally.memory.set(cell, item);
}

export function carryOut(state: State, me: Survivor, step: Step, visible: ReadonlySet<Cell>): void {
  const { lookAngle, suicideWaits } = state.settings.survivor;
  const { name, cell, ally } = step;
  me.waits = name === 'Wait' ? me.waits + 1 : 0;
  if (me.waits === suicideWaits) me.outcome = 'suicide';
  if (name === 'LookRight') me.facing = (me.facing + lookAngle / 45) % 8;
  if (name === 'LookLeft') me.facing = (me.facing + 8 - lookAngle / 45) % 8;
  if (ally) shareMap(state, me, ally);
  if (!cell) return;
  if (name === 'GoTo') goTo(state, me, cell);
  if (name === 'Face') face(me, cell);
  if (name === 'Avoid') avoid(state, me, cell);
  if (name === 'Attack') attack(state, me, cell, visible);
}
