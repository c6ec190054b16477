import { expect, test } from 'vitest';

import { episodeSeeds } from '#core/analysis/episodes';
import { faultIn } from '#core/worlds/controllers/recording';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { parseProgram } from '#core/worlds/registry';

import { espalier, write } from '../support';

const RARELY_WRONG = `(var x number)
(Fallback
  (Sequence (Equal Turn 2) (Chance 3 1) (Script "x += 1"))
  LookLeft)`;

test("eval gives the file, line and first episode of a tick's error", () => {
  const [scenario, program] = [LEFT4SIM.scenario('escape')!, parseProgram(RARELY_WRONG)];
  const first = episodeSeeds(1, 300).findIndex((seed) =>
    faultIn(() => scenario.play(program, [seed])),
  );
  expect(first).toBeGreaterThan(2);
  write('a.bt', RARELY_WRONG);
  const { status, stderr } = espalier('eval a.bt --scenario escape --episodes 300');
  expect(status).toBe(1);
  expect(stderr).toContain('a.bt:3:49: On turn 2: In the script "x += 1", x has no value.');
  expect(stderr).toContain(`This was in episode ${first + 1}.`);
});
