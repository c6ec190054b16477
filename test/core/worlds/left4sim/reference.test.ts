import { expect, test } from 'vitest';

import { printProgram } from '#core/language/program/print';
import type { Program } from '#core/language/program/program';
import type { Random } from '#core/random';
import type { Frame } from '#core/worlds/left4sim/replay/frame';
import { openReplay } from '#test/support/left4sim-replay';
import { readSettings } from '#core/worlds/left4sim/scenario/file';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { parseProgram } from '#core/worlds/registry';
import { randomProgram } from '#test/support/random-program';
import { randomScenarioFile } from '#test/support/random-scenario';
import { propertyRandom } from '#test/support/seeds';

import { referenceEpisode, referenceMeasures } from './reference/play';
import type { State } from './reference/state';
import { programAt, scenarioOf, seedsTo } from './support';

/** Random trees seldom get far, so some cases play trees that explore, forage and share. */
const TRAVELLERS = [
  programAt('test/fixtures/agreement/four.bt'),
  programAt('test/fixtures/agreement/pair.bt'),
  programAt('examples/thesis/explorer.bt'),
  parseProgram('(Select (GoTo NearestAmmoBox) (GoTo NearestFreeBoundary) (GoTo RandomMediKit))'),
];

function randomTeam(random: Random): Program {
  if (random.chance(0.25)) return random.pick(TRAVELLERS);
  const team = random.pick([1, 1, 1, 2, 2, 3, 5, 1, 2, 3, 4, 16]);
  const functions = random.pick(['all', 'all', 'thesis'] as const);
  return randomProgram(LEFT4SIM.vocabulary, random, { team, functions });
}

function summaryOfFrame({ survivors, zombies, items }: Frame): string {
  return JSON.stringify([
    survivors.map((me) => [me.x, me.y, me.facing, me.life, me.ammo, me.kills, me.known.join('')]),
    zombies.map(({ x, y, life }) => [x, y, life]),
    items.map(({ x, y, kind }) => [x, y, kind]),
  ]);
}

function summaryOfState({ team, zombies, cells }: State): string {
  return JSON.stringify([
    team.map(({ cell, facing, life, ammo, kills, memory }) => {
      const known = cells.map((each) => Number(memory.has(each))).join('');
      return [cell.x, cell.y, facing, Math.max(0, life), ammo, kills, known];
    }),
    zombies.map(({ cell, life }) => [cell.x, cell.y, life]),
    cells.filter(({ item }) => item).map(({ x, y, item }) => [x, y, item]),
  ]);
}

test.each(seedsTo(4))(
  'the engine plays the same episodes as the plain rules (batch %i)',
  (batch) => {
    const random = propertyRandom(batch);
    for (let round = 0; round < 25; round++) {
      const scenario = scenarioOf(randomScenarioFile(random));
      const settings = readSettings({ file: 'test.json', text: scenario.json });
      // Two teams share each scenario, so anything that one leaves behind would show in the other.
      for (const program of [randomTeam(random), randomTeam(random)]) {
        if (program.trees.length > 5 && settings.map.join('').length < 60) continue;
        const seed = random.below(2 ** 32);
        const replay = openReplay(scenario, program, seed);
        const where = `round ${round}:\n${printProgram(program)}${settings.map.join('\n')}`;
        let last: State | undefined;
        for (last of referenceEpisode(settings, program, seed)) {
          const frame = replay.frameAt(last.turn);
          expect(summaryOfFrame(frame), `turn ${last.turn} of ${where}`).toBe(summaryOfState(last));
        }
        const table = scenario.play(program, [seed]);
        expect(table.turns[0], where).toBe(last!.turn);
        expect([...table.values], where).toEqual(
          last!.team.flatMap((me) => referenceMeasures(last!, me)),
        );
      }
    }
  },
);
