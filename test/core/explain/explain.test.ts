import { describe, expect, test } from 'vitest';

import { episodeSeeds } from '#core/analysis/episodes';
import { required } from '#core/errors';
import { smallTree } from '#core/evolution/default/small-trees';
import { poseProblem } from '#core/evolution/problem';
import { explain, forProfiling, sharesOf } from '#core/explain/explain';
import { reasonsFor } from '#core/explain/why';
import { parseDocument } from '#core/language/checking/parse';
import { call, type Node, sizeOf } from '#core/language/program/node';
import { printNode } from '#core/language/program/print';
import { BUILTINS } from '#core/language/vocabulary/builtins';
import { Random } from '#core/random';
import { evaluating, valueIn } from '#core/testing/expressions';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { parseProgram, VOCABULARIES } from '#core/worlds/registry';
import { turnsOf } from '#core/worlds/turns';

import { hostFor, subjectIn, xml } from '../testing/support';

const basic = required(LEFT4SIM.scenario('basic'));
const host = hostFor(() => LEFT4SIM);
const textsOf = (tree: string) =>
  required(explain(subjectIn(tree).benched)[0]).sentences.map(({ text }) => text);

describe('the sentences', () => {
  test.each([
    [
      '(When (Greater 5 (Ammo Me)) (GoTo NearestAmmoBox))',
      ['If its ammo is below 5, go towards the nearest known ammo box.'],
    ],
    ['(When (Not (Or AmIHurt HaveIAmmo)) Wait)', ['If it is unhurt and it has no ammo, wait.']],
    [
      '(IfElse ExitKnown (GoTo NearestExit) LookLeft)',
      ['If it knows the way to an exit, go towards the nearest known exit.', 'Turn left.'],
    ],
    [
      '(IfElse (And ExitKnown (Greater 5 (Distance NearestExit (AgentLocation Me)))) Wait LookLeft)',
      [
        'If it knows the way to an exit and the distance from the nearest known exit to itself is below 5, wait.',
        'Turn left.',
      ],
    ],
    [
      '(Select (When (Chance 30 1) LookLeft) (When (Chance 60 1) LookRight))',
      [
        'If a 30% chance comes up, turn left.',
        'If the roll of the earlier 30% chance is within 60%, turn right.',
      ],
    ],
    [
      '(Fallback (Precondition AmIHurt :else "SUCCESS" LookLeft) (IfThenElse (Inverter AmIHurt) Wait LookLeft) (Parallel :failure_count 2 LookLeft Wait))',
      [
        'If it is hurt (and if not, succeed at once), turn left.',
        'If it is unhurt, wait; otherwise, turn left.',
        'Do these at the same time, until there is success in all of them or failure in 2 (turn left; wait).',
      ],
    ],
    [
      '(When AmIHurt (Do (When HaveIAmmo LookLeft) LookRight))',
      ['If it is hurt, (if it has ammo, turn left; or failing that, wait); then turn right.'],
    ],
    // Hurt and with no medikit, it does nothing.
    [
      '(IfElse AmIHurt (GoTo NearestMediKit) LookLeft)',
      ['If it is hurt, go towards the nearest known medikit.', 'If it is unhurt, turn left.'],
    ],
    [
      '(Select (off Wait) (When false Wait) (When (Greater 1 2) Wait) LookLeft LookRight)',
      ['Turn left.'],
    ],
    [
      '(When EnemiesInAttackRange (IfElse EnemiesInSight LookLeft Wait))',
      ['If a zombie is in range and a zombie is in sight, turn left.'],
    ],
    [
      '(ReactiveFallback (ReactiveSequence AmIHurt LookAround) (Timeout 2s (Reach NearestExit)))',
      [
        'While it is hurt, look all around.',
        'For at most 2s, walk all the way to the nearest known exit.',
      ],
    ],
    [
      xml('<Fallback><Dock/><Repeat num_cycles="-1"><Spin speed="2"/></Repeat></Fallback>'),
      ['Run Dock.', 'Again and again until that fails, run Spin (speed: 2).'],
    ],
  ])('%s', (tree, texts) => {
    expect(textsOf(tree)).toEqual(texts);
  });

  test("take a user's phrases, and otherwise the words of a name", () => {
    const functions = [
      { name: 'AlarmIsOn', type: 'condition', phrase: ['the alarm rings', 'all is quiet'] },
      {
        name: 'Heat',
        type: 'action',
        slots: [{ label: 'to', type: 'number' }],
        phrase: 'heat the oven to {to}°',
      },
      { name: 'OpenTheDoor', type: 'action' },
    ];
    const parse = (listed: object[]) =>
      parseDocument(
        {
          file: 'a.bt',
          text: '(world "w.json") (Select (When (Not AlarmIsOn) (Heat 200)) OpenTheDoor)',
        },
        VOCABULARIES,
        (file) => ({ file, text: JSON.stringify({ functions: listed }) }),
      );
    expect(explain(parse(functions))[0]?.sentences.map(({ text }) => text)).toEqual([
      'If all is quiet, heat the oven to 200°.',
      'Open the door.',
    ]);
    expect(
      parse(functions.with(1, { ...functions[1], phrase: 'heat to {degrees}' } as never))
        .diagnostics[0]?.message,
    ).toContain('Heat has no slot called "degrees"');
  });

  test('leave no gap in any phrase of a built-in world', () => {
    for (const { phrases, functions } of VOCABULARIES) {
      for (const [name, phrase] of phrases ?? []) {
        const labels = functions.find((fn) => fn.name === name)?.slots.map(({ label }) => label);
        if (!name.startsWith('(')) expect(labels, name).toBeDefined();
        for (const [, label] of String(phrase).matchAll(/\{(.*?)\}/g))
          expect(labels, name).toContain(label);
      }
    }
  });

  test('are eight or fewer for an evolved tree of about 40 nodes', () => {
    const tree = `(Select (Attack (AgentLocation NearestEnemyInAttackRange)) (GoTo NearestExit) (GoTo AttackerLocation)
      (When (Greater 11.25 (Ammo Me)) (GoTo NearestAmmoBox)) (When (Chance 6.91 4354) (Face RandomAmmoBox))
      (When (And AmIHurt (Greater 40 (Health Me))) (GoTo NearestMediKit)) (When (Not (Chance 33.86 676582)) (GoTo NearestBoundary)) (Avoid FarthestBoundary) LookLeft)`;
    expect(sizeOf(required(parseProgram(tree).trees[0]))).toBeGreaterThanOrEqual(36);
    expect(textsOf(tree)).toHaveLength(8);
  });
});

