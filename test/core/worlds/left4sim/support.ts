import { readFileSync } from 'node:fs';

import { mean } from '#core/analysis/moments';
import type { Program } from '#core/language/program/program';
import type { Frame, Replay } from '#core/worlds/left4sim/replay/frame';
import { openReplay } from '#test/support/left4sim-replay';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { parseProgram } from '#core/worlds/registry';
import type { EpisodeTable, Scenario } from '#core/worlds/world';

export const NOTHING = { zombies: 0, medikits: 0, ammoBoxes: 0 };

export function scenarioOf(file: object): Scenario {
  return LEFT4SIM.parseScenario({ file: 'test.json', text: JSON.stringify(file) });
}

export function builtIn(name: string): Scenario {
  return LEFT4SIM.scenario(name)!;
}

/** `path` is from the root of the repository. */
export function programAt(path: string): Program {
  return parseProgram(readFileSync(path, 'utf8'), path);
}

export function seedsTo(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index + 1);
}

/** The team's mean of one measure, in each episode. */
export function measureOf({ agents, turns, values }: EpisodeTable, key: string): number[] {
  const { measures } = LEFT4SIM;
  const column = measures.findIndex((measure) => measure.key === key);
  const all = values.filter((_, index) => index % measures.length === column);
  return Array.from(turns, (_, at) => mean(all.subarray(at * agents, (at + 1) * agents)));
}

export function meanOf(table: EpisodeTable, key: string): number {
  return mean(measureOf(table, key));
}

/** Watches trees on a small map, where nothing spawns unless `changes` says so. */
export function watch(map: readonly string[], trees: string, changes = {}, seed = 1): Replay {
  const scenario = scenarioOf({ extends: 'escape', map, turns: 30, ...changes });
  return openReplay(scenario, parseProgram(trees), seed);
}

export function framesOf(replay: Replay): Frame[] {
  return Array.from({ length: replay.lastTurn + 1 }, (_, turn) => replay.frameAt(turn));
}

/** Survivors who see all round and step without turning, so that the first facing does not matter. */
export const AGILE = { survivor: { sightAngle: 360, stepAngle: 180 } };

/** One zombie, at least 2 cells from any survivor, and glass ("g") to keep it where it is. */
export function caged(survivor = {}): object {
  return {
    survivor: { ...AGILE.survivor, ...survivor },
    obstacles: { glass: { symbol: 'g', blocksMovement: true } },
    spawning: { start: { zombies: 1 }, clearance: 2 },
  };
}
