import { describe, expect, test } from 'vitest';

import { openBench } from '#core/bench/replay';
import { required } from '#core/errors';
import { inOurLanguage } from '#core/formats/importing';
import { printNode } from '#core/language/program/print';
import { patternText } from '#core/testing/patterns';
import { situationAt } from '#core/testing/pins';
import { Reach } from '#core/testing/reach';
import { readTests } from '#core/testing/read';
import { ticksOf } from '#core/testing/recordings';
import { runTest, subjectOf } from '#core/testing/run';
import {
  inlineName,
  pinText,
  recordingText,
  standalone,
  withoutTest,
  withTest,
} from '#core/testing/write';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { parseProgram, worldOf } from '#core/worlds/registry';
import { turnsOf } from '#core/worlds/turns';

import { xmlDocument } from '#test/support/xml';
import { hostFor, subjectIn, verdictOn, xml } from './support';

const SHOOT = '(Attack (AgentLocation NearestEnemyInAttackRange))';
const EXPLORER = `(Select ${SHOOT} (GoTo NearestExit) (GoTo NearestBoundary))`;
const host = hostFor(() => LEFT4SIM);

/** A pin of the first turn from `after` on which a tree does something of this name. */
async function pinOf(
  tree: string,
  name: string,
  sense: 'does' | 'never',
  { after = 1, member = 0 } = {},
) {
  const program = parseProgram(tree);
  const world = worldOf(program);
  const episode = { scenario: required(world.scenario(world.scenarioNames[0])), program, seed: 6 };
  for await (const { turn, agents } of turnsOf(host, episode)) {
    const act = agents[member]?.acts.find((each) => each.name === name);
    if (!act || turn < after) continue;
    const { situation } = await situationAt(host, episode, { turn, member });
    const scenario = inlineName(episode.scenario);
    return {
      turn,
      text: pinText({ ...situation, name: 'pinned', sense, pattern: patternText(act), scenario }),
    };
  }
  throw new Error(`It never does ${name}`);
}

describe('a pinned turn', () => {
  test('keeps its situation when an edit changes the whole episode', async () => {
    const { text, turn } = await pinOf(EXPLORER, 'Attack', 'does');
    expect(turn).toBeGreaterThan(1);
    expect(await verdictOn(EXPLORER, text)).toMatchObject({ passed: true });
    // It would never have walked to that place.
    expect(await verdictOn(`(Select ${SHOOT} LookLeft)`, text)).toMatchObject({ passed: true });
    const broken = await verdictOn(`(Select (GoTo NearestBoundary) ${SHOOT})`, text);
    expect(broken).toMatchObject({ passed: false, moment: { turn } });
    expect(broken.message).toBe(
      `On turn ${turn} it does (GoTo NearestBoundary), and not ${SHOOT}.`,
    );
    expect(broken.moment?.nodes.map(printNode)).toEqual(['(GoTo NearestBoundary)']);
  });

  test('lets the edited tree ask what the first never did', async () => {
    const { text, turn } = await pinOf(EXPLORER, 'Attack', 'never');
    const asking = (limit: number) =>
      `(Select (When (And HaveIAmmo (Greater Turn ${limit})) LookLeft) ${SHOOT})`;
    expect((await verdictOn(asking(turn - 1), text)).passed).toBe(true);
    expect((await verdictOn(asking(turn), text)).passed).toBe(false);
  });

  test('is not got round by another spelling of the same target', async () => {
    const { text } = await pinOf(EXPLORER, 'Attack', 'never');
    expect(await verdictOn('(Attack (AgentLocation NearestEnemy))', text)).toMatchObject({
      passed: false,
    });
    expect(await verdictOn('(Attack (AgentLocation Me))', text)).toMatchObject({ passed: true });
  });

  test.each([
    ['a plan', '(Do LookLeft (GoTo NearestBoundary) LookRight)', 'LookRight'],
    ['a sequence', '(Sequence LookLeft (GoTo NearestBoundary) LookRight)', 'LookRight'],
    [
      'a var',
      '(var n 0) (IfElse (Greater n 5) LookRight (Do (Set n (Add n 1)) LookLeft))',
      'LookRight',
    ],
  ])(
    'holds in the middle of %s, also after an edit that changes the first turns',
    async (_, tree, name) => {
      const { text } = await pinOf(tree, name, 'does', { after: 12 });
      expect(await verdictOn(tree, text)).toMatchObject({ passed: true });
      const edited = tree.replace('LookLeft', '(IfElse (Greater 2 Turn) Wait LookLeft)');
      expect(await verdictOn(edited, text)).toMatchObject({ passed: true });
      expect(await verdictOn(tree.replace('LookRight', 'LookLeft'), text)).toMatchObject({
        passed: false,
      });
    },
  );

  test('is about one member of a team, and works in the arena', async () => {
    const { text } = await pinOf(`LookLeft ${EXPLORER}`, 'GoTo', 'does', { after: 4, member: 1 });
    expect((await verdictOn(`Wait ${EXPLORER}`, text)).passed).toBe(true);
    expect((await verdictOn(`${EXPLORER} LookLeft`, text)).passed).toBe(false);
    const arena = await pinOf('(world arena) (Do (GoTo NearestBoundary) Fire)', 'Fire', 'does', {
      after: 5,
    });
    expect((await verdictOn('(world arena) (Do LookLeft Fire)', arena.text)).passed).toBe(true);
    expect((await verdictOn('(world arena) LookLeft', arena.text)).passed).toBe(false);
  });

  test('fails with that cause once its scenario has changed', async () => {
    const { text } = await pinOf(EXPLORER, 'Attack', 'does');
    const { message } = await verdictOn(EXPLORER, text.replace('(seed 6)', '(seed 8)'));
    expect(message).toMatch(/^The episode no longer leads to the same turn/);
  });
});

