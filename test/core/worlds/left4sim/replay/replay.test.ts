import { expect, test } from 'vitest';

import { parseProgram } from '#core/worlds/registry';
import { openReplay } from '#test/support/left4sim-replay';

import { builtIn, framesOf, programAt, scenarioOf, seedsTo } from '../support';

const basic = builtIn('basic');
const team = programAt('examples/scouts.bt');

test('a replay ends as the scored episode did', () => {
  for (const seed of seedsTo(10)) {
    const replay = openReplay(basic, team, seed);
    const table = basic.play(team, [seed]);
    expect(replay.table).toEqual(table);
    expect(replay.lastTurn).toBe(table.turns[0]);
  }
});

test('frames are the same in any order, and whatever is played in between', () => {
  const replay = openReplay(basic, team, 3);
  const events = structuredClone(replay.events);
  const frames = framesOf(replay);
  for (const turn of [40, 7, 8, 8, 0, replay.lastTurn]) {
    basic.play(team, [turn]);
    expect(replay.frameAt(turn)).toEqual(frames[turn]);
  }
  expect([replay.frameAt(-3).turn, replay.frameAt(9999).turn]).toEqual([0, replay.lastTurn]);
  expect(replay.events).toEqual(events);
});

test('the events account for every kill, bite and ending in the frames', () => {
  const seen = new Set<string>();
  for (const seed of seedsTo(6)) {
    const replay = openReplay(basic, team, seed);
    const frames = framesOf(replay);
    const count = (kind: string): number =>
      replay.events.filter((event) => event.kind === kind).length;
    const { survivors } = replay.frameAt(replay.lastTurn);
    expect(count('kill')).toBe(survivors.reduce((sum, { kills }) => sum + kills, 0));
    expect(count('kill')).toBe(
      frames.flatMap(({ shots }) => shots).filter(({ hit }) => hit).length,
    );
    expect(count('bite')).toBe(frames.flatMap(({ bites }) => bites).length);
    expect(count('escaped')).toBe(survivors.filter(({ status }) => status === 'escaped').length);
    expect(count('exitSeen')).toBeGreaterThanOrEqual(count('escaped'));
    for (const { kind } of replay.events) seen.add(kind);
  }
  expect([...seen]).toEqual(
    expect.arrayContaining(['kill', 'bite', 'pickup', 'exitSeen', 'escaped']),
  );
});

test('the events of a long siege are thinned out, and still span it', () => {
  const siege = scenarioOf({ turns: 4000, zombie: { weapon: { damage: 0 } } });
  const replay = openReplay(siege, parseProgram('LookLeft '.repeat(4)), 1);
  const bites = replay.events.filter(({ kind }) => kind === 'bite');
  expect(bites.length).toBeLessThan(1000);
  expect(bites.at(-1)!.turn).toBeGreaterThan(3900);
  expect(replay.frameAt(replay.lastTurn).bites.length).toBeGreaterThan(2);
});
