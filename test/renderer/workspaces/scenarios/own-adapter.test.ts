import { expect, test } from 'vitest';

import { portableScenario } from '#core/worlds/own/scenario-file';
import { declaredWorld } from '#core/worlds/own/world';

import { ownAdapter } from '../../../../renderer/workspaces/scenarios/own-adapter';
import { movedTo } from '../../../../renderer/workspaces/scenarios/paths';
import { FORAGE } from '../../../support/own-world';

const settings = {
  ...FORAGE.settings,
  hasRain: false,
  season: { default: 'spring', choices: ['spring', 'winter'], label: 'Time of year' },
  motto: 'Eat',
};
const world = declaredWorld({
  file: '/w/world.json',
  text: JSON.stringify({ ...FORAGE, settings }),
});
const adapter = ownAdapter(world);
const blank = adapter.extending('default');

test('each setting of a vocabulary gets the field that suits it', () => {
  const fields = adapter.groups(blank).at(-2)?.fields;
  expect(fields?.map(({ label, kind }) => [label, kind])).toEqual([
    ['Cells', 'number'],
    ['Length', 'number'],
    ['Has rain', 'flag'],
    ['Time of year', 'choice'],
    ['Motto', 'line'],
  ]);
});

test('each setting can be given a range, which alone is saved', () => {
  const kinds = adapter
    .groups(blank)
    .at(-1)
    ?.fields.map(({ kind }) => kind);
  expect(kinds).toEqual(['range', 'range', 'values', 'values', 'values']);
  const draft = adapter.withSetting(blank, ['ranges', 'cells'], [3, 9]);
  expect(adapter.tidied(draft)['ranges']).toEqual({ cells: [3, 9] });
  expect([blank, draft].map((each) => adapter.groups(each).at(-2)?.help)).toEqual([
    undefined,
    expect.stringContaining('draws Cells from Ranges'),
  ]);
  expect(adapter.validate(draft, 'a.json').scenario?.family).toBeDefined();
  expect(adapter.tidied(adapter.withSetting(draft, ['ranges', 'cells'], undefined))).toEqual(blank);
});

test('a value that the world refuses is a fault of its field', () => {
  const { scenario, faults } = adapter.validate(
    adapter.withSetting(blank, ['settings', 'cells'], 2.5),
    'a.json',
  );
  expect(scenario).toBeUndefined();
  expect(faults).toEqual([
    { path: ['settings', 'cells'], problem: 'must be a whole number from 2 to 100, not 2.5' },
  ]);
});

test('an archived scenario is saved with only its differences, and a path to its world from there', () => {
  const { json } = world.parseScenario({
    file: 'wet',
    text: '{ "settings": { "hasRain": true } }',
  });
  const clean = adapter.read({ file: 'run 1', text: json });
  const home = { origin: 'run 1', path: null, revision: null, text: null };
  expect(adapter.tidied(movedTo({ adapter, home, clean }, clean, '/w/more/wet.json'))).toEqual({
    version: 1,
    world: '../world.json',
    settings: { hasRain: true },
  });
  expect(JSON.stringify(portableScenario(json))).not.toContain('/w/');
});
