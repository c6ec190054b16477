import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { runnable } from '#core/language/checking/document';
import type { Program } from '#core/language/program/program';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import type { Frame, Replay } from '#core/worlds/arena/replay/frame';
import { varAt } from '#core/tracing/trace';
import { openReplay } from '#core/worlds/arena/replay/replay';
import { ARENA } from '#core/worlds/arena/world';
import { parseTreeFile } from '#core/worlds/registry';
import type { EpisodeTable, Scenario } from '#core/worlds/world';

export const BOTS = ['Expert', 'Nizor', 'Mirror', 'Mizor', 'Mirzor', 'Mirror-Evo'];

export function readUsed(path: string, from: string): SourceFile {
  const file = join(dirname(from), path);
  return { file, text: readFileSync(file, 'utf8') };
}

/** An arena tree, which may `use` the examples. */
export function tree(text: string): Program {
  const source = { file: 'examples/arena/test.bt', text: `(world arena)\n${text}` };
  return runnable(parseTreeFile(source, readUsed));
}

export function bot(name: string, values: Record<string, number> = {}): Program {
  const source = readUsed(`${name.toLowerCase()}.bt`, 'examples/arena/test.bt');
  const program = runnable(parseTreeFile(source, readUsed));
  const declarations = program.declarations.map((each) =>
    each.kind === 'param' ? { ...each, value: values[each.name] ?? each.value } : each,
  );
  return { ...program, declarations };
}

export function arenaOf(file: object): Scenario {
  return ARENA.parseScenario(
    { file: 'examples/arena/test.json', text: JSON.stringify(file) },
    readUsed,
  );
}

/** Opponents that do as these texts say. */
export function scripted(...texts: string[]): object[] {
  return texts.map((text, place) => ({ name: `Script ${place}`, tree: `(world arena)\n${text}` }));
}

/**
 * A match in which the players start on the map's `S`s in reading order. Seeds are tried until one
 * seats them so, since the arena itself deals the starts at random.
 */
export function staged(map: string[], program: Program, opponents: string[], changes = {}): Replay {
  const file = { map, turns: 60, opponents: scripted(...opponents), ...changes };
  const opening = arenaOf({ ...file, turns: 1 });
  for (let seed = 1; ; seed++) {
    const { players } = openReplay(opening, program, seed).frameAt(0);
    const places = players.map(({ x, y }) => y * 256 + x);
    if (places.every((place, seat) => seat === 0 || place > places[seat - 1])) {
      return openReplay(arenaOf(file), program, seed);
    }
  }
}

export function framesOf(replay: Replay): Frame[] {
  return Array.from({ length: replay.lastTurn + 1 }, (_, turn) => replay.frameAt(turn));
}

export function totalOf({ values }: EpisodeTable, key: string): number {
  const column = ARENA.measures.findIndex((measure) => measure.key === key);
  return values.reduce(
    (sum, value, at) => (at % ARENA.measures.length === column ? sum + value : sum),
    0,
  );
}

/** A pistol that never misses or runs dry, and takes 10 life on every turn. */
export const SURE = { weapons: { pistol: { damage: 10, precision: 1, cooldown: 1, ammo: 0 } } };

/** The number in one of the first player's vars, as a turn ends. */
export function varIn(replay: Replay, name: string, turn: number): number {
  const history = replay.traces()[0].vars.find((each) => each.name === name);
  return history ? Number(varAt(history, turn).value) : NaN;
}
