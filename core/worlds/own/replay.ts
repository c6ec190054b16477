import { forTeamOf, type Program } from '../../language/program/program';
import type { Thing } from '../../tasks/values';
import type { Decision, TracedValue } from '../../tracing/decision';
import type { Traceable } from '../../tracing/trace';
import type { GameActor } from '../agents/engine';
import type { Probe } from '../controllers/compiler';
import { faultIn, type Playing, traceable } from '../controllers/recording';
import { tracing } from '../controllers/tracing';
import { agentMethodsOf, answeringAgent, type NotedThing } from './answers';
import { Team } from './episode';
import type { Recording } from './recording';

/** A recorded episode, ticked again for the debugger. It has a member for each agent. */
export interface OwnReplay extends Traceable {
  /** Each agent's latest decision as a turn ended. */
  decisionsAt(turn: number): readonly (Decision | undefined)[];
}

function describeThing({ id }: Thing): TracedValue {
  const noted = id as NotedThing | string | number;
  return { kind: 'value', text: typeof noted === 'object' ? noted.text : String(noted) };
}

/** `written` must be the program that was recorded. */
export function replayOf(written: Program, recording: Recording): OwnReplay {
  const { seed, lastTurn, answers } = recording;
  const program = forTeamOf(written, answers.length);
  const methods = agentMethodsOf(program.vocabulary);
  const begin = (probe: Probe<GameActor>): Playing & { readonly drivers: readonly GameActor[] } => {
    const team = new Team(program, probe);
    const drivers = team.seat(
      answers.map((each) => answeringAgent(each, methods)),
      seed,
    );
    let turn = 0;
    return {
      drivers,
      playTurn() {
        const now = turn++ * team.turnMs;
        for (const driver of drivers) driver.play(now);
      },
    };
  };

  const decisions = new Map<GameActor, Decision>();
  const watched = (): ReturnType<typeof begin> =>
    begin(tracing(program, describeThing, { onDecision: (me, made) => decisions.set(me, made) }));
  let [playing, played] = [watched(), 0];
  const windTo = (turn: number): void => {
    if (turn < played) {
      decisions.clear();
      [playing, played] = [watched(), 0];
    }
    while (played < turn) {
      played++;
      playing.playTurn();
    }
  };
  const isTreesFault = recording.row === null && recording.failure === null;
  return {
    ...traceable(program, describeThing, lastTurn, begin),
    fault: isTreesFault ? faultIn(() => windTo(lastTurn + 1)) : undefined,
    decisionsAt(turn) {
      windTo(Math.max(0, Math.min(lastTurn, turn)));
      return playing.drivers.map((driver) => decisions.get(driver));
    },
  };
}
