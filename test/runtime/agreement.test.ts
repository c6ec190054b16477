import { expect, test } from 'vitest';

import { InputError } from '#core/errors';
import { exportTree } from '#core/formats/exporting';
import { canFail } from '#core/formats/functions';
import { runnable } from '#core/language/checking/document';
import { parseDocument } from '#core/language/checking/parse';
import { childLabelled } from '#core/language/program/node';
import { labelOf, printProgram } from '#core/language/program/print';
import { expand, type Program } from '#core/language/program/program';
import { builtinOf } from '#core/language/vocabulary/builtins';
import { taskNameOf } from '#core/language/vocabulary/tasks';
import type { FunctionSpec } from '#core/language/vocabulary/vocabulary';
import { deriveSeed, fold, Random } from '#core/random';
import { FAILURE, RUNNING, type Status, SUCCESS, type Task } from '#core/tasks/task';
import { plainValueOf } from '#core/tasks/values';
import { controlFunctions } from '#core/worlds/controllers/control';
import type {
  Actor,
  Call,
  Implementation,
  TaskImplementation,
} from '#core/worlds/controllers/evaluator';
import { Plan, WAIT } from '#core/worlds/controllers/plan';
import { keyOf, purposeOf, turnRoll } from '#core/worlds/controllers/random-streams';
import { controllerMaker } from '#core/worlds/controllers/tree';
import { VOCABULARIES } from '#core/worlds/registry';
import { randomProgram } from '#test/support/random-program';
import { randomTaskText } from '#test/support/random-tasks';
import { propertyRandom, SCALE } from '#test/support/seeds';

import { loadTree, type Task as GameTask } from '../../runtime/runtime';
import { gameDocument } from './support';

/*
 * One made-up game is played twice: as a world of the studio's, whose functions are written here as
 * any world's are, and as an agent object under the runtime. Both must be asked the same things.
 */

const TURNS = 25;
const SEED = 7;
const MEMBERS = [0, 1, 2];
const STATUSES = { SUCCESS, FAILURE, RUNNING } as const;
/** Those of the tasks below, in their vocabulary's order. */
const INPUTS: Record<string, string[]> = { Guard: ['which'], Bake: ['minutes', 'dish'] };

type Plain = number | boolean | string;

/** Its answers are hashes of the question, and its own values are small numbers. */
class Game {
  readonly log: string[] = [];
  turn = 0;

  constructor(private readonly member: number) {}

  note(name: string, given: readonly unknown[] = []): Random {
    const line = `${this.turn} ${name}(${given.map(String).join()})`;
    this.log.push(line);
    return new Random(deriveSeed(purposeOf(line), this.member));
  }

  read(fn: FunctionSpec, given: readonly unknown[]): Plain | undefined {
    const random = this.note(`?${fn.name}`, given);
    if (canFail(fn) && random.chance(0.25)) return undefined;
    if (fn.type === 'condition') return random.chance(0.6);
    return fn.type === 'text' ? random.pick(['calm', 'wary']) : random.below(4);
  }

  can(name: string, given: readonly unknown[]): boolean {
    return this.note(`?can${name}`, given).chance(0.7);
  }

  work(name: string, given: readonly unknown[], isStarting: boolean): keyof typeof STATUSES {
    const random = this.note(isStarting ? `start ${name}` : name, given);
    return random.pick(['SUCCESS', 'FAILURE', 'RUNNING', 'RUNNING']);
  }

  /** Plays every turn, or those up to a fault of the tree's. */
  play(turn: () => unknown[]): string[] {
    try {
      for (this.turn = 1; this.turn <= TURNS; this.turn++) this.note('vars', turn());
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.log.push(error.message.replace(/^a\.bt:\d+: /, ''));
    }
    return this.log;
  }
}

const gameFunctions = ({ vocabulary }: Program): FunctionSpec[] =>
  vocabulary.functions.filter((fn) => !builtinOf(fn) && !taskNameOf(fn));

const varsOf = ({ declarations }: Program): string[] =>
  declarations.filter(({ kind }) => kind === 'var').map(({ name }) => name);

interface Player extends Actor {
  isBusy: boolean;
}