const COOK = xml(
  '<ReactiveFallback><Sequence><Smoke/><Heat degrees="0"/></Sequence><Stir/></ReactiveFallback>',
);

describe('a bench recording', () => {
  const changes = [
    { tick: 1, of: 'stub', name: 'Smoke', text: 'F' },
    { tick: 1, of: 'stub', name: 'Stir', text: 'R' },
    { tick: 5, of: 'stub', name: 'Smoke', text: 'S' },
  ] as const;
  const replay = openBench(subjectIn(COOK).benched, { ticks: 5, member: 0, changes });
  const text = recordingText('smoke', { periodMs: undefined, tree: 0 }, ticksOf(replay, 5));

  test('is written with like ticks together', () => {
    expect(text).toBe(`(bench "smoke"
  (ticks 4 RUNNING (given Smoke=F Stir=R)
    (calls (Smoke F) (Stir R)))
  (tick SUCCESS (given Smoke=S)
    (calls (Smoke S) (Heat S degrees=0) (Stir halt))))`);
  });

  test.each([
    [COOK, true, '5 ticks went as recorded.'],
    [
      COOK.replace('"0"', '"200"'),
      false,
      'On tick 5 it calls (Heat S degrees=200) in place of (Heat S degrees=0).',
    ],
    [COOK.replaceAll('Reactive', ''), false, 'On tick 2 it calls (Stir R) in place of (Smoke F).'],
    [
      COOK.replace('Stir', 'Mix'),
      false,
      'The tree has no leaf called "Stir". It has Smoke, Heat and Mix.',
    ],
  ])('%#: gives its verdict', async (tree, passed, message) => {
    expect(await verdictOn(tree, text)).toMatchObject({ passed, message });
  });
});

test('a recording may list conditions, but nothing that is gone', async () => {
  const verdict = (calls: string) =>
    verdictOn(
      '(When AmIHurt LookLeft)',
      `(bench "b" (tick (given AmIHurt=true) (calls ${calls} (LookLeft S))))`,
    );
  expect((await verdict('(AmIHurt S)')).passed).toBe(true);
  expect((await verdict('(Smoke S)')).message).toContain('no leaf called "Smoke"');
});

