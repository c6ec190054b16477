import { controlFunctions } from '../../controllers/control';
import {
  FALSE,
  type Implementation,
  MISSING,
  targeted,
  TRUE,
  unary,
  untargeted,
} from '../../controllers/evaluator';
import {
  ATTACK,
  AVOID,
  FACE,
  FIRST_ZOMBIE,
  GO_TO,
  LOOK_LEFT,
  LOOK_RIGHT,
  Needs,
  Op,
  SHARE_MAP,
} from '../engine/codes';
import type { Survivor } from '../engine/survivor';

/** The functions that plan an action, which the kernel carries out. */
const ACTIONS = {
  GoTo: targeted<Survivor>(GO_TO, Needs.routes),
  Attack: targeted<Survivor>(ATTACK, Needs.routes),
  Avoid: targeted<Survivor>(AVOID),
  Face: targeted<Survivor>(FACE),
  LookLeft: untargeted<Survivor>(LOOK_LEFT),
  LookRight: untargeted<Survivor>(LOOK_RIGHT),
  ShareMap: unary<Survivor>(Needs.routes | Needs.sharing, (who) => (me) => {
    const agent = who(me);
    if (agent === MISSING || agent === me.index || agent >= FIRST_ZOMBIE) return FALSE;
    me.plan.add(SHARE_MAP, agent);
    return TRUE;
  }),
};

const CONTROLS = controlFunctions<Survivor>();

type Reading = Exclude<keyof typeof Op, 'constant' | keyof typeof ACTIONS | keyof typeof CONTROLS>;

const { nothing, map, sightings } = Needs;

/** The functions that read the world, which the kernel answers, each with what it must keep up for them. */
const READINGS: Readonly<Record<Reading, Needs>> = {
  Me: nothing,
  NearestEnemy: nothing,
  NearestEnemyInAttackRange: nothing,
  RandEnemy: nothing,
  RandEnemyInAttackRange: nothing,
  NearestAlly: nothing,
  FarthestAlly: nothing,
  RandAlly: nothing,

  AgentLocation: nothing,
  AttackerLocation: nothing,
  LastEnemyLocation: sightings,
  NearestExit: map,
  NearestMediKit: map,
  NearestAmmoBox: map,
  RandomMediKit: map,
  RandomAmmoBox: map,
  NearestBoundary: map,
  FarthestBoundary: map,
  RandBoundary: map,
  NearestFreeBoundary: map,
  Cell: nothing,

  AttackRange: nothing,
  Distance: nothing,
  Health: nothing,
  Ammo: nothing,
  AlliesInRangeFrom: nothing,

  EnemiesInSight: nothing,
  EnemiesInAttackRange: nothing,
  AlliesInSight: nothing,
  IsHurt: nothing,
  IsBeingAttacked: nothing,
  AmIHurt: nothing,
  AmIBeingAttacked: nothing,
  HaveIAmmo: nothing,
  HasAmmo: nothing,
  ExitKnown: map,
  MediKitKnown: map,
  AmmoBoxKnown: map,
};

function reading(op: Op, needs: Needs): Implementation<Survivor> {
  return {
    needs,
    compile({ children: [first, second], purpose }) {
      if (first && second) return (me) => me.evaluate(op, purpose, first(me), second(me));
      if (first) return (me) => me.evaluate(op, purpose, first(me), 0);
      return (me) => me.evaluate(op, purpose, 0, 0);
    },
  };
}

/** Each function that is no task, as a closure. A tree that is a task, has vars or is watched runs on these. */
export const IMPLEMENTATIONS: Readonly<Record<string, Implementation<Survivor>>> = {
  ...CONTROLS,
  ...ACTIONS,
  ...Object.fromEntries(
    Object.entries(READINGS).map(([name, needs]) => [name, reading(Op[name as Reading], needs)]),
  ),
};
