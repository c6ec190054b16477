import { execFileSync, execSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

import { test } from '@playwright/test';

import { mean } from '#core/analysis/moments';
import { generateMaze, generateRooms } from '#core/grid/generators';
import { call, type Node } from '#core/language/program/node';
import { printProgram } from '#core/language/program/print';
import type { Program } from '#core/language/program/program';
import { TASKS } from '#core/language/vocabulary/tasks';
import { Random } from '#core/random';
import { BUILT_IN } from '#core/worlds/left4sim/scenario/built-in';
import { parseProgram } from '#core/worlds/registry';
import { referenceEpisode } from '#test/core/worlds/left4sim/reference/play';

import { row } from './table';

/*
 * Our rates are those that `espalier eval --workers 1` reports, so they include starting the thread
 * and compiling the engine. Contestants take turns, and each figure is the median of the rounds.
 */
const ROUNDS = 3;
const EPISODES = 20_000;
const PLAIN_MS = 1000;

const [BASIC] = BUILT_IN;

interface Tree {
  readonly name: string;
  readonly program: Program;
}

const treeOf = (name: string, text: string): Tree => ({ name, program: parseProgram(text) });

const TREES = readdirSync('examples/thesis')
  .filter((name) => name.endsWith('.bt'))
  .map((name) => treeOf(name, readFileSync(`examples/thesis/${name}`, 'utf8')));

const FARTHEST = treeOf('farthest.bt', '(GoTo FarthestBoundary)');

/** In the thesis's functions, which are all that another simulator need have. */
const shootingOr = (action: string): string => `(IfElse (And EnemiesInAttackRange HaveIAmmo)
  (Attack (AgentLocation RandEnemyInAttackRange))
  (IfElse ExitKnown (GoTo NearestExit) ${action}))`;

/** Of the kinds that evolution finds. They count towards the slowest explorer, and not the mean. */
const MORE_EXPLORERS = [
  FARTHEST,
  treeOf('roamer.bt', shootingOr('(Do (GoTo NearestBoundary) (GoTo RandBoundary))')),
  treeOf(
    'strider.bt',
    shootingOr(`(IfElse (Greater 6 (Distance NearestBoundary (AgentLocation Me)))
      (GoTo NearestBoundary) (GoTo FarthestBoundary))`),
  ),
  treeOf(
    'gatherer.bt',
    shootingOr(`(IfElse AmmoBoxKnown (GoTo NearestAmmoBox)
      (IfElse MediKitKnown (GoTo NearestMediKit) (GoTo NearestBoundary)))`),
  ),
];

const explores = ({ program }: Tree) => /\(GoTo \w+Boundary/.test(printProgram(program));

const geometricMean = (values: number[]) => Math.exp(mean(values.map(Math.log)));
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];
const millions = (rate: number) => `${(rate / 1e6).toFixed(2)} M`;

function saved(name: string, text: string): string {
  const path = test.info().outputPath(name);
  writeFileSync(path, text);
  return path;
}

/** Without comments, which another simulator may not read. */
const fileOf = ({ name, program }: Tree) => saved(name, printProgram(program));

function ourRate(tree: Tree, scenario: string, episodes: number, workers = 1): number {
  const flags = `--episodes ${episodes} --workers ${workers} --json`.split(' ');
  const command = ['bin/espalier.js', 'eval', fileOf(tree), '--scenario', scenario, ...flags];
  return JSON.parse(execFileSync(process.execPath, command, { encoding: 'utf8' })).turnsPerSecond;
}

function outsideRate(command: string, tree: Tree): number {
  const env = { ...process.env, TREE_FILE: fileOf(tree) };
  const file = process.platform === 'win32' ? '"%TREE_FILE%"' : '"$TREE_FILE"';
  const start = performance.now();
  const output = execSync(`${command} basic ${EPISODES} 1 ${file}`, { env, encoding: 'utf8' });
  const seconds = (performance.now() - start) / 1000;
  const { turns, turnsPerSecond = turns / seconds } = JSON.parse(output);
  if (!(turnsPerSecond > 0)) throw new Error(`The outside command printed no "turns": ${output}`);
  return turnsPerSecond;
}

function plainRate({ program }: Tree): number {
  const start = performance.now();
  let turns = 0;
  for (let seed = 1; performance.now() - start < PLAIN_MS; seed++) {
    for (const state of referenceEpisode(BASIC, program, seed)) turns += Math.sign(state.turn);
  }
  return turns / ((performance.now() - start) / 1000);
}

function medianRates(contestants: (() => number)[]): number[] {
  const rounds = Array.from({ length: ROUNDS }, () => contestants.map((rateOf) => rateOf()));
  return contestants.map((_, index) => median(rounds.map((rates) => rates[index])));
}

test('turns a second on one thread', () => {
  const command = process.env.OUTSIDE_COMMAND;
  const results = [...TREES, ...MORE_EXPLORERS].map((tree) => {
    const [ours, outside] = medianRates([
      () => ourRate(tree, 'basic', EPISODES),
      ...(command ? [() => outsideRate(command, tree)] : []),
    ]);
    const plain = plainRate(tree);
    const beside = command ? `, outside ${millions(outside)}: ${(ours / outside).toFixed(2)}` : '';
    console.log(`  ${tree.name.padEnd(14)} ${millions(ours)}, plain ${Math.round(plain)}${beside}`);
    return { tree, overPlain: ours / plain, overOutside: ours / outside };
  });
  const thesis = results.slice(0, TREES.length);
  const overPlain = geometricMean(thesis.map((each) => each.overPlain));
  const overOutside = geometricMean(thesis.map((each) => each.overOutside));
  const explorers = results.filter(({ tree }) => explores(tree));
  const slowest = Math.min(...explorers.map((each) => each.overOutside));
  const shown = (ratio: number) => (command ? ratio.toFixed(2) : 'not given');
  row("Turns a second ÷ the plain engine's", overPlain.toFixed(0), '-', '-');
  row("Turns a second ÷ the outside command's", shown(overOutside), '1.2', '1.5');
  row('The same, for the slowest explorer', shown(slowest), '0.9', '1.2');
});

/** A `Sequence` of one action is compiled as that action. With a second child, it must be ticked. */
test('an action tree wrapped in a Sequence', () => {
  const wrapped = ({ name, program }: Tree, ...after: Node[]): Tree => ({
    name: `${after.length}-${name}`,
    program: {
      ...program,
      trees: program.trees.map((root) => call(TASKS.Sequence, [root, ...after])),
    },
  });
  const ratios = TREES.map((tree) => {
    const contestants = [tree, wrapped(tree), wrapped(tree, call(TASKS.AlwaysSuccess))];
    const [bare, ...others] = medianRates(
      contestants.map((each) => () => ourRate(each, 'basic', EPISODES)),
    );
    const [alone, ticked] = others.map((rate) => rate / bare);
    console.log(
      `  ${tree.name.padEnd(14)} ${millions(bare)}: ${alone.toFixed(2)}, ${ticked.toFixed(2)}`,
    );
    return { alone, ticked };
  });
  const meanOf = (key: 'alone' | 'ticked') =>
    geometricMean(ratios.map((each) => each[key])).toFixed(2);
  row('Turn rate of (Sequence A) ÷ that of A', meanOf('alone'), '0.8', '1');
  row('Turn rate of (Sequence A AlwaysSuccess) ÷ that of A', meanOf('ticked'), '-', '-');
});

/** The open map, with its doors where they are and a wall on some share of the other cells. */
function scattered(share: number, seed = 1): string[] {
  const random = new Random(seed);
  return BASIC.map.map((line) => line.replaceAll('.', () => (random.chance(share) ? '#' : '.')));
}

function widened(side: number): string[] {
  const rows = BASIC.map.map((line) => line.replace('X', '.').padEnd(side, '.'));
  while (rows.length < side) rows.push('.'.repeat(side));
  return rows.with(-2, 'X.'.padStart(side, '.'));
}

/** How each scenario's turn rate compares with that of `basic`. A lone survivor makes one move a turn. */
function ratesOverBasic(scenarios: Record<string, object>): number[] {
  const files = Object.entries(scenarios).map(([name, changes]) =>
    saved(`${name}.json`, JSON.stringify(changes)),
  );
  const byTree = TREES.filter(({ program }) => program.trees.length === 1).map((tree) => {
    const [basic, ...others] = ['basic', ...files].map((file) => ourRate(tree, file, EPISODES));
    const ratios = others.map((rate) => rate / basic);
    const named = Object.keys(scenarios).map((name, at) => `${name} ${ratios[at].toFixed(2)}`);
    console.log(`  ${tree.name.padEnd(14)} ${named.join(', ')}`);
    return ratios;
  });
  return files.map((_, at) => geometricMean(byTree.map((ratios) => ratios[at])));
}

test('harder scenarios', () => {
  const recipe = { width: 50, height: 50, seed: 1, passage: 2 };
  const symbols = { floor: '.', wall: '#', entrance: 'S', exit: 'X' };
  const { start, wave } = BASIC.spawning;
  const [rooms, maze, rubble, zombies, cells] = ratesOverBasic({
    rooms: { map: generateRooms(recipe, symbols) },
    maze: { map: generateMaze(recipe, symbols) },
    rubble: { map: scattered(0.15) },
    zombies: {
      spawning: { start: { zombies: 10 * start.zombies }, wave: { zombies: 10 * wave.zombies } },
    },
    cells: { map: widened(Math.ceil(50 * Math.sqrt(10))) },
  });
  const walled = Math.min(rooms, maze, rubble);
  row('Turn rate on the worst of 3 walled maps ÷ the open map', walled.toFixed(2), '0.25', '0.5');
  row('Cost of a survivor-turn with 10 times the zombies', (1 / zombies).toFixed(1), '10', '3');
  row('Cost of a survivor-turn with 10 times the cells', (1 / cells).toFixed(1), '10', '3');
});

test('FarthestBoundary on rubble', () => {
  const maps = [1, 2, 3].map((seed) =>
    saved(`rubble-${seed}.json`, JSON.stringify({ map: scattered(0.15, seed) })),
  );
  // The first paces to and fro, and the others go on learning of walls.
  const trees = MORE_EXPLORERS.filter(({ program }) => /Farthest/.test(printProgram(program)));
  const always = treeOf(
    'measurer.bt',
    shootingOr(`(IfElse (Greater (Distance FarthestBoundary (AgentLocation Me)) 3)
      (GoTo NearestBoundary) LookLeft)`),
  );
  const ratios = [...trees, always].map((tree) => {
    const [open, ...walled] = ['basic', ...maps].map((map) => ourRate(tree, map, EPISODES));
    const own = walled.map((rate) => rate / open);
    console.log(`  ${tree.name.padEnd(14)} ${own.map((ratio) => ratio.toFixed(2)).join(', ')}`);
    return Math.min(...own);
  });
  row('(GoTo FarthestBoundary) on rubble ÷ open ground', ratios[0].toFixed(2), '0.3', '0.5');
  row('The least for any tree that asks for it', Math.min(...ratios).toFixed(2), '0.3', '0.5');
});

test('a long test on two workers', () => {
  const explorer = TREES.find(({ name }) => name === 'explorer.bt')!;
  const [one, two] = medianRates(
    [1, 2].map((workers) => () => ourRate(explorer, 'basic', 10 * EPISODES, workers)),
  );
  row('2 workers ÷ 1, eval of 200,000 episodes', (two / one).toFixed(2), '1.85', '1.95');
});