describe('a rate', () => {
  const rate = (bound: string) =>
    verdictOn(EXPLORER, `(rate "r" (${bound}) (scenario basic) (episodes 400))`);

  test('fails only beyond sampling error, stops once it is clear, and is the same every time', async () => {
    const [low, high] = [await rate('at-least kills 0.5'), await rate('at-least escaped 99%')];
    expect([low.passed, high.passed]).toEqual([true, false]);
    expect(high.message).toMatch(/in 25 episodes of basic .* so it is not at least 99.0%/);
    expect((await rate('at-least fitness 50%')).message).toBe(
      'Fitness is not a rate, so its bound is a number without "%".',
    );
    const { message } = await verdictOn(EXPLORER, '(rate "r" (at-least escaped 1) (episodes 100))');
    expect(message).toBe(
      (await verdictOn(EXPLORER, '(rate "r" (at-least escaped 100%) (episodes 100))')).message,
    );

    const { played } = low;
    const table = await host.play({ ...required(played), episodes: 400 });
    const escaped = table.values.filter((_, at) => at % 7 === 0).reduce((a, b) => a + b) / 400;
    const close = await rate(`at-least escaped ${escaped + 0.01}`);
    expect(close).toMatchObject({
      passed: true,
      message: expect.stringMatching(/400 episodes.*within sampling error/),
    });
    expect((await rate(`at-least escaped ${escaped + 0.1}`)).passed).toBe(false);
  });
});

