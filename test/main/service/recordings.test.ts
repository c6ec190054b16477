import { expect, test } from 'vitest';

import { printProgram } from '#core/language/program/print';
import { takeSeat, teamOf } from '#core/play/game';
import { parseProgram, worldNamed } from '#core/worlds/registry';
import { tickErrorIn } from '#core/worlds/tick-error';
import { openService } from '#test/support/service';

const WORLDS = [
  ['left4sim', '(Do LookLeft LookLeft)'],
  ['arena', '(Do LookLeft Fire)'],
] as const;

function settingOf(name: string, tree = 'Wait') {
  const world = worldNamed(name);
  const scenario = world.scenario(world.scenarioNames[0])!;
  const program = parseProgram(`(world ${name}) ${tree}`);
  const request = { scenario: scenario.json, program: printProgram(program), seed: 5 };
  return { world, scenario, program, request };
}

test.each(WORLDS)('%s is recorded as plain JSON, and as it was scored', async (name, tree) => {
  const { scenario, program, request } = settingOf(name, tree);
  const recording = await openService({ workers: 1 }).api.evaluation.record(request);
  const { turns, values } = scenario.play(program, [5]);
  expect(recording).toMatchObject({ format: name, lastTurn: turns[0], row: [...values] });
  expect(JSON.parse(JSON.stringify(recording))).toEqual(recording);
  expect(tickErrorIn({ scenario, program, seed: 5 }, recording)).toBeUndefined();
});

test.each(WORLDS)('a person who played alone in %s is recorded', async (name) => {
  const { world, scenario } = settingOf(name);
  const allies = teamOf(world.vocabulary, []);
  const seat = takeSeat(scenario, allies, 5);
  for (const input of ['LookLeft', '', 'LookRight']) seat.play(input);
  const ended = seat.finish();
  const recording = await openService({ workers: 1 }).api.evaluation.record({
    scenario: ended.scenario.json,
    program: printProgram(allies),
    seed: 5,
    person: { name: 'Ada', inputs: seat.inputs },
  });
  expect(recording).toMatchObject({ lastTurn: 3, row: [...ended.table.values] });
});

test.each(WORLDS)('a recording of %s ends before the turn whose tick fails', async (name) => {
  const tree = '(var x number) (Sequence LookLeft LookLeft (Script "x += 1"))';
  const { scenario, program, request } = settingOf(name, tree);
  const recording = await openService({ workers: 1 }).api.evaluation.record(request);
  expect(recording).toMatchObject({ row: null, failure: null });
  expect(tickErrorIn({ scenario, program, seed: 5 }, recording)?.message).toContain(
    `On turn ${recording.lastTurn + 1}: `,
  );
});
