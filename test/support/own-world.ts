import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { folderWith, type FolderContents } from './folders';

/** A forager on a ring of cells. The same world is written as a module, as a program, and in Python. */
export const FORAGE = {
  better: 'higher',
  settings: { cells: { default: 12, range: [2, 100], whole: true }, length: 30 },
  types: ['bush'],
  functions: [
    { name: 'FoodHere', type: 'condition' },
    { name: 'Energy', type: 'number', range: [0, 50] },
    { name: 'NextBush', type: 'bush', canBeMissing: true },
    { name: 'DistanceTo', type: 'number', slots: [{ label: 'what', type: 'bush' }] },
    { name: 'Move', type: 'action' },
    { name: 'Eat', type: 'action', canFail: true },
    {
      name: 'Walk',
      type: 'task',
      slots: [
        { label: 'to', type: 'bush' },
        { label: 'steps', type: 'number', direction: 'output' },
      ],
    },
  ],
};

/** Its food follows from the seed by arithmetic alone, so that other languages can give the same. */
export const FORAGE_MODULE = `export default function start({ seed, settings, team }) {
  const bushes = Array.from({ length: settings.cells }, (_, at) => ({ at, food: (seed >>> (at % 24)) % 2 }));
  let [turn, eaten, halts] = [0, 0, 0];
  const forager = (at) => ({
    energy: 20,
    FoodHere() { return bushes[at].food > 0; },
    Energy() { return this.energy; },
    NextBush() { return bushes.find((bush) => bush.food > 0 && bush.at !== at); },
    DistanceTo(bush) { return (bush.at - at + bushes.length) % bushes.length; },
    Move() { at = (at + 1) % bushes.length; this.energy--; },
    canEat() { return bushes[at].food > 0; },
    Eat() { eaten += bushes[at].food; bushes[at].food = 0; this.energy += 3; },
    Walk(bush, task) {
      task.steps = task.isStarting ? 0 : task.steps + 1;
      task.set('steps', task.steps);
      if (bush.at === at) return 'SUCCESS';
      this.Move();
      return 'RUNNING';
    },
    haltWalk() { halts++; },
  });
  return {
    agents: Array.from({ length: team }, (_, member) => forager(member)),
    endTurn() { return ++turn >= settings.length || (turn > 5 && bushes.every(({ food }) => food === 0)); },
    result() { return { fitness: eaten - turn / 100, eaten, halts }; },
    draw() { return bushes.filter(({ food }) => food).map(({ at }) => ({ shape: 'circle', x: at, y: 0, radius: 0.4 })); },
  };
}
`;

/** Speaks the protocol for that module, as the manual describes it. It offers `calls` and `tables` if given those flags. */
const FORAGE_PROGRAM = `import { createInterface } from 'node:readline';
import start from './forage.mjs';

const [episodes, stopped] = [new Map(), new Set()];
const send = (value) => (typeof value === 'object' && value ? { id: value.at, name: 'bush ' + value.at } : (value ?? null));
const use = (episode, name, ...given) => {
  const agent = episode.agents[episode.member];
  return send(agent[name]?.(...given.map((each) => (each?.id === undefined ? each : { at: each.id }))));
};
const readings = (episode) => (episode.lists[episode.member] ?? episode.lists[0]).map((name) => use(episode, name));
const handlers = {
  end: (ids) => ids.map((id) => episodes.get(id).result()),
  start: (requests) => requests.map((request) => {
    const episode = { ...start(request), lists: request.readings, member: 0, tasks: {} };
    episodes.set(request.episode, episode);
    return { agents: episode.agents.length, readings: readings(episode) };
  }),
  calls: (groups) => groups.map(({ name, task, guess, for: entries }) => entries.flatMap(([episode, ...given]) => {
    if (stopped.has(episode)) return guess === undefined ? [null] : [];
    const reply = called({ episode, name, arguments: given, task });
    if (guess === undefined) return [reply.value];
    if (reply.value === guess && Object.keys(reply.outputs).length === 0) return [];
    stopped.add(episode);
    return [{ episode, ...reply }];
  })),
  act: (entries) => entries.map(([id, ...steps]) => {
    if (stopped.has(id)) return null;
    const episode = episodes.get(id);
    for (const step of steps) use(episode, ...[step].flat());
    episode.member = (episode.member + 1) % episode.agents.length;
    return episode.member === 0 && episode.endTurn() ? null : readings(episode);
  }),
  play: (entries, { tables }) => entries.map(({ episode: id, table, states, turns: most }) => {
    const [episode, { rows, states: first }, kept] = [episodes.get(id), tables[table], []];
    const turns = Math.min(most, 7);
    for (let turn = 1; turn <= turns; turn++) {
      for (episode.member = 0; episode.member < states.length; episode.member++) {
        let row = rows[first[states[episode.member]]];
        while (row?.name) {
          const given = row.arguments.map((each) => (each?.id === undefined ? each : kept[each.id]));
          const { value, outputs } = called({ ...row, episode: id, arguments: given });
          const kind = row.edges && typeof value === 'number' ? row.edges.filter((edge) => value > edge).length : value;
          kept[row.keep] = value;
          const isAny = 'any' in row.next && (value !== null || row.keep === undefined);
          row = Object.keys(outputs).length > 0 ? undefined : rows[row.next[isAny ? 'any' : kind]];
        }
        if (!row) return { isLost: true };
        states[episode.member] = row.state;
      }
      if (episode.endTurn()) return { turns: turn, states: null };
    }
    return { turns, states };
  }),
};
function answer({ hello, call, look, ...request }) {
  if (hello) return { hello, calls: process.argv.includes('--calls'), tables: process.argv.includes('--tables') };
  if (call) return called(call);
  stopped.clear();
  const episode = episodes.get(look?.episode);
  if (look) return { shapes: look.draw ? episode.draw?.() : null, readings: episode.agents.map((agent) => look.readings.map((name) => agent[name]())) };
  return Object.fromEntries(Object.entries(handlers).flatMap(([key, handle]) => (request[key] ? [[key, handle(request[key], request)]] : [])));
}
function called(call) {
  const [episode, outputs] = [episodes.get(call.episode), {}];
  const task = call.task && Object.assign((episode.tasks[[episode.member, call.task.place]] ??= {}), call.task, { set: (port, value) => (outputs[port] = send(value)) });
  return { value: use(episode, call.name, ...call.arguments, task), outputs, readings: readings(episode) };
}
for await (const line of createInterface({ input: process.stdin })) process.stdout.write(JSON.stringify(answer(JSON.parse(line))) + '\\n');
`;