test('on random trees, the first option whose conditions are met and which can be done is what the tree does', async () => {
  const { primitives } = poseProblem(basic, { seed: 1 });
  const random = new Random(5);
  const leaf = (): Node => {
    const node = smallTree(primitives, random, 'action');
    return /\((?:Do|Select|When|IfElse|Set)|Rand/.test(printNode(node)) ? leaf() : node;
  };
  const grow = (depth: number): Node => {
    const fn = random.pick([BUILTINS.Select, BUILTINS.When, BUILTINS.IfElse]);
    if (depth === 0) return leaf();
    return call(
      fn,
      fn.slots.map(({ type }) =>
        type === 'action' ? grow(random.below(depth)) : smallTree(primitives, random, type),
      ),
    );
  };
  let checked = 0;
  for (let count = 0; count < 60; count++) {
    const program = parseProgram(
      `(Select ${printNode(grow(4))} ${printNode(grow(3))} (GoTo NearestBoundary))`,
    );
    const options = required(explain(program)[0]).sentences.flatMap((sentence) => sentence.options);
    const asked = options.map(({ guards, branch }) => ({
      guards: guards.map(({ place, holds }) => ({ node: { ...place.node }, holds })),
      needs: branch.node.children.map((node) => ({ ...node })),
      written: branch.origins[0],
    }));
    const expressions = asked.flatMap(({ guards, needs }) => [
      ...guards.map(({ node }) => node),
      ...needs,
    ]);
    for await (const { turn, agents } of turnsOf(host, {
      scenario: basic,
      program: evaluating(program, expressions),
      seed: count,
    })) {
      const { decision, acts } = required(agents[0]);
      if (turn > 40 || acts.length === 0) break;
      const expected = asked.find(
        ({ guards, needs }) =>
          guards.every(({ node, holds }) => valueIn(decision, node)?.kind === String(holds)) &&
          needs.every((node) => valueIn(decision, node)?.kind !== 'missing'),
      );
      expect(acts[0]?.node && acts[0].origins[0], printNode(required(program.trees[0]))).toBe(
        expected?.written,
      );
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(1000);
});

test('shares count each use of a define apart, and pass over what is switched off', () => {
  const program = parseProgram(
    '(define Spin LookLeft) (Select (off (Do Wait Wait)) (When (Greater 101 Turn) Spin) (When AlliesInSight Spin) Spin)',
  );
  const scenario = LEFT4SIM.parseScenario({
    file: 's',
    text: '{ "turns": 400, "spawning": { "start": { "zombies": 0 }, "wave": { "zombies": 0 } } }',
  });
  const profiled = forProfiling(program);
  expect(
    sharesOf(explain(program), profiled, scenario.profile(profiled, episodeSeeds(1, 2))),
  ).toEqual([[0.25, 0, 0.75]]);
});

test.each([
  ['an action tree', 'Select'],
  ['a task tree', 'ReactiveFallback'],
])('%s says why it did this, and why not that', (_, root) => {
  const program = parseProgram(
    `(${root} (GoTo NearestExit) (When (And HaveIAmmo (Greater 5 (Ammo Me))) LookLeft) (When (Not AmIHurt) LookRight) Wait)`,
  );
  const [decisions] = basic.decisions(program, 1);
  const reasons = reasonsFor(
    required(explain(program)[0]),
    program.vocabulary,
    required(decisions?.[0]),
  );
  expect(reasons.map((reason) => reason?.text)).toEqual([
    'No, because it knows of no way to an exit.',
    'No, because its ammo is at least 5 (it is 10).',
    'Yes, because it is unhurt.',
    'No, because 3 comes first.',
  ]);
});
