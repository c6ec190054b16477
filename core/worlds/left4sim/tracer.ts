import type { Program } from '../../language/program';
import type { Decision } from '../../tracing/decision';
import { type Describer, type ListenerFor, tracing, valueOnCell, watching } from '../minds/probes';
import type { Mind } from './mind';
import { FIRST_ZOMBIE } from './perception';
import type { Survivor } from './survivor';
import { mindsOf } from './tree-mind';

const describeAgent: Describer<Survivor> = (_type, agent, me) =>
  valueOnCell(me.episode.cellOf(agent), (place) =>
    agent >= FIRST_ZOMBIE ? `zombie ${place}` : `survivor ${agent + 1}`,
  );

/** Minds that report each decision. */
export function tracedMinds(
  program: Program,
  onDecision: (me: Survivor, decision: Decision) => void,
): Mind[] {
  return mindsOf(program, tracing(program, describeAgent, onDecision));
}

/** Minds in which a node tells its listener, if it has one, each time that it runs. */
export function watchedMinds(program: Program, listenerFor: ListenerFor<Survivor>): Mind[] {
  return mindsOf(program, watching(program, listenerFor));
}
