import type { Point, Rows } from '#core/grid/drawing';
import type { MapSymbols } from '#core/grid/generators';
import type { UsedFileReader } from '#core/language/checking/scope';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import type { Fault, FormGroup, JsonObject, ScenarioJson } from '#core/worlds/files/editing';
import type { Scenario, World } from '#core/worlds/world';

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

/** All that the scenario editor knows of a world. A draft keeps its map as rows under `map`. */
export interface ScenarioAdapter {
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
  paints(draft: ScenarioJson): readonly Paint[];
  symbols(draft: ScenarioJson): MapSymbols;
  /** Adds to a generated map whatever else the world needs on one. */
  furnished?(rows: Rows, seed: number): Rows;
  /** `undefined` leaves the field out. */
  withSetting(draft: ScenarioJson, path: readonly string[], value: unknown): ScenarioJson;
  /** In a world whose scenarios may add kinds of obstacle: adds one, or throws an `InputError`. */
  withKind?(draft: ScenarioJson, name: string): ScenarioJson;
}
