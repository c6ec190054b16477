import { JsonFile } from '#core/json-file';
import {
  baseOf,
  defaultsOf,
  draftExtending,
  furnished,
  tidied,
} from '#core/worlds/arena/scenario/editing';
import { examine, readSettings } from '#core/worlds/arena/scenario/file';
import { SETTING_GROUPS } from '#core/worlds/arena/scenario/form';
import {
  MAP_SYMBOLS,
  PICKUP,
  PICKUP_LABELS,
  PICKUP_SYMBOLS,
  PICKUPS,
  WEAPONS,
} from '#core/worlds/arena/scenario/settings';
import { ARENA, ArenaScenario } from '#core/worlds/arena/world';
import { withValue } from '#core/worlds/files/editing';

import type { Paint, ScenarioAdapter } from '../../panes/world/view';

const NO_OPPONENTS = 'With no opponents, only a file of two trees or more can play.';

function colourOf(kind: number): string {
  if (kind < WEAPONS.length) return 'map-weapon';
  if (kind <= PICKUP.largeHealth) return 'map-medikit';
  return kind <= PICKUP.largeShield ? 'map-shield' : 'map-ammo';
}

const PICKUP_PAINTS = PICKUPS.map((name, kind) => ({
  name: PICKUP_LABELS[name].toLowerCase(),
  symbol: PICKUP_SYMBOLS.charAt(kind),
  colour: colourOf(kind),
  lettered: true,
  landmark: true,
}));

/** Items come first, since the digit keys choose the first nine paints and weapons are written as digits. */
const PAINTS: readonly Paint[] = [
  { name: 'wall', symbol: MAP_SYMBOLS.wall, colour: 'map-edge' },
  { name: 'pit', symbol: MAP_SYMBOLS.pit, colour: 'map-pit' },
  {
    name: 'start',
    symbol: MAP_SYMBOLS.start,
    colour: 'map-seat-1',
    lettered: true,
    landmark: true,
  },
  ...PICKUP_PAINTS.slice(WEAPONS.length),
  ...PICKUP_PAINTS.slice(0, WEAPONS.length),
];

export const ARENA_SCENARIOS: ScenarioAdapter = {
  world: ARENA,
  extending: draftExtending,
  read(source, readUsed) {
    readSettings(source, readUsed);
    return new JsonFile(source).value;
  },
  baseName: (draft) => baseOf(draft).name,
  defaults: defaultsOf,
  tidied,
  validate(draft, file, readUsed) {
    const { settings, faults } = examine(tidied(draft), file, readUsed);
    return {
      scenario: settings && new ArenaScenario(settings),
      faults,
      warnings: settings?.opponents.length === 0 ? [NO_OPPONENTS] : [],
      doubtful: faults.flatMap(({ cell }) => cell ?? []),
    };
  },
  groups: () => SETTING_GROUPS,
  paints: () => PAINTS,
  symbols: () => ({ ...MAP_SYMBOLS, entrance: MAP_SYMBOLS.start, exit: MAP_SYMBOLS.start }),
  furnished,
  withSetting: withValue,
};
