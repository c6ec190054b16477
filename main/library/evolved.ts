import { required } from '#core/errors';
import type { Champion, Suite } from '#core/evolution/search';
import type { Param } from '#core/language/program/program';
import { storedWorld } from '#core/worlds/registry';

import type { Archive } from '../archive/archive';
import type { RunRecord } from '../archive/records';
import { suiteOf } from '../service/runs/request';
import { type Score, scoreOf } from './playing.js';
import { parse, type Tree } from './trees.js';

export interface GenerationReport {
  /** From 0. */
  readonly generation: number;
  /** Fitnesses in training. */
  readonly best: number;
  readonly mean: number;
  readonly worst: number;
  readonly bestNodes: number;
  readonly meanNodes: number;
  /** Played in this generation alone. */
  readonly episodes: number;
}

/** A tree that no other of its front beats in every objective. */
export interface TradeOff {
  readonly tree: Tree;
  readonly nodes: number;
  /** On seeds that the search never saw. */
  readonly score: Score;
}

export interface Finalist {
  readonly name: string;
  readonly params: Readonly<Record<string, number>>;
  readonly score: Score;
}

export interface Evolved {
  readonly champion: Tree;
  /** Nothing proved better than the best of the seeds, so that is the champion. */
  readonly keptSeed: boolean;
  /** On seeds that the search never saw. */
  readonly score: Score;
  /** Of a run that has `objectives`. */
  readonly front?: readonly TradeOff[];
  /** On maps or settings that the search never met, where the world has any. */
  readonly unseen?: Score;
  /** On each scenario of `testOn`. */
  readonly tests: readonly Score[];
  readonly generations: readonly GenerationReport[];
  /** Its id, if it was archived. */
  readonly run?: number;
  /** With `repeats`, each run's own result. The best of them is then scored again for this one. */
  readonly repeats?: readonly Evolved[];
  /** Of a tuning run: the champion's values, the untuned tree's score, and the finalists from the best. */
  readonly params?: Readonly<Record<string, number>>;
  readonly original?: Score;
  readonly playOff?: readonly Finalist[];
  /** What was accepted, but may not be what was meant. */
  readonly warnings: readonly string[];
}

/** @internal */
export function scoresOf(
  { scenario, testOn }: Suite,
  { summary, tests, unseen, seed }: Pick<Champion, 'summary' | 'tests' | 'unseen' | 'seed'>,
): Pick<Evolved, 'keptSeed' | 'score' | 'tests' | 'unseen'> {
  return {
    keptSeed: seed?.isKept ?? false,
    score: scoreOf(scenario, summary),
    tests: tests.map((test, place) => scoreOf(required(testOn[place]), test.summary)),
    unseen: unseen && { ...scoreOf(scenario, unseen.summary), scenario: unseen.scenario },
  };
}

function valuesOf(params: readonly Param[]): Record<string, number> {
  return Object.fromEntries(params.map(({ name, value }) => [name, value]));
}

/** The result of an archived run that has a champion. @internal */
export function evolvedOf(archive: Archive, run: RunRecord): Evolved {
  const champion = required(run.champion);
  const suite = suiteOf(storedWorld(run), run);
  const { scenario } = suite;
  const { front, playOff } = champion;
  return {
    run: run.id,
    champion: parse(champion.text, { file: `run:${run.id}` }),
    ...scoresOf(suite, champion),
    front: front?.map(({ slot, text, nodes, summary }) => ({
      tree: parse(text, { file: `front ${slot}` }),
      nodes,
      score: scoreOf(scenario, summary),
    })),
    ...(playOff && {
      params: valuesOf(required(playOff.rows[playOff.winner]).params),
      original: scoreOf(scenario, playOff.original),
      playOff: playOff.rows.map(({ name, params, summary }) => ({
        name,
        params: valuesOf(params),
        score: scoreOf(scenario, summary),
      })),
    }),
    generations: archive.generations.statistics(run.id),
    warnings: scenario.warnings,
  };
}
