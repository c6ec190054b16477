import { distance } from '../../../grid/cells';
import {
  binary,
  choice,
  FALSE,
  type Implementation,
  type Implementations,
  leaf,
  MISSING,
  truthOf,
  unary,
} from '../../controllers/evaluator';
import { FIRST_ZOMBIE, NOBODY, type Sighted } from '../engine/perception';
import { NEEDS, type Survivor } from '../engine/survivor';

const { nothing, agents } = NEEDS;

function weaponRange(me: Survivor): number {
  return me.episode.level.settings.survivor.weapon.range;
}

function enemiesInRange(me: Survivor): number {
  return me.perception.enemies.countWithin(weaponRange(me), me.cell);
}

function anyOf(me: Survivor, sighted: Sighted, purpose: number): number {
  return sighted.count === 0 ? MISSING : sighted.agents[me.chooseAny(purpose, sighted.count)]!;
}

function lifeOf({ episode }: Survivor, agent: number): number {
  const { team, horde } = episode;
  return agent < FIRST_ZOMBIE ? team[agent]!.life : horde.lives[agent - FIRST_ZOMBIE]!;
}

function ammoOf({ episode }: Survivor, agent: number): number {
  return agent < FIRST_ZOMBIE ? episode.team[agent]!.ammo : Infinity;
}

function isHurt(me: Survivor, agent: number): boolean {
  const { survivor, zombie } = me.episode.level.settings;
  return lifeOf(me, agent) < (agent < FIRST_ZOMBIE ? survivor.fullLife : zombie.fullLife);
}

function isBeingAttacked(me: Survivor, agent: number): boolean {
  const { team, horde } = me.episode;
  return me.isRecent(
    agent < FIRST_ZOMBIE ? team[agent]!.hurtAt : horde.hurtAt[agent - FIRST_ZOMBIE]!,
  );
}

/** A question about whoever is visible on a cell, which is false if nobody is. */
function ofOccupant(holds: (me: Survivor, agent: number) => boolean): Implementation<Survivor> {
  return unary(agents, (position) => (me) => {
    const cell = position(me);
    if (cell === MISSING) return MISSING;
    const agent = me.perception.agentOn(cell);
    return agent === NOBODY ? FALSE : truthOf(holds(me, agent));
  });
}

/** The functions that choose agents or ask about them. */
export const AGENT_FUNCTIONS: Implementations<Survivor> = {
  Me: leaf(nothing, (me) => me.index),
  NearestEnemy: leaf(agents, (me) => me.perception.nearestEnemy()),
  NearestEnemyInAttackRange: leaf(agents, (me) =>
    enemiesInRange(me) === 0 ? MISSING : me.perception.nearestEnemy(),
  ),
  RandEnemy: choice(agents, (purpose) => (me) => anyOf(me, me.perception.enemies, purpose)),
  RandEnemyInAttackRange: choice(agents, (purpose) => (me) => {
    const count = enemiesInRange(me);
    if (count === 0) return MISSING;
    return me.perception.enemies.within(weaponRange(me), me.cell, me.chooseAny(purpose, count));
  }),
  NearestAlly: choice(agents, (purpose) => {
    return ({ perception }) => perception.first(perception.allies, 1, purpose);
  }),
  FarthestAlly: choice(agents, (purpose) => {
    return ({ perception }) => perception.first(perception.allies, -1, purpose);
  }),
  RandAlly: choice(agents, (purpose) => (me) => anyOf(me, me.perception.allies, purpose)),

  AgentLocation: unary(nothing, (who) => (me) => {
    const agent = who(me);
    return agent === MISSING ? MISSING : me.episode.cellOf(agent);
  }),
  AttackerLocation: leaf(nothing, (me) => (me.isRecent(me.hurtAt) ? me.attackerCell : MISSING)),
  LastEnemyLocation: leaf(NEEDS.sightings, (me) => me.lastEnemyCell),

  AttackRange: leaf(nothing, weaponRange),
  Distance: binary(nothing, (from, to) => (me) => {
    const a = from(me);
    const b = to(me);
    return a === MISSING || b === MISSING ? NaN : distance(a, b);
  }),
  Health: unary(nothing, (who) => (me) => {
    const agent = who(me);
    return agent === MISSING ? NaN : lifeOf(me, agent);
  }),
  Ammo: unary(nothing, (who) => (me) => {
    const agent = who(me);
    return agent === MISSING ? NaN : ammoOf(me, agent);
  }),
  AlliesInRangeFrom: binary(agents, (amount, position) => (me) => {
    const range = amount(me);
    const cell = position(me);
    if (Number.isNaN(range) || cell === MISSING) return NaN;
    return me.perception.allies.countWithin(range, cell);
  }),

  EnemiesInSight: leaf(agents, (me) => truthOf(me.perception.enemies.count > 0)),
  EnemiesInAttackRange: leaf(agents, (me) => truthOf(enemiesInRange(me) > 0)),
  AlliesInSight: leaf(agents, (me) => truthOf(me.perception.allies.count > 0)),
  IsHurt: ofOccupant(isHurt),
  IsBeingAttacked: ofOccupant(isBeingAttacked),
  AmIHurt: leaf(nothing, (me) => truthOf(isHurt(me, me.index))),
  AmIBeingAttacked: leaf(nothing, (me) => truthOf(me.isRecent(me.hurtAt))),
  HaveIAmmo: leaf(nothing, (me) => truthOf(me.ammo > 0)),
  HasAmmo: unary(nothing, (who) => (me) => {
    const agent = who(me);
    return agent === MISSING ? MISSING : truthOf(ammoOf(me, agent) > 0);
  }),
};
