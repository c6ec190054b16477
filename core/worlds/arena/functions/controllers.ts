import { InputError } from '../../../errors';
import type { Program } from '../../../language/program/program';
import type { Probe } from '../../controllers/compiler';
import { controlFunctions } from '../../controllers/control';
import { targeted, untargeted } from '../../controllers/evaluator';
import { movementTasks } from '../../controllers/movement';
import { controllerMaker, type TreeController } from '../../controllers/tree';
import {
  AIM,
  AVOID,
  FIRE,
  GO_TO,
  LOOK_LEFT,
  LOOK_RIGHT,
  STRAFE_LEFT,
  STRAFE_RIGHT,
  WIELD,
} from '../engine/orders';
import type { Player } from '../engine/player';
import { ARENA_VOCABULARY } from '../vocabulary';
import { AGENT_FUNCTIONS } from './agents';
import { POSITION_FUNCTIONS } from './positions';
import { SUPPLY_FUNCTIONS } from './supplies';

const makeControllers = controllerMaker<Player>(
  controlFunctions(),
  AGENT_FUNCTIONS,
  POSITION_FUNCTIONS,
  SUPPLY_FUNCTIONS,
  movementTasks<Player>({
    goTo: GO_TO,
    avoid: AVOID,
    lookRight: LOOK_RIGHT,
    routes: 0,
    hasRoute: (me, to) => me.memory.routes.firstSteps(me.cell, to) !== 0,
    lookAngle: () => 45,
  }),
  {
    GoTo: targeted(GO_TO),
    Avoid: targeted(AVOID),
    StrafeLeft: targeted(STRAFE_LEFT),
    StrafeRight: targeted(STRAFE_RIGHT),
    Aim: targeted(AIM),
    LookLeft: untargeted(LOOK_LEFT),
    LookRight: untargeted(LOOK_RIGHT),
    Fire: untargeted(FIRE),
    Wield: targeted(WIELD),
  },
);

/** A controller for each tree of a program. */
export function controllersOf(program: Program, probe?: Probe<Player>): TreeController<Player>[] {
  const { world } = program.vocabulary;
  if (world !== ARENA_VOCABULARY.world) {
    throw new InputError(`A tree for the world ${world} cannot play in the arena.`);
  }
  return makeControllers(program, probe);
}
