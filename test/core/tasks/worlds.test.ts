import { describe, expect, test } from 'vitest';

import { call } from '#core/language/program/node';
import { printNode, printProgram } from '#core/language/program/print';
import { expand, type Program } from '#core/language/program/program';
import { TASKS } from '#core/language/vocabulary/tasks';
import { TickError } from '#core/tasks/task';
import { openReplay as openMatch } from '#core/worlds/arena/replay/replay';
import { ARENA } from '#core/worlds/arena/world';
import { lowered } from '#core/worlds/controllers/lowering';
import { Levels } from '#core/worlds/left4sim/engine/levels';
import { playAll } from '#core/worlds/left4sim/engine/play';
import { controllersOf } from '#core/worlds/left4sim/functions/controllers';
import { openReplay } from '#test/support/left4sim-replay';
import { LEFT4SIM, type Left4SimScenario } from '#core/worlds/left4sim/world';
import { parseProgram } from '#core/worlds/registry';
import { randomProgram } from '#test/support/random-program';
import { LEFT4SIM_LEAVES, randomTaskText } from '#test/support/random-tasks';
import { propertyRandom, SCALE } from '#test/support/seeds';

describe('(Sequence A) plays exactly the episodes of A', () => {
  test.each([
    { world: LEFT4SIM, programs: 200, episodes: 4 },
    { world: ARENA, programs: 16, episodes: 1 },
  ])('in $world.title', ({ world, programs, episodes }) => {
    const random = propertyRandom(17);
    for (let count = 0; count < programs * SCALE; count++) {
      const scenario = world.scenario(random.pick(world.scenarioNames))!;
      const team = world === LEFT4SIM ? 1 + random.below(3) : 1;
      const program = randomProgram(world.vocabulary, random, { team });
      const seeds = Array.from({ length: episodes }, () => random.below(2 ** 32));
      const expected = scenario.play(program, seeds);
      // With a second child it cannot be compiled as its action, and so is really ticked.
      for (const after of [[], [call(TASKS.AlwaysSuccess)]]) {
        const trees = program.trees.map((tree) => call(TASKS.Sequence, [tree, ...after]));
        expect(scenario.play({ ...program, trees }, seeds), printProgram(program)).toEqual(
          expected,
        );
      }
    }
  });
});

test('a tree plays the same with its simple branches compiled as actions', () => {
  const random = propertyRandom(18);
  const scenario = LEFT4SIM.scenario('basic') as Left4SimScenario;
  const { conditions, leaves } = LEFT4SIM_LEAVES;
  const simple = [
    '(Sequence EnemiesInSight (Greater (Distance RandBoundary (AgentLocation Me)) 6) (GoTo RandBoundary))',
    '(Fallback (GoTo NearestExit) (Sequence HaveIAmmo (Attack (AgentLocation RandEnemy))) (Set x 1))',
  ];
  const outcomeOf = (program: Program, isLowered: boolean, seeds: number[]) => {
    const asWritten = {
      trees: expand(program),
      wrap: <Evaluate>(_: unknown, same: Evaluate) => same,
    };
    try {
      const controllers = controllersOf(program, isLowered ? undefined : asWritten);
      return playAll(new Levels(scenario.settings), controllers, seeds);
    } catch (error) {
      if (error instanceof TickError) return error.message;
      throw error;
    }
  };
  let changed = 0;
  for (let count = 0; count < 200 * SCALE; count++) {
    const text = randomTaskText(random, { conditions, leaves: [...leaves, ...simple, ...simple] });
    const program = parseProgram(text);
    const seeds = [random.below(2 ** 32), random.below(2 ** 32)];
    changed += expand(program).filter(
      (tree) => printNode(lowered(tree)) !== printNode(tree),
    ).length;
    expect(outcomeOf(program, true, seeds), text).toEqual(outcomeOf(program, false, seeds));
  }
  expect(changed).toBeGreaterThan(50);
});

const NOBODY = { zombies: 0, medikits: 0, ammoBoxes: 0 };

function replayOf(tree: string, changes: object = {}, seed = 1) {
  const settings = {
    map: ['S.....#.#', '......###', '........X'],
    turns: 30,
    survivor: { suicideWaits: 100 },
    spawning: { start: NOBODY, wave: NOBODY },
    ...changes,
  };
  const scenario = LEFT4SIM.parseScenario({ file: 's.json', text: JSON.stringify(settings) });
  return openReplay(scenario, parseProgram(tree), seed);
}

/** The first survivor's action on each of the first turns. */
function actionsOf(tree: string, turns: number): string {
  const replay = replayOf(tree);
  const names = Array.from(
    { length: turns },
    (_, at) => replay.frameAt(at + 1).survivors[0].action?.name,
  );
  return names.join(' ').replaceAll('Look', '');
}