describe('a rule', () => {
  test('finds a fault that needs five particular answers in a row, and shrinks to them', async () => {
    const code = [3, 1, 4, 1, 5];
    const steps = code.map(
      (digit, at) => `(When (And (Equal n ${at}) (Equal (Ammo Me) ${digit})) (Set n ${at + 1}))`,
    );
    const lock = `(var n 0) (Select (When (Equal n 5) LookLeft) ${steps.join(' ')} (Set n 0))`;
    for (let seed = 1; seed <= 12; seed++) {
      const { passed, moment } = await verdictOn(
        lock,
        `(rule "r" (never LookLeft) (seed ${seed}))`,
      );
      expect(passed).toBe(false);
      if (!moment || !('inputs' in moment)) throw new Error('It must open on the bench');
      const { ticks } = openBench(parseProgram(lock), moment.inputs);
      const answers = ticks
        .slice(0, 5)
        .map(({ calls }) => Number(calls.find(({ name }) => name === 'Ammo')?.answer));
      expect(answers).toEqual(code);
      expect(ticks.map(({ calls }) => calls.some(({ name }) => name === 'LookLeft'))).toEqual([
        ...code.map(() => false),
        true,
      ]);
    }
  });

  test('finds five answers of one leaf within a tick', async () => {
    const not = '<Inverter><Try/></Inverter>';
    const tree = xml(`<Sequence><Try/>${not}${not}<Try/>${not}<Explode/></Sequence>`);
    const { moment } = await verdictOn(tree, '(rule "r" (never Explode))');
    if (!moment || !('inputs' in moment)) throw new Error('It must open on the bench');
    const { ticks } = openBench(subjectIn(tree).benched, moment.inputs);
    expect(ticks.flatMap(({ calls }) => calls.map(({ answer }) => answer)).join('')).toBe('SFFSFS');
  });

  test('allows the time that it gives, and says how far it looked', async () => {
    const rule = '(rule "r" (when Smoke) (never Stir) (within 1) (given Heat=S) (tries 50))';
    expect(await verdictOn(COOK, rule)).toMatchObject({
      passed: true,
      message: expect.stringMatching(/^No counter-example was found in 50 tries of 30 ticks/),
    });
    const { message } = await verdictOn(COOK.replaceAll('Reactive', ''), rule);
    expect(message).toMatch(
      /^On tick 3 it does Stir, though Smoke has held for 2 ticks\. It takes \(given .*\) on tick 1, \(given Smoke=S\) on tick 2\./,
    );
  });

  test.each([
    ['every member of a team', 'Wait LookLeft', '(never LookLeft)', /for tree 2/],
    [
      'the later steps of a plan',
      '(IfElse AmIHurt Wait (Do LookLeft LookLeft))',
      '(when AmIHurt) (never LookLeft)',
      /still carrying out/,
    ],
    ['a turn that nothing fills', '(When AmIHurt LookLeft)', '(never Wait)', /does Wait/],
    [
      'a number between two others',
      '(When (And (Greater (Distance NearestExit NearestAmmoBox) 3) (Greater 5 (Distance NearestExit NearestAmmoBox))) LookLeft)',
      '(never LookLeft)',
      /Distance=4/,
    ],
    [
      'a long timeout',
      xml(
        '<Fallback><Timeout msec="60000"><Repeat num_cycles="-1"><Sleep msec="1"/></Repeat></Timeout><Explode/></Fallback>',
      ),
      '(never Explode)',
      /8000ms apart/,
    ],
    [
      'a long stretch',
      xml('<Sequence><Inverter><Smoke/></Inverter><Stir/></Sequence>'),
      '(when Smoke) (never Stir) (within 40)',
      /held for 41 ticks/,
    ],
  ])('searches %s', async (_, tree, clauses, message) => {
    expect(await verdictOn(tree, `(rule "r" ${clauses})`)).toMatchObject({
      passed: false,
      message: expect.stringMatching(message),
    });
  });

  test.each(['(And AmIHurt (Not AmIHurt))', '(And (Greater (Ammo Me) 8) (Greater 2 (Ammo Me)))'])(
    'gives one answer to a question within a tick, so that %s never holds',
    async (condition) => {
      expect(
        (await verdictOn(`(When ${condition} LookLeft)`, '(rule "r" (never LookLeft) (tries 200))'))
          .passed,
      ).toBe(true);
    },
  );

  test('varies a key that only the program sets', async () => {
    const tree = xml(`<Fallback><ScriptCondition code="mode != 'dock'"/><Drive/></Fallback>`);
    expect((await verdictOn(tree, '(rule "r" (never Drive))')).message).toContain(
      '(set mode=dock)',
    );
  });

  test('searches episodes for the earliest turn that breaks it', async () => {
    const rule = '(rule "r" (when (Not HaveIAmmo)) (never Attack) (scenario basic) (episodes 5))';
    const { passed, moment } = await verdictOn(EXPLORER, rule);
    expect(passed).toBe(false);
    expect(moment?.nodes.map(printNode)).toEqual([SHOOT]);
    const first = await verdictOn(EXPLORER, rule.replace('(episodes 5)', '(episodes 1)'));
    expect(moment?.turn).toBeLessThanOrEqual(first.moment?.turn ?? Infinity);
    expect(
      (await verdictOn(EXPLORER.replace(SHOOT, `(When HaveIAmmo ${SHOOT})`), rule)).passed,
    ).toBe(true);
  });

  test.each([
    ['(when (Greater 0 Turn)) (never Attack) (tries 5)', /never held in 5 tries/],
    [
      '(when AlliesInSight) (never Attack) (scenario basic) (episodes 1)',
      /never held in 1 episode/,
    ],
    ['(never Atack)', /no action, task or define called "Atack". Did you mean Attack/],
    ['(when Unarmed) (never Attack)', /Unarmed/],
    ['(when (Ammo Me)) (never Attack)', /is a number, and not a condition/],
    ['(never (Attack Me Me))', /takes 1 input/],
    ['(never Attack) (given Stir=R)', /no leaf called "Stir"/],
  ])('never passes by default: %s', async (clauses, cause) => {
    expect(await verdictOn(EXPLORER, `(rule "r" ${clauses})`)).toMatchObject({
      passed: false,
      message: expect.stringMatching(cause),
    });
  });
});

test.each(['(scenario basic) (episodes 3)', '(tries 20)'])(
  'a quick search by %s fails a tree to which the rule never applies, as the whole one does',
  async (clauses) => {
    const [rule] = readTests({
      file: '',
      text: `(rule "r" (when (Greater 0 Turn)) (never Attack) ${clauses})`,
    });
    expect(
      (await runTest(required(rule), subjectIn(EXPLORER), host, { isQuick: true })).passed,
    ).toBe(false);
  },
);

