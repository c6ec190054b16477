import { grouped } from '../../wording';
import type { Fault } from '../draft';
import { faultInMap } from '../files/map-faults';
import { faultInSize } from '../files/reading';
import { doorPairsOf } from './exits';
import { faultInLeaves } from './leaves';
import { MAP_SYMBOLS, type Settings } from './settings';
import { SCENARIO_LIMITS } from './settings-schema';
import { mostSpawned } from './spawning';
import { LEFT4SIM_VOCABULARY } from './vocabulary';

/** What is wrong between fields that are each in order on their own. */
export function* faultsIn(settings: Settings): Generator<Fault> {
  const { startLife, fullLife } = settings.survivor;
  if (startLife > fullLife) {
    const problem = `is ${startLife}, which is above survivor.fullLife (${fullLife})`;
    yield { path: ['survivor', 'startLife'], problem };
  }
  for (const what of ['zombies', 'medikits', 'ammoBoxes'] as const) {
    const most = mostSpawned(settings, what);
    if (most <= SCENARIO_LIMITS.spawns) continue;
    const limit = grouped(SCENARIO_LIMITS.spawns);
    const problem = `brings ${grouped(most)} in an episode, which is past the limit of ${limit}`;
    yield { path: ['spawning', 'wave', what], problem };
  }
  const leafFault = faultInLeaves(settings.leaves);
  if (leafFault) yield { path: ['leaves'], problem: `cannot be used. ${leafFault}` };

  const meanings = new Map<string, string>(
    Object.entries(MAP_SYMBOLS).map(([name, symbol]) => [symbol, name]),
  );
  const obstacles = Object.entries(settings.obstacles);
  if (obstacles.length > SCENARIO_LIMITS.obstacleKinds) {
    const limit = SCENARIO_LIMITS.obstacleKinds;
    const problem = `has ${obstacles.length} kinds, which is past the limit of ${limit}`;
    yield { path: ['obstacles'], problem };
  }
  for (const [name, { symbol }] of obstacles) {
    const taken = meanings.get(symbol);
    if (taken === undefined) meanings.set(symbol, name);
    else
      yield { path: ['obstacles', name, 'symbol'], problem: `"${symbol}" already means ${taken}` };
  }
  const fault =
    faultInMap(settings.map, meanings) ??
    faultInDoors(settings) ??
    faultInSize(LEFT4SIM_VOCABULARY.world, settings, 'leaves');
  if (fault) yield fault;
}

function faultInDoors(settings: Settings): Fault | undefined {
  const { map, doors } = settings;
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
