import { forTeamOf, type Program } from '../../language/program/program';
import { atOnce, type Steps } from '../../steps';
import type { Thing } from '../../tasks/values';
import { Checkpoints, type Restorer, type Rewindable, saveMap } from '../../tracing/checkpoints';
import type { Decision, TracedValue } from '../../tracing/decision';
import type { Traceable } from '../../tracing/trace';
import type { GameActor } from '../agents/engine';
import type { Probe } from '../controllers/compiler';
import { faultIn, type Preparable, traceable } from '../controllers/recording';
import { tracing } from '../controllers/tracing';
import { hasTickError } from '../recording';
import { type Act, agentMethodsOf, answeringAgent, notedText } from './answers';
import { Checkpoint } from './checkpoint';
import { Team } from './episode';
import type { OwnRecording } from './recording';

/** For each turn from 0, in the order in which they were made. */
export type Acts = readonly (readonly Act[])[];

/** A recorded episode, ticked again for the debugger. It has a member for each agent. */
export interface OwnReplay extends Traceable, Preparable {
  /** Each agent's latest decision as a turn ended. */
  decisionsAt(turn: number): readonly (Decision | undefined)[];
  /** For each agent. The first call plays the episode again. */
  acts(): readonly Acts[];
}

interface Playback {
  readonly checkpoints: Checkpoints;
  /** Those of the turn that it has been wound to. */
  readonly decisions: () => (Decision | undefined)[];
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
  ): Rewindable & { readonly drivers: readonly GameActor[] } => {
    const team = new Team(program, probe);
    let turn = 0;
    const answering = answers.map((each, member) =>
      answeringAgent(each, methods, onAct && ((act) => onAct(member, turn, act))),
    );
    const drivers = team.seat(
      answering.map(({ agent }) => agent),
      seed,
    );
    return {
      drivers,
      playTurn() {
        const now = turn++ * team.vocabulary.turnMs;
        for (const driver of drivers) driver.play(now);
      },
      save() {
        const savedTurn = turn;
        const own = drivers.map((driver): Restorer => {
          const checkpoint = new Checkpoint(driver);
          checkpoint.save();
          return () => checkpoint.restore();
        });
        return [() => (turn = savedTurn), ...own, ...answering.map((each) => each.save())];
      },
    };
  };

  let playback: Playback | undefined;
  const playbackOf = (): Playback => {
    if (playback) return playback;
    const latest = new Map<GameActor, Decision>();
    const probe = tracing<GameActor>(program, describeThing, {
      onDecision: (me, made) => latest.set(me, made),
    });
    const playing = begin(probe);
    const save = (): Restorer[] => [...playing.save(), ...probe.save(), saveMap(latest)];
    const size = { bytes: 0, nodes: probe.nodes };
    return (playback = {
      checkpoints: new Checkpoints({ ...playing, save }, lastTurn, size),
      decisions: () => playing.drivers.map((driver) => latest.get(driver)),
    });
  };

  let acts: Acts[] | undefined;
  function* listing(): Steps<Acts[]> {
    const lists = answers.map(() => Array.from({ length: lastTurn + 1 }, (): Act[] => []));
    const playing = begin(undefined, (member, turn, act) => lists[member]![turn]!.push(act));
    for (let turn = 1; turn <= lastTurn; turn++) yield playing.playTurn();
    return (acts = lists);
  }

  const laying = (): Steps<void> => playbackOf().checkpoints.laying();
  const playToFault = (): void => playbackOf().checkpoints.windTo(lastTurn + 1);
  return {
    ...traceable(program, describeThing, lastTurn, begin, laying, listing),
    fault: hasTickError(recording) ? faultIn(playToFault) : undefined,
    decisionsAt(turn) {
      const { checkpoints, decisions } = playbackOf();
      checkpoints.windTo(Math.max(0, Math.min(lastTurn, turn)));
      return decisions();
    },
    acts: () => acts ?? atOnce(listing()),
  };
}
