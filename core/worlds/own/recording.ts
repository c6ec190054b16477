import type { Program } from '../../language/program/program';
import type { Vocabulary } from '../../language/vocabulary/vocabulary';
import { LIMITS } from '../../limits';
import { grouped, shortened } from '../../wording';
import { isNothing } from '../agents/values';
import { sameJson } from '../files/editing';
import type { Recording } from '../recording';
import { agentMethodsOf, AnswerRecorder, type Answers, plainReadingsOf } from './answers';
import { conditionsOf } from './batches';
import { rowOf } from './columns';
import { type EpisodePlayer, type Observer, Team, thrownText } from './episode';
import { type Shape, ShapeTable } from './shapes';
import { SimulatorError } from './simulation';
import type { OwnScenario } from './world';

/** One episode of a user's world. Its code cannot run in the page, so every frame is here. */
export interface OwnRecording extends Recording {
  readonly format: 'own';
  /** For each agent. */
  readonly answers: readonly Answers[];
  /** Each distinct one, since most of a scene stands still. */
  readonly shapes: readonly Shape[];
  /** For each turn, its shapes by their places in that list. There are none without a `draw`. */
  readonly frames: readonly (readonly number[])[];
  /** For each agent, the numbers and conditions that take no arguments, as each turn ended. */
  readonly readings: readonly (readonly Series[])[];
  /** In order. A turn that failed, and so comes after the last, may have some. */
  readonly printed: readonly PrintedLine[];
  readonly warnings: readonly string[];
}

export interface PrintedLine {
  readonly turn: number;
  readonly text: string;
}

export interface Series {
  readonly name: string;
  /** A condition is 1 or 0. */
  readonly values: readonly (number | null)[];
}

export function plotted(value: unknown): number | null {
  if (typeof value === 'boolean') return Number(value);
  return typeof value === 'number' && Number.isFinite(value) ? value : null;
}

/** What only the thread that runs a simulator can do. */
export interface RecordingHost {
  /** The whole message, with the user's file and line. */
  describe(error: SimulatorError): string;
  /** Has what the simulator prints go to `listener`, for as long as `work` takes. */
  listening<T>(listener: (text: string) => void, work: () => T): T;
}

