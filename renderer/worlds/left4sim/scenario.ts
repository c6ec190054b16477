import { required } from '#core/errors';
import type { ScenarioJson } from '#core/worlds/files/editing';
import {
  baseOf,
  defaultsOf,
  draftExtending,
  groupsOf,
  kindsOf,
  readDraft,
  tidied,
  withFamily,
  withKind,
  withSetting,
} from '#core/worlds/left4sim/scenario/editing';
import { exitWarnings, strandedEntrances } from '#core/worlds/left4sim/scenario/exits';
import { examine } from '#core/worlds/left4sim/scenario/file';
import { MAP_SYMBOLS } from '#core/worlds/left4sim/scenario/settings';
import { LEFT4SIM, Left4SimScenario } from '#core/worlds/left4sim/world';

import type { Paint, ScenarioAdapter } from '../../panes/world/view';
import { obstacleColour } from './glyphs';

const RANDOM_DOORS =
  'Each episode draws its own entrance and exit, so painted ones count as floor.';

const FAMILY = 'Each episode generates its own map, whose exit can be reached in time.';

function paints(draft: ScenarioJson): Paint[] {
  const kinds = kindsOf(draft);
  const names = kinds.map(({ name }) => name);
  const obstacles = kinds.map(({ name, symbol, builtIn }) => ({
    name,
    symbol,
    colour: obstacleColour(name, names),
    lettered: !builtIn,
  }));
  const mark = { lettered: true, landmark: true };
  return [
    ...obstacles.filter(({ lettered }) => !lettered),
    { name: 'entrance', symbol: MAP_SYMBOLS.entrance, colour: 'map-survivor', ...mark },
    { name: 'exit', symbol: MAP_SYMBOLS.exit, colour: 'map-exit', ...mark },
    ...obstacles.filter(({ lettered }) => lettered),
  ];
}

export const LEFT4SIM_SCENARIOS: ScenarioAdapter = {
  world: LEFT4SIM,
  extending: draftExtending,
  read: readDraft,
  baseName: (draft) => baseOf(draft).name,
  defaults: defaultsOf,
  tidied,
  validate(draft, file) {
    const { settings, faults } = examine(tidied(draft), file);
    if (!settings) return { faults, warnings: [], doubtful: [] };
    const scenario = new Left4SimScenario(settings);
    if (settings.family) return { scenario, faults, warnings: [], doubtful: [], remark: FAMILY };
    const remark = settings.doors.random ? RANDOM_DOORS : undefined;
    const doubtful = strandedEntrances(settings);
    return { scenario, faults, warnings: exitWarnings(settings, doubtful), doubtful, remark };
  },
  groups: groupsOf,
  paints,
  symbols(draft) {
    const wall = required(kindsOf(draft).find(({ name }) => name === 'wall'));
    return { ...MAP_SYMBOLS, wall: wall.symbol };
  },
  withSetting,
  withFamily,
  withKind,
};
