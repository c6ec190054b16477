// Times one library on one case, in a process of its own so that none shapes another's compiled code.
// Run as `node contender.js LIBRARY CASE PEERS_FOLDER`. It prints JSON.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

import { CASES, isCondition, isLeaf, leavesOf, sizeOf } from './trees.js';

const WARM_UP_TURNS = 100_000;
const TIMED_TURNS = 300_000;

const [library, index, peers] = process.argv.slice(2);
const { tree, runs, agents } = CASES[index];
const peer = createRequire(resolve(peers, 'package.json'));

/** A turn of ours ticks once more when the root has stopped running, so the others' turns do too. */
function turnsOf(tick, running) {
  let status;
  return () => {
    const wasRunning = status === running;
    status = tick();
    if (wasRunning && status !== running) status = tick();
  };
}

/** Each gives its words for success, failure and running, and a way to start an agent. */
const LIBRARIES = {
  async espalier() {
    const [{ exportTree, load }, { loadTree }] = await Promise.all([
      import('espalier'),
      import('espalier/runtime'),
    ]);
    const words = { sequence: 'Sequence', selector: 'Fallback', not: 'Inverter' };
    const textOf = (node) =>
      isLeaf(node) ? node : `(${words[node[0]]} ${node.slice(1).map(textOf).join(' ')})`;
    const functions = leavesOf(tree).map((name) => ({
      name,
      type: isCondition(name) ? 'condition' : 'task',
    }));
    const folder = mkdtempSync(join(tmpdir(), 'espalier-bench-'));
    writeFileSync(join(folder, 'game.json'), JSON.stringify({ functions }));
    writeFileSync(join(folder, 'tree.bt'), `(world "game.json")\n${textOf(tree)}`);
    const loaded = loadTree(exportTree(load(join(folder, 'tree.bt')), 'runtime'));
    rmSync(folder, { recursive: true });
    return {
      statuses: ['SUCCESS', 'FAILURE', 'RUNNING'],
      start(agent) {
        const brain = loaded.start(agent);
        return () => brain.tick();
      },
    };
  },

  mistreevous() {
    const { BehaviourTree, State } = peer('mistreevous');
    const definitionOf = (node) => {
      if (isLeaf(node)) return { type: isCondition(node) ? 'condition' : 'action', call: node };
      const children = node.slice(1).map(definitionOf);
      return node[0] === 'not' ? { type: 'flip', child: children[0] } : { type: node[0], children };
    };
    const definition = { type: 'root', child: definitionOf(tree) };
    return {
      statuses: [State.SUCCEEDED, State.FAILED, State.RUNNING],
      start(agent) {
        const own = new BehaviourTree(definition, agent);
        return turnsOf(() => {
          own.step();
          return own.getState();
        }, State.RUNNING);
      },
    };
  },

  behavior3js() {
    const b3 = peer('behavior3js');
    const Test = b3.Class(b3.Condition, {
      tick({ target }) {
        return target[this.method]() ? b3.SUCCESS : b3.FAILURE;
      },
    });
    const Act = b3.Class(b3.Action, {
      tick({ target }) {
        return target[this.method]();
      },
    });
    const nodeOf = (node) => {
      if (isLeaf(node))
        return Object.assign(isCondition(node) ? new Test() : new Act(), { method: node });
      const children = node.slice(1).map(nodeOf);
      if (node[0] === 'not') return new b3.Inverter({ child: children[0] });
      return new (node[0] === 'sequence' ? b3.MemSequence : b3.MemPriority)({ children });
    };
    const shared = Object.assign(new b3.BehaviorTree(), { root: nodeOf(tree) });
    return {
      statuses: [b3.SUCCESS, b3.FAILURE, b3.RUNNING],
      start(agent) {
        const blackboard = new b3.Blackboard();
        return turnsOf(() => shared.tick(agent, blackboard), b3.RUNNING);
      },
    };
  },
};

const { statuses, start } = await LIBRARIES[library]();
const [success, failure, running] = statuses;
const answers = runs ? [success, failure, running, running] : [success, failure, success, success];

/** Its state is a hash of every call so far, and decides its next answer. */
class Agent {
  constructor(seed) {
    this.hash = seed;
    this.calls = 0;
  }

  /** From 0 to 3. */
  draw(method) {
    this.calls++;
    this.hash = (Math.imul(this.hash ^ method, 1103515245) + this.calls) & 0x3fffffff;
    return this.hash >> 28;
  }
}
for (const [number, name] of leavesOf(tree).entries()) {
  Agent.prototype[name] = isCondition(name)
    ? function () {
        return this.draw(number) < 2;
      }
    : function () {
        return answers[this.draw(number)];
      };
}

const team = Array.from({ length: agents }, (_, seed) => new Agent(seed));
const turns = team.map(start);

function play(count) {
  for (let round = 0; round < count / agents; round++) for (const turn of turns) turn();
}

play(WARM_UP_TURNS);
const began = performance.now();
play(TIMED_TURNS);
const seconds = (performance.now() - began) / 1000;
const calls = team.reduce((total, agent) => total + agent.calls, 0);
const hash = team.reduce((all, agent) => Math.imul(all, 31) ^ agent.hash, 0);
const turnsPerSecond = TIMED_TURNS / seconds;
console.log(JSON.stringify({ turnsPerSecond, nodes: sizeOf(tree), calls, hash }));
