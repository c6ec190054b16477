import { InputError } from '../../errors';
import type { Program } from '../../language/program';
import { LIMITS } from '../../limits';
import { mindMaker, type Probe as AnyProbe } from '../minds/tree-mind';
import { ACTION_MEANINGS } from './action-meanings';
import { AGENT_MEANINGS } from './agent-meanings';
import { CONTROL_MEANINGS } from './control-meanings';
import { MAP_MEANINGS } from './map-meanings';
import type { Mind } from './mind';
import type { Survivor } from './survivor';
import { LEFT4SIM_VOCABULARY } from './vocabulary';

export type Probe = AnyProbe<Survivor>;

const makeMinds = mindMaker(CONTROL_MEANINGS, ACTION_MEANINGS, AGENT_MEANINGS, MAP_MEANINGS);

export function assertTeam(size: number): void {
  if (size === 0 || size > LIMITS.team) {
    throw new InputError(`A team has from 1 to ${LIMITS.team} survivors, not ${size}.`);
  }
}

/** A mind for each tree of a program, in team order. */
export function mindsOf(program: Program, probe?: Probe): Mind[] {
  const { vocabulary, trees } = program;
  if (vocabulary.world !== LEFT4SIM_VOCABULARY.world) {
    throw new InputError(`A tree for the world ${vocabulary.world} cannot play in Left4Sim.`);
  }
  assertTeam(trees.length);
  return makeMinds(program, probe);
}