function inStudio(program: Program, member: number, { lowers }: { lowers: boolean }): string[] {
  const game = new Game(member);
  const steps: (() => void)[] = [];
  const valueAt = ({ node, children, vars }: Call<Player>, me: Player, index: number) => {
    const value = vars.codecOf(node.children[index]!.type).decode(me, children[index]!(me));
    return value === undefined ? undefined : plainValueOf(value);
  };
  const functionOf = (fn: FunctionSpec): Implementation<Player> => ({
    needs: 0,
    compile: (call) => (me) => {
      const given = call.children.map((_, index) => valueAt(call, me, index));
      const isWhole = !given.includes(undefined);
      if (fn.type === 'action') {
        if (!isWhole || (canFail(fn) && !game.can(fn.name, given))) return 0;
        me.plan.add(WAIT + 1, steps.push(() => game.note(fn.name, given)) - 1);
        return 1;
      }
      const value = isWhole ? game.read(fn, given) : undefined;
      const isOwn = typeof value === 'number' && fn.type !== 'number';
      return call.vars.codecOf(fn.type).encode(me, isOwn ? { type: fn.type, id: value } : value);
    },
  });
  const taskOf = ({ name }: FunctionSpec): TaskImplementation<Player> => ({
    needs: 0,
    compileTask(call) {
      const halt = (_me: Player, { status }: Task) => {
        if (status === RUNNING) game.note(`halt${name}`);
      };
      const step = (me: Player, task: Task): Status => {
        const given = (INPUTS[name] ?? []).map((label) => {
          const child = childLabelled(call.node, label);
          return child ? valueAt(call, me, call.node.children.indexOf(child)) : 12;
        });
        if (given.length > 0 && given.at(-1) === undefined) return task.giveUp();
        const status = game.work(name, given, task.status !== RUNNING);
        const output = childLabelled(call.node, 'heat');
        if (output) call.board.entry(labelOf(output)).write(game.turn);
        me.isBusy ||= status === 'RUNNING';
        return STATUSES[status];
      };
      return Object.assign(step, { halt });
    },
  });
  const table = gameFunctions(program).map((fn) => [
    fn.name,
    fn.type === 'task' ? taskOf(fn) : functionOf(fn),
  ]);
  const make = controllerMaker<Player>(controlFunctions(), Object.fromEntries(table));
  const minds = make(program, lowers ? undefined : { trees: expand(program), wrap: (_, it) => it });
  const mind = minds[member] ?? minds[0]!;
  const plan = new Plan();
  return game.play(() => {
    const { turn } = game;
    const roll = (purpose: number) => fold(turnRoll(keyOf(SEED, 0, member), turn), purpose);
    if (plan.done === plan.length) {
      plan.clear();
      mind.decide({ plan, episode: { turn }, roll, isBusy: false });
    }
    do {
      if (plan.actionAt(plan.done) !== WAIT) steps[plan.targetAt(plan.done)]!();
    } while (++plan.done < plan.length && program.vocabulary.instantPlans);
    return varsOf(program)
      .map((name) => mind.board.entry(name).value)
      .map((value) => (value === undefined ? value : plainValueOf(value)));
  });
}

/** The game's own values are objects here, which print as their numbers. */
const THINGS = [0, 1, 2, 3].map((number) => ({ toString: () => String(number) }));

function agentOf(program: Program, game: Game): object {
  const agent: Record<string, (...given: unknown[]) => unknown> = {};
  for (const fn of gameFunctions(program)) {
    const { name, type } = fn;
    agent[`can${name}`] = (...given) => game.can(name, given);
    agent[`halt${name}`] = () => game.note(`halt${name}`);
    agent[name] = (...given) => {
      if (type === 'action') return game.note(name, given);
      if (type === 'task') {
        const task = given.pop() as GameTask;
        if (name === 'Bake') task.set('heat', game.turn);
        return game.work(name, given, task.isStarting);
      }
      const value = game.read(fn, given);
      return typeof value === 'number' && type !== 'number' ? THINGS[value] : value;
    };
  }
  return agent;
}

/** The agents all start from one tree before any plays, so that whatever they wrongly share would show. */
function inRuntime(program: Program, file: string): string[][] {
  const tree = loadTree(file);
  const games = MEMBERS.map((member) => new Game(member));
  const brains = games.map((game) => tree.start(agentOf(program, game), { seed: SEED }));
  return brains.map((brain, member) =>
    games[member]!.play(() => {
      brain.tick();
      return varsOf(program).map((name) => brain.get(name));
    }),
  );
}

const SHAPE = {
  leaves: [
    'A',
    'B',
    '(Guard Door)',
    '(Guard kept)',
    '(Bake Word)',
    '(Bake :heat x :dish mode :minutes (Gap Door kept))',
    'Step',
    '(Open (Behind Door))',
    '(Set kept Door)',
    '(Do (Pay x) (Open kept) (Say Word) (Pay Turn))',
    '(IfElse Q (Do (Say mode) Wait (Pay rest)) (Set mode Word))',
  ],
  conditions: ['P', 'Q', '(Chance 50 1)', '(Equal kept Door)', '(Greater (Gap Door Door) 1)'],
};

test('on random task trees, it makes the calls that the studio makes', () => {
  const random = propertyRandom();
  const effectsIn = (log: string[]) => log.filter((line) => !line.includes('?'));
  const seen = new Set<string>();
  for (let trial = 0; trial < 250 * SCALE; trial++) {
    const text = `(var kept door)\n${randomTaskText(random, SHAPE)}`;
    const document = gameDocument(text);
    const program = runnable(document);
    const logs = inRuntime(program, exportTree(document, 'runtime'));
    expect(logs, text).toEqual(MEMBERS.map((at) => inStudio(program, at, { lowers: false })));
    // A world that only scores runs a lowered tree, which may take other readings to the same end.
    expect(effectsIn(logs[0]!), text).toEqual(effectsIn(inStudio(program, 0, { lowers: true })));
    for (const line of logs[0]!) seen.add(line.replaceAll(/^\d+ |\(.*/g, ''));
  }
  expect([...seen]).toEqual(
    expect.arrayContaining(['haltGuard', 'start Bake', 'Bake', '?canOpen', 'Open', 'Say', '?Gap']),
  );
});

test.each([...VOCABULARIES])('so it does on random action trees of $world', (vocabulary) => {
  const random = propertyRandom();
  for (let trial = 0; trial < 40 * SCALE; trial++) {
    const text = printProgram(randomProgram(vocabulary, random, { team: trial % 2 ? 3 : 1 }));
    const document = parseDocument({ file: 'a.bt', text }, VOCABULARIES);
    const program = runnable(document);
    expect(inRuntime(program, exportTree(document, 'runtime')), text).toEqual(
      MEMBERS.map((member) => inStudio(program, member, { lowers: true })),
    );
  }
});
