import { InputError } from '../../../errors';
import type { Program } from '../../../language/program/program';
import { LIMITS } from '../../../limits';
import type { Decision } from '../../../tracing/decision';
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
import { type Describer, tracing, valueOnCell } from '../../controllers/probes';
import { controllerMaker, type Probe as AnyProbe } from '../../controllers/tree';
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

const makeControllers = controllerMaker(
  controlFunctions<Survivor>(),
  ACTION_FUNCTIONS,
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
  return makeControllers(program, probe);
}

const describeAgent: Describer<Survivor> = (_type, agent, me) =>
  valueOnCell(me.episode.cellOf(agent), (place) =>
    agent >= FIRST_ZOMBIE ? `zombie ${place}` : `survivor ${agent + 1}`,
  );

/** Controllers that report each decision. */
export function tracedControllers(
  program: Program,
  onDecision: (me: Survivor, decision: Decision) => void,
): Controller[] {
  return controllersOf(program, tracing(program, describeAgent, onDecision));
}
