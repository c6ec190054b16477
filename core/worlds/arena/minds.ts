import { InputError } from '../../errors';
import type { Program } from '../../language/program';
import { controlMeanings } from '../minds/control';
import { targeted, untargeted } from '../minds/evaluator';
import { mindMaker, type Probe, type TreeMind } from '../minds/tree-mind';
import { AGENT_MEANINGS } from './agent-meanings';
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
} from './orders';
import { PLACE_MEANINGS } from './place-meanings';
import type { Player } from './player';
import { SUPPLY_MEANINGS } from './supply-meanings';
import { ARENA_VOCABULARY } from './vocabulary';

const makeMinds = mindMaker<Player>(
  controlMeanings(),
  AGENT_MEANINGS,
  PLACE_MEANINGS,
  SUPPLY_MEANINGS,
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

/** A mind for each tree of a program. */
export function mindsOf(program: Program, probe?: Probe<Player>): TreeMind<Player>[] {
  const { world } = program.vocabulary;
  if (world !== ARENA_VOCABULARY.world) {
    throw new InputError(`A tree for the world ${world} cannot play in the arena.`);
  }
  return makeMinds(program, probe);
}