export const FORAGE_TREES = {
  'greedy.bt':
    '(world "world.json")\n(param hungry 0 0 50)\n(Select (When (Greater Energy hungry) Eat) Move)\n',
  'lazy.bt':
    '(world "world.json")\n(IfElse (Greater (DistanceTo NextBush) 3) Wait (Select Eat Move))\n',
  'walker.bt':
    '(world "world.json")\n(var n 0)\n(ReactiveFallback (Sequence FoodHere Eat) (Sequence (Walk NextBush n) (Inverter (Greater n 2))))\n',
};

/** The `simulator` of a program that takes many episodes' calls in one request. */
export const TAKING_CALLS = { command: [process.execPath, 'program.mjs', '--calls'] };

/** And of one that plays state tables too. */
export const TAKING_TABLES = { command: [...TAKING_CALLS.command, '--tables'] };

export type SimulatorKind = 'module' | 'program';

export function forageFiles(
  kind: SimulatorKind = 'module',
  { simulator = {}, ...keys } = {},
): FolderContents {
  const runs =
    kind === 'module' ? { module: './forage.mjs' } : { command: [process.execPath, 'program.mjs'] };
  return {
    'world.json': JSON.stringify(
      { ...FORAGE, ...keys, simulator: { ...runs, ...simulator } },
      undefined,
      2,
    ),
    'forage.mjs': FORAGE_MODULE,
    'program.mjs': FORAGE_PROGRAM,
    ...FORAGE_TREES,
  };
}

export function forageFolder(...given: Parameters<typeof forageFiles>): string {
  return folderWith(forageFiles(...given));
}

/** Replaces a part of a file, and gives the line on which that began. */
export function edit(folder: string, name: string, old: string, replacement: string): number {
  const path = join(folder, name);
  const text = readFileSync(path, 'utf8');
  if (!text.includes(old)) throw new Error(`${name} lacks ${old}`);
  writeFileSync(
    path,
    text.replace(old, () => replacement),
  );
  return text.slice(0, text.indexOf(old)).split('\n').length;
}

/** Makes a folder's program note its requests. The function that it returns gives the keys of each so far. */
export function logRequests(folder: string): () => string[] {
  const log = join(folderWith({ log: '' }), 'log');
  edit(
    folder,
    'program.mjs',
    'import start',
    "import { appendFileSync } from 'node:fs';\nimport start",
  );
  const noting = `appendFileSync(${JSON.stringify(log)}, Object.keys(request) + ' ');`;
  edit(folder, 'program.mjs', 'if (hello)', `${noting} if (hello)`);
  return () => readFileSync(log, 'utf8').split(' ').slice(0, -1);
}
