import { expect, test } from 'vitest';

import { walk } from '#core/language/program/node';
import { labelOf, printProgram } from '#core/language/program/print';
import { type Evaluation, stepOriginsOf } from '#core/tracing/decision';
import { branchesToWeigh, withBranchOff } from '#core/tracing/profile';
import { writtenNodes } from '#core/tracing/unfold';
import { openReplay } from '#test/support/left4sim-replay';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { parseProgram } from '#core/worlds/registry';
import { randomProgram } from '#test/support/random-program';
import { randomScenarioFile } from '#test/support/random-scenario';
import { propertyRandom } from '#test/support/seeds';

import { builtIn, programAt } from '../support';

const scenarioOf = (file: object) =>
  LEFT4SIM.parseScenario({ file: 's', text: JSON.stringify(file) });
const nameOf = ({ origins }: Evaluation) => labelOf(origins.at(-1)!);

function* randomCases(count: number) {
  const random = propertyRandom(11);
  for (let round = 0; round < count; round++) {
    const scenario = scenarioOf({ ...randomScenarioFile(random), turns: 40 });
    const program = randomProgram(LEFT4SIM.vocabulary, random, { team: 1 + random.below(3) });
    // Parsed, so that no two written nodes are one object.
    yield { scenario, program: parseProgram(printProgram(program)), seed: random.below(1e9) };
  }
}

test('tracing, and looking at every turn, never changes an episode', () => {
  for (const { scenario, program, seed } of randomCases(60)) {
    const plain = scenario.play(program, [seed]);
    const replay = openReplay(scenario, program, seed);
    expect(replay.table).toEqual(plain);
    const end = replay.frameAt(replay.lastTurn);
    const acts = Array.from({ length: replay.lastTurn }, (_, turn) => replay.actsAt(turn + 1));
    for (let turn = 0; turn < replay.lastTurn; turn++) replay.frameAt(turn);
    expect(replay.frameAt(replay.lastTurn)).toEqual(end);
    expect(acts.map((_, turn) => replay.actsAt(turn + 1))).toEqual(acts);
    scenario.profile(program, [seed]);
    expect(scenario.play(program, [seed])).toEqual(plain);
  }
});

/** Works the plan out again from the values shown alone, by the rules. Undefined is a failure. */
function planFrom(evaluation: Evaluation): object[] | undefined {
  const { children } = evaluation;
  const [first, second] = children;
  const name = nameOf(evaluation);
  if (name === 'off') return undefined;
  if (name === 'Do') return children.flatMap((child) => planFrom(child) ?? [{ name: 'Wait' }]);
  if (name === 'Select') return children.map(planFrom).find((plan) => plan !== undefined);
  if (name === 'When' || name === 'IfElse') {
    const slot = { true: 1, false: name === 'IfElse' ? 2 : -1 }[first.value.kind] ?? -1;
    expect(second?.origins[0]).toBe(evaluation.origins.at(-1)!.children[slot]);
    return second && planFrom(second);
  }
  if (first?.value.kind === 'missing') return undefined;
  if (name === 'Set') return [];
  if (name === 'ShareMap')
    return evaluation.value.kind === 'failed' ? undefined : [{ name, target: expect.anything() }];
  return [first ? { name, target: first.value.cell } : { name }];
}

test('the values shown are the ones that decided the plan', () => {
  const seen = new Set<string>();
  for (const { scenario, program, seed } of randomCases(60)) {
    const replay = openReplay(scenario, program, seed);
    for (let turn = 1; turn <= replay.lastTurn; turn++) {
      for (const { decision, plan } of replay.frameAt(turn).survivors) {
        if (decision?.turn !== turn) continue;
        const planned = planFrom(decision.root);
        expect(plan).toEqual(planned?.length ? planned : [{ name: 'Wait' }]);
        const authors = stepOriginsOf(decision).map(({ evaluation, forced }) =>
          forced ? 'Wait' : nameOf(evaluation),
        );
        expect(authors).toEqual(plan.map(({ name }) => name));
        walk<Evaluation>(decision.root, ({ value }) => seen.add(value.kind));
      }
    }
  }
  expect(seen.size).toBe(6);
});

