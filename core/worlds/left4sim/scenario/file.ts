import { errorsOf, type TreeDocument } from '../../../language/checking/document';
import { parseDocument } from '../../../language/checking/parse';
import { walk } from '../../../language/program/node';
import type { SourceFile } from '../../../language/syntax/diagnostics';
import { grouped } from '../../../wording';
import { type Fault, type JsonObject, type JsonPath, merged, valueAt } from '../../files/editing';
import {
  type Checked,
  checkFields,
  examineHeader,
  faultInMap,
  faultInSize,
  keysOf,
  nameFromFile,
  readScenarioFile,
  withoutHeader,
} from '../../files/reading';
import { LEFT4SIM_VOCABULARY } from '../vocabulary';
import { BUILT_IN, HARMLESS, VARIED } from './built-in';
import { doorPairsOf } from './exits';
import { mostSpawnedInAny } from './family';
import {
  MAP_SYMBOLS,
  OBSTACLE_SCHEMA,
  SCENARIO_LIMITS,
  type Settings,
  SETTINGS_SCHEMA,
  SPAWNED,
} from './settings';

/** What is wrong between fields that are each in order on their own. */
function* faultsIn(settings: Settings): Generator<Fault> {
  const { startLife, fullLife } = settings.survivor;
  if (startLife > fullLife) {
    const problem = `is ${startLife}, which is above survivor.fullLife (${fullLife})`;
    yield { path: ['survivor', 'startLife'], problem };
  }
  yield* faultsInFamily(settings);
  for (const what of SPAWNED) {
    const most = mostSpawnedInAny(settings, what);
    if (most <= SCENARIO_LIMITS.spawns) continue;
    const limit = grouped(SCENARIO_LIMITS.spawns);
    const problem = `brings ${grouped(most)} in an episode, which is past the limit of ${limit}`;
    yield { path: ['spawning', 'wave', what], problem };
  }
  const leafFault = faultInLeaves(settings.leaves);
  if (leafFault) yield { path: ['leaves'], problem: `cannot be used. ${leafFault}` };

  const legend = new Map<string, string>(
    Object.entries(MAP_SYMBOLS).map(([name, symbol]) => [symbol, name]),
  );
  const obstacles = Object.entries(settings.obstacles);
  if (obstacles.length > SCENARIO_LIMITS.obstacleKinds) {
    const limit = SCENARIO_LIMITS.obstacleKinds;
    const problem = `has ${obstacles.length} kinds, which is past the limit of ${limit}`;
    yield { path: ['obstacles'], problem };
  }
  for (const [name, { symbol }] of obstacles) {
    const taken = legend.get(symbol);
    if (taken === undefined) legend.set(symbol, name);
    else
      yield { path: ['obstacles', name, 'symbol'], problem: `"${symbol}" already means ${taken}` };
  }
  const fault =
    faultInMap(settings.map, legend) ??
    faultInDoors(settings) ??
    faultInSize(LEFT4SIM_VOCABULARY.world, settings, 'leaves');
  if (fault) yield fault;
}

function* faultsInFamily({ family, turns }: Settings): Generator<Fault> {
  if (!family) return;
  if (Object.values(family.terrains).every((weight) => weight === 0))
    yield { path: ['family', 'terrains'], problem: 'needs a terrain whose weight is above 0' };
  if (turns < SCENARIO_LIMITS.familyTurns) {
    const problem = `is ${turns}, but a family needs ${SCENARIO_LIMITS.familyTurns} to put its exits within reach`;
    yield { path: ['turns'], problem };
  }
}

function faultInDoors(settings: Settings): Fault | undefined {
  const { map, doors, family } = settings;
  if (family) return undefined;
  if (!doors.random) {
    if (map.some((row) => row.includes(MAP_SYMBOLS.entrance))) return undefined;
    return { path: ['map'], problem: `has no entrance. Mark one with "${MAP_SYMBOLS.entrance}"` };
  }
  const { widest } = doorPairsOf(settings);
  if (widest >= doors.leastDistance) return undefined;
  if (widest === 0) {
    return { path: ['map'], problem: 'needs two floor cells that a route joins, for random doors' };
  }
  const problem =
    `is ${doors.leastDistance}, but floor cells that a route joins ` +
    `are at most ${widest} apart on this map`;
  return { path: ['doors', 'leastDistance'], problem };
}

const OBSTACLE_NAME = /^\p{L}[\p{L}\p{N} _-]{0,39}$/u;

/** Reads a scenario file, or throws an `InputError` with a line for each field at fault. */
export function readSettings(source: SourceFile): Settings {
  return readScenarioFile(source, examine);
}

/** The settings that a file's object gives, or else what is wrong with it. */
export function examine(value: JsonObject, file: string): Checked<Settings> {
  const header = examineHeader(value, LEFT4SIM_VOCABULARY.world, BUILT_IN);
  const [base, changes] = [header.settings, withoutHeader(value)];
  if (!base) return header;
  const inNames = newKindsIn(changes, base).flatMap(obstacleNameFaults);
  if (inNames.length > 0) return { faults: inNames };

  const defaults = defaultsFor(nameFromFile(file) || base.name, base, changes);
  const fieldsAt = (path: JsonPath): string[] =>
    keysOf(
      path[0] === 'obstacles' ? OBSTACLE_SCHEMA.shape : valueAt({ ...base, family: VARIED }, path),
    );
  return checkFields<Settings>(SETTINGS_SCHEMA, merged(defaults, changes), fieldsAt, faultsIn);
}

/** What each field is if a file with these changes leaves it out. */
export function defaultsFor(name: string, base: Settings, changes: JsonObject): JsonObject {
  const blanks = Object.fromEntries(newKindsIn(changes, base).map((kind) => [kind, HARMLESS]));
  // Survivors who started at full life still do, when a file changes only what full life is.
  const fullLife = valueAt(changes, ['survivor', 'fullLife']);
  const startsFull = base.survivor.startLife === base.survivor.fullLife;
  const follows = startsFull && typeof fullLife === 'number';
  return {
    ...base,
    name,
    description: '',
    survivor: follows ? { ...base.survivor, startLife: fullLife } : base.survivor,
    obstacles: { ...base.obstacles, ...blanks },
    ...(changes.family !== undefined && { family: VARIED }),
  };
}

function newKindsIn(changes: JsonObject, base: Settings): string[] {
  return keysOf(changes.obstacles).filter((name) => !Object.hasOwn(base.obstacles, name));
}

function obstacleNameFaults(name: string): Fault[] {
  if (OBSTACLE_NAME.test(name)) return [];
  const problem = 'needs a name of up to 40 letters, digits and spaces that starts with a letter';
  return [{ path: ['obstacles', name], problem }];
}

/** Reads a scenario's leaves as the lines of one file, so that they may refer to each other. */
export function parseLeaves(leaves: readonly string[]): TreeDocument {
  return parseDocument({ file: 'leaves', text: leaves.join('\n') }, [LEFT4SIM_VOCABULARY]);
}

/** Why evolution could not use these leaves, if there is a reason. */
function faultInLeaves(leaves: readonly string[]): string | undefined {
  const document = parseLeaves(leaves);
  const [error] = errorsOf(document);
  if (error) return error.message;
  const onlyDefines = 'Give only define forms, such as "(define Spin LookLeft)".';
  let fault = document.trees.length > 0 ? onlyDefines : undefined;
  for (const declaration of document.declarations) {
    if (declaration.kind !== 'define') return onlyDefines;
    walk(declaration.body, (node) => {
      if (node.kind === 'hole') fault ??= `Fill the hole in ${declaration.name}.`;
    });
  }
  return fault;
}
