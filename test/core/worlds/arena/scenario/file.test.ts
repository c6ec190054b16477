import { expect, test } from 'vitest';

import { BUILT_IN } from '#core/worlds/arena/scenario/built-in';
import { readSettings } from '#core/worlds/arena/scenario/file';
import { ARENA } from '#core/worlds/arena/world';
import { LEFT4SIM } from '#core/worlds/left4sim/world';

import { arenaOf, bot } from '../support';

const settingsOf = (json: string) => readSettings({ file: 'copy.json', text: json });

test.each(BUILT_IN)('$name is sound, and its file gives it back', (settings) => {
  expect(settingsOf(ARENA.scenario(settings.name.toUpperCase())!.json)).toEqual(settings);
});

test('opponents are named as stock bots, as files or in full, and a scenario then needs no file', () => {
  const opponents = [' MIRROR-evo', 'mizor.bt', { name: 'Statue', tree: '(world arena) Wait' }];
  const scenario = arenaOf({ opponents, turns: 200 });
  const copy = settingsOf(scenario.json);
  expect(copy.opponents.map(({ name }) => name)).toEqual(['Mirror-Evo', 'mizor', 'Statue']);
  expect(copy.opponents[1].tree).toBe(
    settingsOf(arenaOf({ opponents: 'Mizor' }).json).opponents[0].tree,
  );
});

test('a scenario can be played against other trees', () => {
  const against = arenaOf({ turns: 300 }).against!([{ name: 'Mirror', program: bot('Mirror') }]);
  expect(against.json).toBe(arenaOf({ turns: 300, opponents: ['mirror'] }).json);
});

test.each([
  [
    { opponents: ['Export'] },
    'opponents[0] cannot play. There is no bot called "Export". Choose Expert,',
  ],
  [
    { opponents: [{ name: 'A', tree: '(world arena) (Fire Fire)' }] },
    'opponents[0] cannot play. A:1:',
  ],
  [{ opponents: ['../forager.bt'] }, 'opponents[0] cannot play. examples/forager.bt:'],
  [{ opponents: [7] }, 'opponents[0] must be the name of a bot, the path of a tree file, or'],
  [
    { opponents: Array.from({ length: 8 }, () => ({ name: 'A', tree: 'Wait' })) },
    'opponents must be at most 7, to leave a seat in a match of 8, but there are 8.',
  ],
  [{ opponents: Array.from({ length: 9 }, () => 'Expert') }, 'but there are 9'],
  [{ objective: 'kills' }, 'objective must be "damage" or "frags", not "kills"'],
  [{ weapons: { snipper: {} } }, 'weapons.snipper is not a setting. Did you mean sniper?'],
  [{ weapons: { sniper: { range: 5 } } }, 'leastRange is 10, which is above its range (5)'],
  [
    { weapons: { hammer: { heldAtStart: false }, pistol: { heldAtStart: false } } },
    'one that is heldAtStart',
  ],
  [{ map: ['S..'] }, 'map has 1 start for 2 players'],
  [{ map: ['SS#9'] }, '(row 1, column 4) has a spot (sniper) that no route joins'],
  [{ map: ['SSX'] }, 'unknown character "X"'],
  [{ map: ['SS'.padEnd(200, 'v'), 'v'.repeat(200), 'v'.repeat(200)] }, 'past the limit of 500'],
  [{ world: 'left4sim' }, 'world must be "arena", not "left4sim"'],
])('%j is refused with its cause', (file, message) => {
  expect(() => arenaOf(file)).toThrow(message);
});

test("another world refuses an arena's file by name", () => {
  expect(() => LEFT4SIM.parseScenario({ file: 'duel.json', text: arenaOf({}).json })).toThrow(
    'world must be "left4sim", not "arena"',
  );
});