test('the turns on which a node ran, and its count over episodes, match the decisions', () => {
  for (const { scenario, program, seed } of randomCases(40)) {
    const replay = openReplay(scenario, program, seed);
    const nodes = writtenNodes(program);
    const turns = new Map(nodes.map((node) => [node, [] as number[]]));
    for (let turn = 1; turn <= replay.lastTurn; turn++) {
      for (const { decision } of replay.frameAt(turn).survivors) {
        const ran = new Set<(typeof nodes)[number]>();
        if (decision?.turn === turn)
          walk<Evaluation>(decision.root, ({ origins }) =>
            origins.forEach((node) => ran.add(node)),
          );
        for (const node of ran) turns.get(node)?.push(turn);
      }
    }
    expect(scenario.profile(program, [seed]).runs).toEqual(
      nodes.map((node) => turns.get(node)!.length),
    );
    for (const node of nodes.slice(0, 5)) {
      expect(replay.turnsRunning(new Set([node]))).toEqual([...new Set(turns.get(node))]);
    }
  }
});

test.each([
  ['(GoTo NearestExit)', 'NearestExit was missing'],
  ['(Attack (AgentLocation NearestEnemy))', 'NearestEnemy was missing'],
  [
    '(define Hurt AmIHurt) (Select (When Hurt LookLeft) (off Wait))',
    'Hurt was false and a branch is switched off',
  ],
  ['(Do (IfElse (Not (IsHurt NearestExit)) Wait Wait) LookLeft)', 'NearestExit was missing'],
  [
    '(Select (When AmIHurt LookLeft) (GoTo NearestExit) (GoTo NearestMediKit))',
    'NearestExit and NearestMediKit were missing; AmIHurt was false',
  ],
  ['(ShareMap Me)', 'ShareMap cannot take survivor 1'],
  ['(var a 0) (Set a 1)', 'nothing else was planned'],
])('the forced Wait of %s says why', (text, reason) => {
  const [{ decision }] = openReplay(builtIn('escape'), parseProgram(text), 1).frameAt(1).survivors;
  expect(stepOriginsOf(decision!)[0].forced).toBe(reason);
});

test('the route goes round a known wall, and the field fades with distance', () => {
  const scenario = scenarioOf({
    extends: 'escape',
    map: ['S#X', '...'],
    survivor: { sightAngle: 360 },
  });
  const replay = openReplay(scenario, parseProgram('(GoTo (Cell 2 0))'), 1);
  const [{ route, trail }] = replay.frameAt(1).survivors;
  expect(route.slice(-3)).toEqual([
    { x: 1, y: 1 },
    { x: 2, y: 1 },
    { x: 2, y: 0 },
  ]);
  expect(trail[0]).toEqual({ x: 0, y: 0 });
  const still = openReplay(scenario, parseProgram('Wait'), 1);
  expect(Array.from(still.frameAt(2).stimulus.slice(0, 2))).toEqual([1, 0.5]);
});

test('a profile counts every turn spent on the map, and every death', () => {
  const [scenario, program, seeds] = [
    builtIn('basic'),
    programAt('examples/thesis/explorer.bt'),
    [1, 2, 3, 4, 5, 6, 7, 8],
  ];
  const { visits, deaths } = scenario.profile(program, seeds);
  const { turns, values } = scenario.play(program, seeds);
  const total = (counts: Iterable<number>) => [...counts].reduce((sum, count) => sum + count, 0);
  const column = (key: string) =>
    values.filter((_, at) => LEFT4SIM.measures[at % LEFT4SIM.measures.length].key === key);
  expect(total(deaths)).toBe(total(column('died')));
  expect(total(visits)).toBe(total(turns) - seeds.length + total(column('survived')));
});

test('impact is weighed for each action that ran, by switching it off', () => {
  const program = parseProgram('(define Turn2 LookLeft) (IfElse true Turn2 Wait)');
  const nodes = writtenNodes(program);
  const branches = branchesToWeigh(program, builtIn('escape').profile(program, [1]).runs);
  expect(branches.map((number) => printProgram(withBranchOff(program, nodes[number])))).toEqual([
    '(define Turn2 (off LookLeft))\n(IfElse true Turn2 Wait)\n',
    '(define Turn2 LookLeft)\n(IfElse true (off Turn2) Wait)\n',
  ]);
});
