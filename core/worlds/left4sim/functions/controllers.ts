import { InputError } from '../../../errors';
import { expand, type Program } from '../../../language/program/program';
import { LIMITS } from '../../../limits';
import type { Probe as AnyProbe } from '../../controllers/compiler';
import { MISSING } from '../../controllers/evaluator';
import { lowered } from '../../controllers/lowering';
import { movementTasks } from '../../controllers/movement';
import { type Describer, valueOnCell } from '../../controllers/tracing';
import { controllerMaker } from '../../controllers/tree';
import type { Identities } from '../../controllers/vars';
import { AVOID, FIRST_ZOMBIE, GO_TO, LOOK_RIGHT, Needs, ZombieField } from '../engine/codes';
import type { Controller, Survivor, Team } from '../engine/survivor';
import { LEFT4SIM_VOCABULARY } from '../vocabulary';
import { encodeTeam } from './encoding';
import { IMPLEMENTATIONS } from './implementations';

export type Probe = AnyProbe<Survivor>;

const TASKS = movementTasks<Survivor>({
  goTo: GO_TO,
  avoid: AVOID,
  lookRight: LOOK_RIGHT,
  routes: Needs.routes,
  hasRoute: (me, to) => me.episode.kernel.firstSteps(me.index, me.cell, to) !== 0,
  lookAngle: (me) => me.episode.level.settings.survivor.lookAngle,
});

/** A zombie's place in the horde shifts as others die. A `var` tells nothing of an agent out of sight. */
const AGENT_IDENTITIES: Identities<Survivor> = {
  needs: Needs.nothing,
  idOf: ({ episode }, agent) =>
    agent < FIRST_ZOMBIE
      ? agent
      : FIRST_ZOMBIE + episode.kernel.readZombie(agent - FIRST_ZOMBIE, ZombieField.id),
  find(me, id) {
    if (id === me.index) return me.index;
    for (let place = 0; ; place++) {
      const agent = me.episode.kernel.agentInSight(me.index, place);
      if (agent === MISSING || this.idOf(me, agent) === id) return agent;
    }
  },
};

const makeControllers = controllerMaker(IMPLEMENTATIONS, TASKS);

export function assertTeam(size: number): void {
  if (size === 0 || size > LIMITS.team) {
    throw new InputError(`A team has from 1 to ${LIMITS.team} survivors, not ${size}.`);
  }
}

function assertPlayable({ vocabulary, trees }: Program): void {
  if (vocabulary.world !== LEFT4SIM_VOCABULARY.world) {
    throw new InputError(`A tree for the world ${vocabulary.world} cannot play in Left4Sim.`);
  }
  assertTeam(trees.length);
}

/** A controller for each tree of a program, in team order. */
export function controllersOf(program: Program, probe?: Probe): Controller[] {
  assertPlayable(program);
  return makeControllers(program, probe, { agent: AGENT_IDENTITIES });
}

/** The quickest way to play a program that nobody watches. */
export function teamOf(program: Program): Team {
  assertPlayable(program);
  return encodeTeam(expand(program).map(lowered)) ?? controllersOf(program);
}

/** A zombie goes by its cell while it is being looked at, and in a `var` by its number. */
export const describeThing: Describer<Survivor> = ({ type, id }, now) => {
  if (type === 'position') return valueOnCell(Number(id));
  const isZombie = Number(id) >= FIRST_ZOMBIE;
  const name = isZombie ? `zombie ${Number(id) - FIRST_ZOMBIE + 1}` : `survivor ${Number(id) + 1}`;
  if (!now) return { kind: 'value', text: name };
  const cell = now.me.episode.kernel.cellOf(now.number);
  return valueOnCell(cell, (place) => (isZombie ? `zombie ${place}` : name));
};
