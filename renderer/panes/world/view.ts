import type { ComponentType, ReactNode } from 'react';

import type { Point, Rows } from '#core/grid/drawing';
import type { MapSymbols } from '#core/grid/generators';
import type { UsedFileReader } from '#core/language/checking/scope';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import type { Game } from '#core/play/game';
import type { Decision } from '#core/tracing/decision';
import type { Traceable } from '#core/tracing/trace';
import type { Fault, FormGroup, JsonObject, ScenarioJson } from '#core/worlds/files/editing';
import type { PrintedLine } from '#core/worlds/own/recording';
import type { Preparable } from '#core/worlds/controllers/recording';
import type { EpisodeChoice, Recording } from '#core/worlds/recording';
import type { Scenario, Seat, World } from '#core/worlds/world';

/** A tree that plays beside or against a person. */
export interface Bot {
  readonly name: string;
  readonly tree: string;
}

/** The game that a person is playing. */
export interface LiveGame {
  readonly scenario: Scenario;
  readonly seat: Seat;
  /** By seat, as the player may know them. */
  readonly names: readonly string[];
  readonly isSaving: boolean;
  /** Why the game could not be archived. */
  readonly fault: string | undefined;
  play(input: string): void;
  /** Ends the game here and archives it. */
  end(): Promise<void>;
  discard(): void;
}

/** Who plays a new game, and where. */
interface LineUp extends Pick<Game, 'scenario' | 'allies'> {
  /** The name in each seat after the person's. */
  readonly company: readonly string[];
}

/** How a person plays in a world. */
export interface PlayMode {
  /** A sentence for the form of a new game. */
  readonly summary: string;
  /** What the bots are to the player. Opponents' names can be hidden. */
  readonly role: 'opponents' | 'allies';
  /** The choices of a game's length in seconds, if it has one. At 0, the scenario decides. */
  readonly lengths?: readonly (readonly [seconds: number, label: string])[];
  /** Those who play unless the person chooses others. */
  botsIn(scenario: Scenario): readonly Bot[];
  /** Throws an `InputError` if these cannot play. */
  lineUp(scenario: Scenario, bots: readonly Bot[], seconds: number): LineUp;
  readonly Screen: ComponentType<{ readonly game: LiveGame }>;
  /** How an opponent looks on the map, which is what a player remembers of an unnamed one. */
  readonly OpponentMark?: ComponentType<{ readonly opponent: number }>;
}

/** All that the window knows of a world, beyond what the core tells it. */
export interface WorldView {
  readonly world: World;
  readonly replay: ReplayMaker;
  readonly scenarios: ScenarioAdapter;
  /** Without it, only trees play in this world. */
  readonly play?: PlayMode;
}

/** Something that can be drawn over the map, or left out. */
export interface Layer {
  readonly id: string;
  readonly label: string;
  readonly shownAtFirst: boolean;
}

/** How a turn is being looked at. */
export interface Viewing {
  readonly layers: ReadonlySet<string>;
  /** The member of the team whose view and memory are shown. With none, they all are. */
  readonly agent?: number;
}

/** Where the pointer is on a map, in cells and their fractions. */
export interface Pointer extends Point {
  /** The side of a CSS pixel, in cells. */
  readonly pixel: number;
}

/** A member of the team on one turn. It has a cell if its world says where it is. */
export interface AgentView extends Partial<Point> {
  readonly name: string;
  readonly status: ReactNode;
  /** Its episode ended on an earlier turn, so its decision is only the last that it made. */
  readonly isOut: boolean;
  readonly decision: Decision | undefined;
  /** The actions that the decision planned, in words, and the place of the last one taken. */
  readonly plan: readonly string[];
  readonly step: number;
  /** Where a whole plan happens in one turn: the places of the steps that a later one overrode. */
  readonly overridden?: ReadonlySet<number>;
  /** All that it did on the turn, in words, where that can be more than its plan says. */
  readonly acts?: string;
}

/** One turn of an episode, ready to be shown. */
export interface FrameView {
  readonly agents: readonly AgentView[];
  /** Those whom the team plays against. They are listed with it, but have no decisions to show. */
  readonly opponents?: readonly Pick<AgentView, 'name' | 'status'>[];
  /** Draws it with the map's corner at the origin, and `scale` device pixels to a cell. */
  draw(context: CanvasRenderingContext2D, scale: number, viewing: Viewing): void;
  /** What there is to say of a cell and of whatever is on it, a line for each. */
  describe(cell: Point, agent: number | undefined, pointer: Pointer): string[];
}

/** The place of the first member that is still in play. */
export function firstInPlay(agents: readonly Pick<AgentView, 'isOut'>[]): number {
  return Math.max(
    0,
    agents.findIndex(({ isOut }) => !isOut),
  );
}

