// The smallest useful world, which docs/adding-a-world.md walks through. Pickers walk a row of trees.
import { cellAt, xOf } from '#core/grid/cells';
import type { Program } from '#core/language/program/program';
import { COMMON_FUNCTIONS } from '#core/language/vocabulary/builtins';
import {
  COMMON_TYPES,
  defineVocabulary,
  finiteFrom,
  functionsOfType,
} from '#core/language/vocabulary/vocabulary';
import { fold, Random } from '#core/random';
import type { Probe } from '#core/worlds/controllers/compiler';
import { controlFunctions } from '#core/worlds/controllers/control';
import {
  type Actor,
  leaf,
  MISSING,
  targeted,
  truthOf,
  untargeted,
} from '#core/worlds/controllers/evaluator';
import { Plan } from '#core/worlds/controllers/plan';
import { counting } from '#core/worlds/controllers/probes';
import { keyOf, turnRoll } from '#core/worlds/controllers/random-streams';
import { controllerMaker } from '#core/worlds/controllers/tree';
import { merged } from '#core/worlds/files/editing';
import { group, text, whole } from '#core/worlds/files/fields';
import * as files from '#core/worlds/files/reading';
import type { EpisodeTable, Scenario, World } from '#core/worlds/world';

// 1. The vocabulary.

const VOCABULARY = defineVocabulary({
  world: 'orchard',
  turnMs: 1000,
  types: [...COMMON_TYPES, 'position'],
  functions: [
    ...COMMON_FUNCTIONS,
    functionsOfType('action')('Walk', 'Takes a step towards a cell.', {
      slots: [{ label: 'to', type: 'position' }],
    }),
    functionsOfType('action')('Pick', 'Picks the apple here, if there is one.'),
    functionsOfType('condition')('AppleHere', 'An apple hangs here.', {
      facts: { implies: ['NearestApple'] },
    }),
    functionsOfType('number')('Apples', 'How many it has picked.', {
      facts: { range: finiteFrom(0), whole: true },
    }),
    functionsOfType('position')('NearestApple', 'The nearest apple.', { canBeMissing: true }),
  ],
  literalRange: [0, 10],
});

// 2. What its functions mean.

const [WALK, PICK] = [1, 2];

interface Picker extends Actor {
  readonly episode: { turn: number; readonly apples: Set<number> };
  x: number;
  picked: number;
}

function nearestApple({ x, episode }: Picker): number {
  const [nearest] = [...episode.apples].toSorted((a, b) => Math.abs(a - x) - Math.abs(b - x));
  return nearest === undefined ? MISSING : cellAt(nearest, 0);
}

const controllersOf = controllerMaker<Picker>(controlFunctions(), {
  Walk: targeted(WALK),
  Pick: untargeted(PICK),
  AppleHere: leaf(0, (me) => truthOf(me.episode.apples.has(me.x))),
  Apples: leaf(0, (me) => me.picked),
  NearestApple: leaf(0, nearestApple),
});

// 3. Settings, and the engine.

const SCHEMA = group({ name: text(1, 200), length: whole(2, 256), turns: whole(1, 1000) });
const USUAL = { name: 'row', length: 20, turns: 30 };
type Settings = typeof USUAL;

function playAll(
  { length, turns }: Settings,
  program: Program,
  seeds: ArrayLike<number>,
  watch?: { probe: Probe<Picker>; visits: number[] },
): EpisodeTable {
  const controllers = controllersOf(program, watch?.probe);
  const rows = Array.from(seeds).flatMap((seed) => {
    const random = new Random(seed);
    const episode = {
      turn: 0,
      apples: new Set(Array.from({ length: 6 }, () => random.below(length))),
    };
    const team = controllers.map((controller, seat): Picker => {
      controller.reset();
      const roll = (purpose: number) => fold(turnRoll(keyOf(seed, 0, seat), episode.turn), purpose);
      return { episode, roll, plan: new Plan(), x: 0, picked: 0 };
    });
    while (++episode.turn <= turns) {
      for (const [seat, me] of team.entries()) {
        const { plan } = me;
        if (plan.done === plan.length) {
          plan.clear();
          controllers[seat].decide(me);
        }
        const [action, target] = [plan.actionAt(plan.done), plan.targetAt(plan.done++)];
        if (action === WALK) me.x += Math.sign(xOf(target) - me.x);
        if (action === PICK && episode.apples.delete(me.x)) me.picked++;
        if (watch) watch.visits[me.x]++;
      }
    }
    return team.flatMap(({ picked, x }) => [Number(picked > 0), Number(picked === 0), picked, x]);
  });
  return {
    agents: controllers.length,
    turns: new Int32Array(seeds.length).fill(turns),
    values: Float64Array.from(rows),
  };
}

// 4. The scenario, and the world.

function scenarioOf(settings: Settings): Scenario {
  const scenario: Scenario = {
    world: ORCHARD,
    name: settings.name,
    description: 'Pick as many apples as you can.',
    json: files.scenarioText(VOCABULARY.world, settings),
    better: 'higher',
    objective: 'apples',
    fitnessRange: [0, 6],
    leaves: [],
    warnings: [],
    play: (program, seeds) => playAll(settings, program, seeds),
    profile(program, seeds) {
      const { probe, runs, successes } = counting<Picker>(program);
      const visits = Array.from({ length: settings.length }, () => 0);
      const deaths = [...visits];
      playAll(settings, program, seeds, { probe, visits });
      return { width: settings.length, height: 1, visits, deaths, runs, successes };
    },
    fitness: ({ agents, turns, values }) =>
      Float64Array.from(turns, (_, episode) => {
        const picked = Array.from(
          { length: agents },
          (_seat, seat) => values[(episode * agents + seat) * 4 + 2],
        );
        return picked.reduce((sum, count) => sum + count) / agents;
      }),
    relativeTo: () => scenario,
  };
  return scenario;
}

export const ORCHARD: World = {
  title: 'Orchard',
  agentNoun: 'picker',
  vocabulary: VOCABULARY,
  rulesVersion: 1,
  measures: [
    { key: 'fed', label: 'Fed', kind: 'outcome' },
    { key: 'hungry', label: 'Hungry', kind: 'outcome' },
    { key: 'apples', label: 'Apples', kind: 'amount' },
    { key: 'reach', label: 'Last cell', kind: 'amount' },
  ],
  descriptors: [
    { measure: 'apples', edges: [1, 3] },
    { measure: 'reach', edges: [2, 10] },
  ],
  scenarioNames: [USUAL.name],
  scenario: (name) => (name.toLowerCase() === USUAL.name ? scenarioOf(USUAL) : undefined),
  parseScenario: (source) =>
    scenarioOf(
      files.readScenarioFile(source, (value) => {
        const header = files.examineHeader(value, VOCABULARY.world, [USUAL]);
        if (!header.settings) return header;
        const values = merged(header.settings, files.withoutHeader(value));
        return files.checkFields(SCHEMA, values, () => Object.keys(USUAL));
      }),
    ),
};
