import { expect, test } from 'vitest';

import { rematchSeed } from '#core/analysis/round-robin';

import { espalier, json, write } from '../support';

test('a round robin ranks its trees, and a pairing is what eval gives against that opponent', () => {
  write('idle.bt', '(world arena) Wait');
  write('gunner.bt', '(world arena) (Do (Aim (AgentLocation NearestEnemy)) Fire)');
  const settings = { turns: 150, player: { sightAngle: 360 }, map: ['S...S'] };
  write('cell.json', JSON.stringify({ ...settings, opponents: ['idle.bt'] }));
  const flags = '--scenario cell.json --episodes 4 --workers 1';
  const { fitness, frags, deaths } = json(`eval gunner.bt ${flags}`);
  const again = json(`eval gunner.bt ${flags} --seed ${rematchSeed(1)}`);
  expect(again.fitness).not.toBe(fitness);
  expect(frags).toBeGreaterThan(0);
  expect(json(`round-robin idle.bt gunner.bt ${flags}`)).toMatchObject({
    better: 'higher',
    leader: { name: 'gunner', fitness: again.fitness },
    standings: [
      { rank: 1, name: 'gunner', wins: 1, against: [{ name: 'idle', fitness, frags, deaths }] },
      { rank: 2, name: 'idle', wins: 0 },
    ],
  });
  expect(espalier('round-robin idle.bt gunner.bt --scenario basic').stderr).toContain(
    '"basic" is a scenario for Left4Sim',
  );
});
