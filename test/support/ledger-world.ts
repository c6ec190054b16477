import { expect } from 'vitest';

import { Random } from '#core/random';

import { folderWith, type FolderContents } from './folders';
import type { serveWorld } from './own-service';
import { forageFiles } from './own-world';
import { randomTaskText } from './random-tasks';

/*
 * A world whose fitness is a hash of every call, with its arguments and its order, but for the readings
 * that may be sent ahead. Its answers follow from the calls before them, and tend to repeat, so that a
 * guess at one is often right and often wrong.
 */

const spot = { label: 'spot', type: 'spot' };
const amount = { label: 'amount', type: 'number' };

const LEDGER = {
  settings: {},
  turns: 25,
  functions: [
    { name: 'Calm', type: 'condition' },
    { name: 'Level', type: 'number', range: [0, 4] },
    { name: 'Here', type: 'spot', canBeMissing: true },
    { name: 'IsOpen', type: 'condition', slots: [amount] },
    { name: 'Height', type: 'number', slots: [spot] },
    { name: 'Beside', type: 'spot', slots: [spot] },
    { name: 'Step', type: 'action', canFail: true },
    { name: 'Push', type: 'action', canFail: true, slots: [amount] },
    { name: 'Work', type: 'task', canFail: true },
    { name: 'Visit', type: 'task', canFail: true, slots: [spot] },
    { name: 'Count', type: 'task', slots: [{ ...amount, direction: 'output' }] },
  ],
  types: ['spot'],
};

const LEDGER_MODULE = `export default function start({ seed, team }) {
  let [state, ledger, turn] = [seed % 65521, 0, 0];
  const spots = [0, 1, 2].map((at) => ({ at }));
  const note = (...parts) => { for (const part of parts) ledger = (ledger * 31 + part + 1) % 1000000007; };
  const change = (...parts) => { note(...parts); state = (state * 75 + parts[0] + 74) % 65521; };
  const run = (kind, task, ...parts) => {
    task.ticks = (task.ticks ?? 0) + 1;
    change(kind, Number(task.isStarting), task.ticks, ...parts);
    return state % 8 < 5 ? 'RUNNING' : state % 8 < 7 ? 'SUCCESS' : 'FAILURE';
  };
  const agent = (member) => ({
    Calm: () => state % 5 > 0,
    Level: () => state % 4,
    Here: () => spots[state % 4],
    IsOpen: (amount) => (note(1, amount), (state + amount) % 4 > 0),
    Height: (spot) => (note(2, spot.at), state % 7 ? 2 : spot.at),
    Beside: (spot) => (note(3, spot.at), spots[(spot.at + state) % 3]),
    canStep: () => state % 6 > 0,
    Step: () => change(4, member),
    canPush: (amount) => (note(5, amount), state % 7 > 0),
    Push: (amount) => change(6, amount),
    Work: (task) => run(7, task, member),
    haltWork: (task) => change(8, task.ticks),
    Visit: (spot, task) => run(9, task, spot.at),
    Count(task) { if (state % 3 === 0) task.set('amount', state % 4); return run(10, task); },
    haltCount(task) { change(11); task.set('amount', 3); },
  });
  return {
    agents: Array.from({ length: team }, (_, member) => agent(member)),
    endTurn: () => (change(12), ++turn > 5 && state % 16 === 0),
    result: () => ({ fitness: ledger }),
  };
}
`;

export function ledgerFolder(simulator?: object, files: FolderContents = {}): string {
  const forage = forageFiles(simulator ? 'program' : 'module', { ...LEDGER, simulator });
  return folderWith({ ...forage, 'forage.mjs': LEDGER_MODULE, ...files });
}

const SHAPE = {
  leaves: [
    'Work',
    '(Visit Here)',
    '(Visit (Beside Here))',
    '(Count x)',
    'Step',
    '(Push (Height Here))',
    '(Do Step (Push Level) (Push 2))',
    '(When (IsOpen Level) (Do (Set y Level) (Push 1) Step))',
  ],
  conditions: [
    'Calm',
    '(IsOpen 1)',
    '(Greater (Height Here) 1)',
    '(Greater Level 0)',
    '(Chance 50 1)',
  ],
};

/** Small trees of these mostly have a state table. */
const FINITE_SHAPE = {
  leaves: ['Work', '(Visit Here)', '(Visit (Beside Here))', 'Step', '(Push 2)'],
  conditions: ['Calm', '(IsOpen 1)', '(Greater (Height Here) 1)', '(Greater 2 Level)'],
};

/** These have one, or only just lack one. */
export const TABLED_TREES = [
  '(ReactiveFallback (ReactiveSequence (Greater 2 Level) Work) (Visit Here))',
  '(Fallback (Cooldown 3 (Timeout 2 Work)) (Sequence (Sleep 2) (Repeat 2 (Visit Here))))',
  '(Select (When (IsOpen 1) (Push 1)) (When (Greater 0 (Height Here)) Step) (Push 2))',
  '(Sequence Work (Visit Here)) (When Calm Step)',
];

/** Those that random task trees would seldom be. */
const CHOSEN_TREES = [
  ...TABLED_TREES,
  '(Fallback (Timeout 2.0001 Work) (Visit Here))',
  '(Sequence (Do Step (Push 1) Step) Work)',
  '(ReactiveFallback (Greater Turn 4) Work)',
  '(var x 0) (Select (When (IsOpen x) (Do (Set x (Height Here)) (Push x) (Push 3) Step)) (Push Level))',
  '(Sequence Work (Visit Here)) (When Calm Step) (ReactiveSequence (IsOpen 2) Work)',
  `(Sequence (ParallelAll ${'(ForceSuccess (IsOpen 1)) '.repeat(40)} Work))`,
  `(var q "1;2") (var x 0) (ReactiveSequence (Script "q = x > 1 ? '1' : '2;3;1'") (LoopInt :value x q (Fallback Work (Push x))))`,
];

type Served = ReturnType<typeof serveWorld>;

/** Checks the episodes, the faults, the profiles and the recordings of many trees against the module's. */
export async function expectSameLedgers(
  program: Served,
  module: Served,
  trees: number,
  episodes: number,
) {
  const random = new Random(episodes);
  const texts = Array.from({ length: trees }, (_, at) =>
    randomTaskText(random, at % 2 ? SHAPE : FINITE_SHAPE),
  );
  const outcomeOf = (work: Promise<unknown>) => work.catch(({ message }) => String(message));
  const scores = new Set<unknown>();
  for (const [place, tree] of [...CHOSEN_TREES, ...texts].entries()) {
    const [found, expected] = await Promise.all(
      [program, module].map(async (world) => {
        const request = await world.request(tree, { episodes, seed: place });
        const { evaluation } = world.api;
        const tested = await outcomeOf(evaluation.test(request));
        if (typeof tested === 'string') expect(tested, tree).toMatch(/^On turn /);
        if (place % 4 > 0) return { tested };
        const { failure, lastTurn, answers } = await evaluation.record(request);
        // A program has its own words for a thing, and stands in for the halts that its agent lacks.
        const noted = JSON.stringify(
          answers.map((each) =>
            Object.fromEntries(
              each.filter(([name, given]) => given.length > 0 && !name.startsWith('halt')),
            ),
          ),
          (key, value) => (key === 'text' ? undefined : value),
        );
        return {
          tested,
          failure,
          lastTurn,
          noted,
          profile: await outcomeOf(evaluation.profile(request)),
        };
      }),
    );
    expect(found, tree).toEqual(expected);
    scores.add(JSON.stringify(expected!.tested));
  }
  expect(scores.size).toBeGreaterThan(0.8 * trees);
}