const LONGEST_LINE = 1000;
/** Colours and other controls, which only a terminal can show. */
const TERMINAL_CODES = /[^\P{Cc}\n\t](?:\[[\d;]*[A-Za-z])?/gu;

type Look = Parameters<Observer['afterTurn']>[1];

class Recorder implements Observer {
  turn = -1;
  readonly agents: AnswerRecorder[] = [];
  readonly table = new ShapeTable();
  readonly frames: number[][] = [];
  readonly readings: { name: string; values: (number | null)[] }[][] = [];
  readonly printed: PrintedLine[] = [];
  readonly warnings = new Set<string>();
  private readonly names: readonly string[];
  private draws = true;
  private drawn = 0;
  private plotted = 0;
  /** What the simulator is doing for us, as opposed to playing its next turn. */
  private asked: 'readings' | 'shapes' | undefined;

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly host: RecordingHost,
  ) {
    this.names = plainReadingsOf(vocabulary).map(({ name }) => name);
  }

  standIn(agent: object, member: number): object {
    this.agents[member] = new AnswerRecorder();
    return this.agents[member].standInFor(agent, agentMethodsOf(this.vocabulary));
  }

  afterTurn(turn: number, look: Look): void {
    this.turn = turn;
    this.asked = 'readings';
    this.read(look);
    this.asked = 'shapes';
    if (this.draws) this.draw(look);
    this.asked = undefined;
  }

  print(text: string): void {
    // A reading that prints would seem to have been called by the tree.
    if (this.asked === 'readings') return;
    const turn = this.asked ? this.turn : this.turn + 1;
    for (const line of text.replaceAll(TERMINAL_CODES, '').split('\n')) {
      if (this.printed.length < LIMITS.printedLines)
        this.printed.push({ turn, text: shortened(line, LONGEST_LINE) });
      else this.warnings.add(TOO_MANY_LINES);
    }
  }

  private read(look: Look): void {
    this.plotted += this.names.length * this.agents.length;
    if (this.plotted > LIMITS.plottedValues) return void this.warnings.add(TOO_MANY_VALUES);
    for (const [member, values] of look(this.names, false).readings.entries()) {
      this.readings[member] ??= this.names.map((name) => ({ name, values: [] }));
      this.readings[member].forEach((series, at) => series.values.push(plotted(values[at])));
    }
  }

  private draw(look: Look): void {
    try {
      this.addFrame(look([], true).shapes);
    } catch (cause) {
      // The episode itself is sound, and can still be looked into.
      const error =
        cause instanceof SimulatorError
          ? cause
          : new SimulatorError(thrownText(cause), {}, { cause });
      const where = { ...error.where, seed: undefined, turn: this.turn };
      this.warnings.add(
        this.host.describe(new SimulatorError(error.message, where, { cause: error.cause })),
      );
      this.draws = false;
    }
  }

  private addFrame(drawn: unknown): void {
    if (isNothing(drawn) && this.frames.length === 0) return void (this.draws = false);
    const frame = this.table.add(drawn);
    for (const place of frame) {
      const shape = this.table.shapes[place]!;
      this.drawn += 'points' in shape ? 1 + shape.points.length / 2 : 1;
    }
    if (this.drawn > LIMITS.drawnShapes) {
      const limit = grouped(LIMITS.drawnShapes);
      throw new SimulatorError(`draw has passed the limit of ${limit} shapes in an episode.`, {
        method: 'draw',
      });
    }
    this.frames.push(frame);
  }
}

/** Plays an episode observed and then unobserved, so that it can tell if being watched changes it. */
export function recordEpisode(
  player: EpisodePlayer,
  host: RecordingHost,
  { scenario, program, seed }: { scenario: OwnScenario; program: Program; seed: number },
): OwnRecording {
  const [team, recorder] = [new Team(program), new Recorder(program.vocabulary, host)];
  const play = (observer?: Observer): Pick<OwnRecording, 'row' | 'failure'> => {
    let row: number[] | null = null;
    try {
      player.play(
        [
          {
            team,
            seed,
            observer,
            ended: (ending) => (row = rowOf(scenario.world, ending)),
            faulted() {},
          },
        ],
        conditionsOf(scenario),
      );
      return { row, failure: null };
    } catch (error) {
      // With no start there is nothing to show.
      if (!(error instanceof SimulatorError) || recorder.turn < 0) throw error;
      return { row, failure: host.describe(error) };
    }
  };
  const observed = host.listening(recorder.print.bind(recorder), () => play(recorder));
  const { turn: lastTurn, agents, table, frames, readings } = recorder;
  const { shapes } = table;
  const warnings = [...recorder.warnings];
  // What `result` prints belongs to the last turn.
  const printed = recorder.printed.map(({ turn, text }) => ({
    turn: observed.row ? Math.min(turn, lastTurn) : turn,
    text,
  }));
  if (observed.row && !sameJson(observed.row, host.listening(() => {}, play).row))
    warnings.push(UNREPEATED);
  const answers = agents.map((each) => each.answers);
  const seen = { answers, shapes, frames, readings, printed, warnings };
  return { format: 'own', seed, lastTurn, ...observed, ...seen };
}

const TOO_MANY_LINES = `The simulator printed more than the limit of ${grouped(LIMITS.printedLines)} lines in an episode, and the rest are left out.`;
const TOO_MANY_VALUES = `The plots stop at the limit of ${grouped(LIMITS.plottedValues)} readings in an episode.`;
const UNREPEATED =
  'This seed gave another result when it was played again, so this may not be the episode that was scored. ' +
  'The simulator has randomness that the seed does not decide, or draw or a reading changes its state.';
