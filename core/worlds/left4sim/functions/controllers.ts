import { InputError } from '../../../errors';
import type { Program } from '../../../language/program/program';
import { LIMITS } from '../../../limits';
import type { Probe as AnyProbe } from '../../controllers/compiler';
import { controlFunctions } from '../../controllers/control';
import {
  FALSE,
  type Implementations,
  MISSING,
  targeted,
  TRUE,
  unary,
  untargeted,
} from '../../controllers/evaluator';
import { movementTasks } from '../../controllers/movement';
import { type Describer, valueOnCell } from '../../controllers/tracing';
import { controllerMaker } from '../../controllers/tree';
import type { Identities } from '../../controllers/vars';
import { FIRST_ZOMBIE } from '../engine/perception';
import {
  ATTACK,
  AVOID,
  type Controller,
  FACE,
  GO_TO,
  LOOK_LEFT,
  LOOK_RIGHT,
  NEEDS,
  SHARE_MAP,
  type Survivor,
} from '../engine/survivor';
import { LEFT4SIM_VOCABULARY } from '../vocabulary';
import { AGENT_FUNCTIONS } from './agents';
import { MAP_FUNCTIONS } from './map';

/** The functions that plan an action. actions.ts carries them out. */
const ACTION_FUNCTIONS: Implementations<Survivor> = {
  GoTo: targeted(GO_TO, NEEDS.routes),
  Attack: targeted(ATTACK, NEEDS.routes),
  Avoid: targeted(AVOID, NEEDS.nothing),
  Face: targeted(FACE, NEEDS.nothing),
  LookLeft: untargeted(LOOK_LEFT),
  LookRight: untargeted(LOOK_RIGHT),
  ShareMap: unary(NEEDS.routes | NEEDS.sharing, (who) => (me) => {
    const agent = who(me);
    if (agent === MISSING || agent === me.index || agent >= FIRST_ZOMBIE) return FALSE;
    me.plan.add(SHARE_MAP, agent);
    return TRUE;
  }),
};

export type Probe = AnyProbe<Survivor>;

const TASKS = movementTasks<Survivor>({
  goTo: GO_TO,
  avoid: AVOID,
  lookRight: LOOK_RIGHT,
  routes: NEEDS.routes,
  lookAngle: (me) => me.episode.level.settings.survivor.lookAngle,
});

/** A zombie's place in the horde shifts as others die. A `var` tells nothing of an agent out of sight. */
const AGENT_IDENTITIES: Identities<Survivor> = {
  needs: NEEDS.agents,
  idOf: ({ episode }, agent) =>
    agent < FIRST_ZOMBIE ? agent : FIRST_ZOMBIE + episode.horde.ids[agent - FIRST_ZOMBIE]!,
  find(me, id) {
    const { enemies, allies } = me.perception;
    if (id === me.index) return me.index;
    const { agents, count } = Number(id) < FIRST_ZOMBIE ? allies : enemies;
    return agents.subarray(0, count).find((agent) => this.idOf(me, agent) === id) ?? MISSING;
  },
};

const makeControllers = controllerMaker(
  controlFunctions<Survivor>(),
  ACTION_FUNCTIONS,
  TASKS,
  AGENT_FUNCTIONS,
  MAP_FUNCTIONS,
);

export function assertTeam(size: number): void {
  if (size === 0 || size > LIMITS.team) {
    throw new InputError(`A team has from 1 to ${LIMITS.team} survivors, not ${size}.`);
  }
}

/** A controller for each tree of a program, in team order. */
export function controllersOf(program: Program, probe?: Probe): Controller[] {
  const { vocabulary, trees } = program;
  if (vocabulary.world !== LEFT4SIM_VOCABULARY.world) {
    throw new InputError(`A tree for the world ${vocabulary.world} cannot play in Left4Sim.`);
  }
  assertTeam(trees.length);
  return makeControllers(program, probe, { agent: AGENT_IDENTITIES });
}

/** A zombie goes by its cell while it is being looked at, and in a `var` by its number. */
export const describeThing: Describer<Survivor> = ({ type, id }, now) => {
  if (type === 'position') return valueOnCell(Number(id));
  const isZombie = Number(id) >= FIRST_ZOMBIE;
  const name = isZombie ? `zombie ${Number(id) - FIRST_ZOMBIE + 1}` : `survivor ${Number(id) + 1}`;
  if (!now) return { kind: 'value', text: name };
  const cell = now.me.episode.cellOf(now.number);
  return valueOnCell(cell, (place) => (isZombie ? `zombie ${place}` : name));
};
