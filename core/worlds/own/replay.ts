import { forTeamOf, type Program } from '../../language/program/program';
import type { Thing } from '../../tasks/values';
import type { Decision, TracedValue } from '../../tracing/decision';
import { DecisionHistory } from '../../tracing/history';
import type { Traceable } from '../../tracing/trace';
import type { GameActor } from '../agents/engine';
import type { Probe } from '../controllers/compiler';
import { faultIn, type Playing, traceable } from '../controllers/recording';
import { tracing } from '../controllers/tracing';
import { hasTickError } from '../recording';
import { type Act, agentMethodsOf, answeringAgent, notedText } from './answers';
import { Team } from './episode';
import type { OwnRecording } from './recording';

/** For each turn from 0, in the order in which they were made. */
export type Acts = readonly (readonly Act[])[];

/** A recorded episode, ticked again for the debugger. It has a member for each agent. */
export interface OwnReplay extends Traceable {
  /** Each agent's latest decision as a turn ended. */
  decisionsAt(turn: number): readonly (Decision | undefined)[];
  /** For each agent. The first call plays the episode again. */
  acts(): readonly Acts[];
}

function describeThing({ id }: Thing): TracedValue {
  return { kind: 'value', text: notedText(id) };
}

/** `written` must be the program that was recorded. */
export function replayOf(written: Program, recording: OwnRecording): OwnReplay {
  const { seed, lastTurn, answers } = recording;
  const program = forTeamOf(written, answers.length);
  const methods = agentMethodsOf(program.vocabulary);
  const begin = (
    probe?: Probe<GameActor>,
    onAct?: (member: number, turn: number, act: Act) => void,
  ): Playing & { readonly drivers: readonly GameActor[] } => {
    const team = new Team(program, probe);
    let turn = 0;
    const agents = answers.map((each, member) =>
      answeringAgent(each, methods, onAct && ((act) => onAct(member, turn, act))),
    );
    const drivers = team.seat(agents, seed);
    return {
      drivers,
      playTurn() {
        const now = turn++ * team.vocabulary.turnMs;
        for (const driver of drivers) driver.play(now);
      },
    };
  };

  const history = new DecisionHistory(() => {
    const latest = new Map<GameActor, Decision>();
    const playing = begin(
      tracing(program, describeThing, { onDecision: (me, made) => latest.set(me, made) }),
    );
    return () => {
      playing.playTurn();
      return playing.drivers.map((driver) => latest.get(driver));
    };
  }, answers.length);

  const listActs = (): Acts[] => {
    const lists = answers.map(() => Array.from({ length: lastTurn + 1 }, (): Act[] => []));
    const playing = begin(undefined, (member, turn, act) => lists[member]![turn]!.push(act));
    for (let turn = 1; turn <= lastTurn; turn++) playing.playTurn();
    return lists;
  };
  let acts: Acts[] | undefined;

  return {
    ...traceable(program, describeThing, lastTurn, begin),
    fault: hasTickError(recording) ? faultIn(() => history.at(lastTurn + 1)) : undefined,
    decisionsAt: (turn) => history.at(Math.max(0, Math.min(lastTurn, turn))),
    acts: () => (acts ??= listActs()),
  };
}
