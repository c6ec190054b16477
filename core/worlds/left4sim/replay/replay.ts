import { InputError } from '../../../errors';
import { pointOf } from '../../../grid/cells';
import { Checkpoints, type Restorer, saveMap } from '../../../tracing/checkpoints';
import type { Decision } from '../../../tracing/decision';
import type { Probe } from '../../controllers/compiler';
import { faultIn, traceable } from '../../controllers/recording';
import { tracing } from '../../controllers/tracing';
import {
  type EpisodeChoice,
  hasTickError,
  inFormat,
  type Recording,
  tableOf,
} from '../../recording';
import { Episode, type Observer } from '../engine/episode';
import type { Level } from '../engine/level';
import { emptyTable } from '../engine/score';
import type { Survivor } from '../engine/survivor';
import { describeThing } from '../functions/controllers';
import { Left4SimScenario } from '../world';
import type { Frame, Replay, Strike } from './frame';
import { type Left4SimRecording, seatingOf } from './recording';
import { biteOf, mapOf, shotOf, Snapshots } from './snapshot';

/** How many turns of a survivor's past a frame shows. */
const TRAIL_TURNS = 400;

/** Derives the frame of any turn, by winding the engine to it. */
class Playback implements Observer {
  readonly episode: Episode;
  private shots: Strike[] = [];
  private bites: Strike[] = [];
  private readonly decisions = new Map<Survivor, Decision>();
  private readonly snapshots: Snapshots;
  readonly checkpoints: Checkpoints;

  constructor(
    level: Level,
    { program, person }: EpisodeChoice,
    private readonly recording: Left4SimRecording,
  ) {
    this.episode = new Episode(level, this);
    this.snapshots = new Snapshots(this.episode);
    const probe = tracing(program, describeThing, {
      onDecision: (me, decision) => this.decisions.set(me, decision),
    });
    this.episode.seat(seatingOf(program, person, probe));
    this.episode.begin(recording.seed);
    const rewindable = {
      playTurn: (): void => {
        [this.shots, this.bites] = [[], []];
        this.episode.playTurn();
      },
      save: (): Restorer[] => {
        const { shots, bites } = this;
        const restoreStrikes = (): unknown => ([this.shots, this.bites] = [shots, bites]);
        return [...this.episode.save(), ...probe.save(), saveMap(this.decisions), restoreStrikes];
      },
    };
    const size = { bytes: this.episode.size, nodes: probe.nodes };
    this.checkpoints = new Checkpoints(rewindable, recording.lastTurn, size);
  }

  frame(): Frame {
    const { snapshots, shots, bites } = this;
    const { turn, team } = this.episode;
    const survivors = team.map((me) => {
      const path = this.recording.paths[me.index]!;
      const hasActed = turn > 0 && turn <= path.length;
      return {
        ...snapshots.survivor(me, hasActed, this.decisions.get(me)),
        trail: [...path.slice(Math.max(0, turn - 1 - TRAIL_TURNS), turn), me.cell].map(pointOf),
      };
    });
    return {
      turn,
      survivors,
      zombies: snapshots.zombies(),
      items: snapshots.items(),
      stimulus: snapshots.stimulus(),
      shots,
      bites,
    };
  }

  event(): void {}

  acted(): void {}

  shot(me: Survivor, target: number, hit: boolean): void {
    this.shots.push(shotOf(me, target, hit));
  }

  bite(me: Survivor, from: number, hit: boolean): void {
    this.bites.push(biteOf(me, from, hit));
  }
}

/** Opens the recording of an episode. Unless a tick stopped it, no turn is played until a frame is wanted. */
export function replayOf(chosen: EpisodeChoice, recorded: Recording): Replay {
  const { scenario, program, seed, person } = chosen;
  if (!(scenario instanceof Left4SimScenario)) {
    throw new InputError(`The scenario ${scenario.name} is not one of Left4Sim's.`);
  }
  const recording = inFormat<Left4SimRecording>('left4sim', recorded);
  const { lastTurn, events, paths, acts } = recording;
  const level = scenario.levelAt(seed);
  const { settings } = level;
  const playback = new Playback(level, chosen, recording);
  const { checkpoints } = playback;
  const begin = (probe: Probe<Survivor>): Episode => {
    const episode = new Episode(level);
    episode.seat(seatingOf(program, person, probe));
    episode.begin(seed);
    return episode;
  };
  return {
    ...traceable(program, describeThing, lastTurn, begin, () => checkpoints.laying()),
    fault: hasTickError(recording) ? faultIn(() => checkpoints.windTo(lastTurn + 1)) : undefined,
    map: mapOf(playback.episode),
    fullLife: { survivor: settings.survivor.fullLife, zombie: settings.zombie.fullLife },
    events,
    table: tableOf(recording, emptyTable(paths.length, 1)),
    frameAt(turn) {
      checkpoints.windTo(Math.max(0, Math.min(lastTurn, Math.round(turn))));
      return playback.frame();
    },
    actsAt: (turn) => String(acts[turn] ?? ''),
  };
}