describe('a file of tests', () => {
  const read = (text: string) => readTests({ file: 'a.tests', text });

  test('may have any letter case, comments, a byte-order mark and Windows line ends', () => {
    const [clean] = read('(rate "r" (at-least escaped 80%) (episodes 200))');
    const [typed] = read(
      '\uFEFF; note\r\n(RATE "r"\r\n  (Episodes 2e2) (At-Least escaped 80 %))\r\n',
    );
    expect({ ...typed, start: 0, end: 0 }).toEqual({ ...clean, start: 0, end: 0 });
  });

  test.each([
    ['(rat "r")', /Did you mean rate/],
    ['(rate r (at-least escaped 1))', /starts with its name/],
    ['(rate "r" (at-least escaped 0,8))', /a measure and a number/],
    ['(rate "r" (at-least escaped 1) (episodes 1.000))', /no separators/],
    ['(rate "r" (at-least escaped 1) (episodes 5))', /from 100/],
    ['(rule "r" (does A) (never B))', /just one of/],
    ['(rule "r" (never A) (episodes 5))', /Give the rule a scenario/],
    ['(rule "r" (never A) (witin 5))', /Did you mean within/],
    ['(bench "r" (tick (given A=S)))', /checks nothing/],
    ['(pin "r" (does A) (turn 1) (seed 1))', /needs \(after/],
  ])('%s is refused by itself, with its cause', (text, cause) => {
    const [bad, good] = read(`${text}\n(rule "other" (never A))`);
    expect(bad).toMatchObject({ kind: 'unreadable', problem: expect.stringMatching(cause) });
    expect(good?.kind).toBe('rule');
  });

  test('takes and loses a test without a change to the rest', () => {
    const before = '; kept\r\n(rule "a" (never A))\r\n';
    const after = withTest(before, '(rule "b"\n  (never B))');
    expect(after).toBe(`${before}\r\n(rule "b"\r\n  (never B))\r\n`);
    expect(withoutTest(after, required(read(after)[1])).trimEnd()).toBe(before.trimEnd());
  });

  test('can stand alone, with its scenarios in it', async () => {
    const scenario = LEFT4SIM.parseScenario({
      file: 'short.json',
      text: '{ "turns": 9, "description": "a \\"b\\"; (c)" }',
    });
    const text = await standalone(
      { file: 'a.tests', text: '(rate "r" (at-least survived 90%) (scenario "short.json"))' },
      { scenario: async () => scenario },
    );
    expect(await verdictOn('LookLeft', text)).toMatchObject({
      passed: true,
      played: { scenario: { json: scenario.json } },
    });
  });
});

test('the branches that no test reaches are the largest in which nothing was taken', async () => {
  const subject = subjectIn(
    `(Select (When AlliesInSight (Do (ShareMap NearestAlly) LookLeft)) (off Wait) ${SHOOT} (GoTo NearestBoundary))`,
  );
  const reach = new Reach(subject.benched);
  const unreachedAfter = async (text: string) => {
    const verdict = await runTest(required(readTests({ file: '', text })[0]), subject, host, {
      onReached: reach.add,
    });
    return (await reach.unreached([verdict], host)).map(({ node }) => printNode(node).slice(0, 7));
  };
  expect(await unreachedAfter('(bench "b" (tick SUCCESS (given AlliesInSight=F)))')).toEqual([
    '(When A',
    '(GoTo N',
  ]);
  expect(await unreachedAfter('(rate "r" (at-least kills 0.1))')).toEqual(['(When A']);
});

test("a rule may forbid an action of XML's world that the XML does not use", async () => {
  const document = xmlDocument(xml('<LookLeft/>').replace('<root', '<root world="left4sim"'));
  const subject = subjectOf(document, inOurLanguage(document));
  const verdictOf = (name: string) => {
    const [rule] = readTests({ file: 'tests', text: `(rule "Never" (never ${name}))` });
    return runTest(
      rule,
      subject,
      hostFor(() => required(undefined)),
    );
  };
  const verdicts = await Promise.all(['LookRight', 'LookLeft', 'Dance'].map(verdictOf));
  expect(verdicts.map(({ passed }) => passed)).toEqual([true, false, false]);
});