test.each([
  ['finishing costs no turn', '(Sequence LookLeft LookRight)', 'Left Right Left Right'],
  [
    'a condition and a Set take no turn',
    '(var x 0) (Sequence LookLeft true (Set x 1) LookRight)',
    'Left Right Left',
  ],
  ['a turn is a second', '(Sequence LookLeft (Sleep 2s) LookRight)', 'Left Wait Wait Right Left'],
  [
    'a time can be a param',
    '(param rest 1500ms 0s 9s) (Sequence (Sleep rest) LookRight)',
    'Wait Wait Right',
  ],
  [
    'a halt drops the rest of a plan',
    '(Timeout 2s (Do LookLeft LookLeft LookRight))',
    'Left Left Left Left',
  ],
  [
    'an action that finds the turn taken keeps its plan for a free one',
    '(Sequence (Parallel (Do LookLeft LookLeft) LookRight) (Sleep 9s))',
    'Left Left Right Wait',
  ],
  [
    'a Set under Parallel stores although the turn is taken',
    '(var x 0) (IfThenElse (Greater x 0) LookRight (Parallel LookLeft (Set x 1)))',
    'Left Right',
  ],
  [
    'a pause of Repeat costs a turn',
    '(var x 0) (Sequence (Repeat 2 (Set x 1)) LookLeft)',
    'Wait Left Wait Left',
  ],
  [
    'a cooldown starts as its task ends',
    '(Fallback (Cooldown 2s LookLeft) LookRight)',
    'Left Right Right Left',
  ],
  ['LookAround turns once round', '(Sequence LookAround LookLeft)', 'Right Right Right Right Left'],
  ['Reach fails on a missing place', '(Fallback (Reach NearestMediKit) LookLeft)', 'Left Left'],
  [
    'Flee fails with nothing to flee',
    '(Fallback (Flee (AgentLocation NearestEnemy) 3) LookLeft)',
    'Left',
  ],
  [
    'each use of a define has its own state',
    '(define Once (RunOnce LookLeft)) (Sequence Once Once LookRight)',
    'Left Left Right Right',
  ],
])('%s', (_, tree, actions) => {
  expect(actionsOf(tree, actions.split(' ').length)).toBe(actions);
});

test.each([
  [
    'Reach walks to the place that it was given as it started',
    '(var x 4) (Parallel (Reach (Cell x 0)) (Set x 0))',
    4,
  ],
  [
    'Follow tracks a place that moves',
    '(var x 5) (Parallel (Follow (Cell x 0) 1) (Delay 1s (Set x 3)))',
    2,
  ],
  [
    'Flee stops once it is far enough',
    '(Sequence (Reach (Cell 1 0)) (Flee :until 3 :from (Cell 0 0)))',
    3,
  ],
  [
    'Reach fails once it knows that there is no route',
    '(Fallback (Reach (Cell 7 0)) (Reach (Cell 1 0)))',
    1,
  ],
])('%s', (_, tree, x) => {
  const whole = tree.replace(/\((?:Parallel|Sequence|Fallback).*/, '(RunOnce $&)');
  expect(replayOf(whole).frameAt(30).survivors[0]).toMatchObject({ x, y: 0 });
});

test('a var that holds a zombie goes on meaning that zombie, and is missing once it is dead', () => {
  const tree = `(var foe agent)
    (Sequence
      (RunOnce (Sequence (Until EnemiesInAttackRange LookLeft) (Set foe NearestEnemy)))
      (Fallback (Attack (AgentLocation foe)) LookRight))`;
  const scenario = LEFT4SIM.scenario('basic')!;
  const tables = scenario.play(
    parseProgram(tree),
    Array.from({ length: 200 }, (_, seed) => seed),
  );
  const kills = LEFT4SIM.measures.findIndex(({ key }) => key === 'kills');
  const counts = tables.values.filter((_, index) => index % LEFT4SIM.measures.length === kills);
  expect(new Set(counts)).toEqual(new Set([0, 1]));
});

test('an error in a tick names its script and its turn', () => {
  const tree = parseProgram('(var x number) (Sequence LookLeft (Script "x += 1"))');
  expect(() => LEFT4SIM.scenario('basic')!.play(tree, [1])).toThrow(
    'On turn 2: In the script "x += 1", x has no value.',
  );
});

describe('in the arena', () => {
  const duel = ARENA.scenario(ARENA.scenarioNames[0])!;
  const matchOf = (tree: string) => openMatch(duel, parseProgram(`(world arena) ${tree}`), 1);
  const firesOn = (match: ReturnType<typeof matchOf>, turn: number): boolean =>
    match.frameAt(turn).players[0]!.plan.some(({ name }) => name === 'Fire');

  test('a turn is a tenth of a second, and a whole plan is one step', () => {
    const match = matchOf('(Sequence (Do LookLeft Fire) (Sleep 300ms))');
    const fired = [1, 2, 3, 4, 5].map((turn) => firesOn(match, turn));
    expect(fired).toEqual([true, false, false, false, true]);
  });

  test('a player that comes back after dying starts its tree afresh', () => {
    const match = matchOf('(Sequence Fire (Sleep 60min))');
    const turns = Array.from({ length: match.lastTurn }, (_, turn) => turn + 1);
    const alive = turns.filter((turn) => match.cellAt(0, turn));
    const lives = alive.filter((turn) => turn === 1 || !match.cellAt(0, turn - 1)).length;
    expect(lives).toBeGreaterThan(1);
    expect(alive.filter((turn) => firesOn(match, turn))).toHaveLength(lives);
  });
});