/** Something that happened, for the timeline. */
export interface Marker {
  readonly turn: number;
  readonly label: string;
  readonly symbol: string;
  /** The name of a colour token. */
  readonly colour: string;
  /** It decided the episode, so it stands out and is never thinned away. */
  readonly major: boolean;
}

/** Something that changes from turn to turn. */
export interface Plot {
  readonly name: string;
  /** An `action` is 1 on the turns that take it, and an `amount` is the number that one was given. */
  readonly kind: 'number' | 'condition' | 'action' | 'amount';
  /** For each turn from 0. A condition is 1 or 0. */
  readonly values: readonly (number | null)[];
}

/** An episode as the player sees it, whatever its world. */
export interface ReplayView extends Traceable, Preparable {
  /** In cells. Both are 0 if nothing is drawn. */
  readonly width: number;
  readonly height: number;
  /** An episode that an error stopped has none. */
  readonly fitness: number | undefined;
  /** The simulator's error, if one stopped the episode after its last turn. */
  readonly failure?: string;
  readonly warnings?: readonly string[];
  readonly printed?: readonly PrintedLine[];
  /** What a member of the team read and did. */
  readonly plotsOf?: (agent: number) => readonly Plot[];
  readonly layers: readonly Layer[];
  readonly markers: readonly Marker[];
  /** List items that explain what is drawn. */
  legend(layers: ReadonlySet<string>): ReactNode;
  /** Draws the bare terrain, as `FrameView.draw` does. */
  drawMap(context: CanvasRenderingContext2D, scale: number): void;
  frameAt(turn: number): FrameView;
  /** The same text in two replays when their teams take the same actions on that turn. */
  actsAt(turn: number): string;
}

export function isDrawn({ width }: ReplayView): boolean {
  return width > 0;
}

/** An episode, and how it is to be shown. */
export interface ShownEpisode extends EpisodeChoice {
  /** Of the team's seats, in place of the world's own. */
  readonly teamNames?: readonly string[];
  /** The player stopped the episode, so to reach its last turn is no outcome. */
  readonly endedEarly?: boolean;
}

/** Is given a recording of that very episode, in its own world's format. */
export type ReplayMaker = (episode: ShownEpisode, recording: Recording) => ReplayView;

/** Something that a cell can be painted with. */
export interface Paint {
  readonly name: string;
  readonly symbol: string;
  /** The name of a colour token. */
  readonly colour: string;
  /** Its character is drawn on it, so that colour is not the only cue. */
  readonly lettered?: boolean;
  /** It must catch the eye even where cells are tiny. */
  readonly landmark?: boolean;
}

export interface Validation {
  /** Absent while there are faults. */
  readonly scenario?: Scenario;
  readonly faults: readonly Fault[];
  readonly warnings: readonly string[];
  /** The cells that the warnings are about. */
  readonly doubtful: readonly Point[];
  /** A sentence on how episodes will differ from the map as it is painted. */
  readonly remark?: string;
}

/** All that the scenario editor's form knows of a world. */
export interface SettingsAdapter {
  readonly world: World;
  extending(builtIn: string): ScenarioJson;
  /** Throws the reader's `InputError` for a file that it refuses. */
  read(source: SourceFile, readUsed?: UsedFileReader): ScenarioJson;
  baseName(draft: ScenarioJson): string;
  /** What each field is if the draft leaves it out. */
  defaults(draft: ScenarioJson): JsonObject;
  /** What its file holds. Drafts that mean the same give the same. */
  tidied(draft: ScenarioJson): ScenarioJson;
  validate(draft: ScenarioJson, file: string, readUsed?: UsedFileReader): Validation;
  groups(draft: ScenarioJson): readonly FormGroup[];
  /** `undefined` leaves the field out. */
  withSetting(draft: ScenarioJson, path: readonly string[], value: unknown): ScenarioJson;
}

/** That of a world with a map, which a draft keeps as rows under `map`. */
export interface ScenarioAdapter extends SettingsAdapter {
  paints(draft: ScenarioJson): readonly Paint[];
  symbols(draft: ScenarioJson): MapSymbols;
  /** Adds to a generated map whatever else the world needs on one. */
  furnished?(rows: Rows, seed: number): Rows;
  /** In a world that can generate a map for each episode, as `family` says: turns that on or off. */
  withFamily?(draft: ScenarioJson, wanted: boolean): ScenarioJson;
  /** In a world whose scenarios may add kinds of obstacle: adds one, or throws an `InputError`. */
  withKind?(draft: ScenarioJson, name: string): ScenarioJson;
}
