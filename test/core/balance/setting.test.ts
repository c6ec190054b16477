import { expect, test } from 'vitest';

import { SettingRange, settingNamed } from '#core/balance/setting';
import { ARENA } from '#core/worlds/arena/world';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { declaredWorld } from '#core/worlds/own/world';
import { FORAGE } from '#test/support/own-world';

const BASIC = LEFT4SIM.scenario('basic')!;
const rangeOf = (name: string, low: number, high: number): SettingRange =>
  new SettingRange(BASIC, {}, name, low, high);
const fieldsAt = (range: SettingRange, value: number) => JSON.parse(range.scenarioAt(value).json);

test('a setting is found in any letter case, and by the end of its name', () => {
  expect(settingNamed(BASIC, ' Wave.ZOMBIES').name).toBe('spawning.wave.zombies');
  expect(settingNamed(BASIC, 'stimuli.fade[1]').path).toEqual(['stimuli', 'fade', 1]);
  expect(settingNamed(ARENA.scenario('arena')!, 'pistol.damage').name).toBe(
    'weapons.pistol.damage',
  );
});

test.each([
  ['zombies', 0, 9, '"zombies" could be spawning.start.zombies or spawning.wave.zombies.'],
  ['spawning.intervall', 1, 9, 'Did you mean spawning.interval?'],
  ['items', 1, 9, 'Choose items.medikitLife or items.ammoBoxRounds.'],
  ['doors.random', 0, 1, 'basic has no number called "doors.random"'],
  ['version', 1, 2, 'basic has no number called "version"'],
  ['turns', 9, 9, 'must rise'],
  ['turns', 0, 9, /^turns cannot be 0: .?turns.? must be a whole number from 1/],
  ['startLife', 1, 5000, 'which is above survivor.fullLife'],
])('%s from %d to %d is refused', (name, low, high, message) => {
  expect(() => rangeOf(name, low, high)).toThrow(message);
});

test('a wrong name is answered with the groups of settings, where there are too many to list', () => {
  const arena = ARENA.scenario('arena')!;
  expect(() => settingNamed(arena, 'luck')).toThrow(
    'Choose turns, player.*, weapons.* or items.*.',
  );
  expect(() => settingNamed(arena, 'weapons')).toThrow(
    'Choose weapons.hammer.*, weapons.pistol.*,',
  );
});

test('only values that the reader takes are tried', () => {
  expect(rangeOf('startAmmo', 0, 3).spread(10)).toEqual([0, 1, 2, 3]);
  expect(rangeOf('survivor.weapon.aim', 0, 1).spread(4)).toEqual([0, 0.3, 0.53, 0.77, 1]);
  expect(rangeOf('lookAngle', 45, 180).spread(10)).toEqual([45, 90, 135, 180]);
});

test("a user's setting keeps to its choices, and to whole numbers while those will do", () => {
  const settings = { speed: { default: 1, choices: [0.5, 1, 1.25, 4, 9] }, foes: 3 };
  const text = JSON.stringify({ ...FORAGE, simulator: { module: 'a.mjs' }, settings });
  const scenario = declaredWorld({ file: '/w/world.json', text }).scenario('default')!;
  expect(new SettingRange(scenario, {}, 'speed', 0.5, 4).spread(10)).toEqual([0.5, 1, 1.25, 4]);
  const foes = new SettingRange(scenario, {}, 'foes', 1, 6);
  expect([foes.between(1, 6, 0.45), foes.between(3, 4, 0.5)]).toEqual([3, 3.5]);
});

test("a family's range is held at one value, or one of its ends is moved", () => {
  const varied = LEFT4SIM.scenario('varied')!;
  const zombiesAt = (name: string, value: number): unknown =>
    fieldsAt(new SettingRange(varied, { extends: 'varied' }, name, 100, 400), value).family.zombies;
  expect(zombiesAt('family.zombies', 200)).toEqual([200, 200]);
  expect(zombiesAt('family.zombies[1]', 200)).toEqual([50, 200]);
});

test('a field that follows the varied one goes on doing so, and a list keeps its other items', () => {
  expect(fieldsAt(rangeOf('survivor.fullLife', 10, 500), 20).survivor.startLife).toBe(20);
  const [, ...others] = JSON.parse(BASIC.json).stimuli.fade;
  expect(fieldsAt(rangeOf('fade.0', 1, 9), 7).stimuli.fade).toEqual([7, ...others]);
});
