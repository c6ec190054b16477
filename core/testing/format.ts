import type { BenchChange } from '../bench/inputs';
import type { Span } from '../language/syntax/diagnostics';
import type { Syntax } from '../language/syntax/syntax';

/* What a file of tests says. `docs/tests.md` describes how it is written. */

export const TESTS_ENDING = '.tests';

/** The whole name of the tree's file is kept, so that `cook.bt` and `cook.xml` can share a folder. */
export function testsFileOf(tree: string): string {
  return tree + TESTS_ENDING;
}

/** A part of a test that is in the tree language, and so means something only beside a tree. */
export interface Fragment {
  readonly syntax: Syntax;
  readonly text: string;
}

export interface Expectation {
  readonly sense: 'does' | 'never';
  /** An action or a task, with as many of its arguments as matter. */
  readonly pattern: Fragment;
}

/** A built-in scenario's name, a path from the tests' file, or the JSON of a scenario itself. */
export interface ScenarioName extends Span {
  readonly text: string;
}

interface Titled extends Span {
  readonly name: string;
}

export interface Pin extends Titled, Expectation {
  readonly kind: 'pin';
  readonly scenario: ScenarioName | undefined;
  /** The episode's own. */
  readonly seed: number;
  readonly turn: number;
  /** From 0. */
  readonly member: number;
  /** The resolved text of the trees that play the episode up to that turn. */
  readonly after: string;
  /** A hash of what those did, by which a change in the world is noticed. */
  readonly history: string | undefined;
}

export interface ExpectedCall {
  readonly name: string;
  /** A letter, or `halt`. */
  readonly answer: string;
  /** Those that are to be checked. */
  readonly ports: Readonly<Record<string, string>>;
}

/** One tick, or several in a row that go alike. What it leaves out is not checked. */
export interface ExpectedTick {
  readonly times: number;
  readonly status: string | undefined;
  /** Before the first of them. */
  readonly changes: readonly Omit<BenchChange, 'tick'>[];
  readonly calls: readonly ExpectedCall[] | undefined;
}

export interface OnBench {
  readonly periodMs: number | undefined;
  /** Which of the file's trees: its place from 0, or in XML its ID. */
  readonly tree: number | string | undefined;
}

export interface BenchRecording extends Titled, OnBench {
  readonly kind: 'bench';
  readonly ticks: readonly ExpectedTick[];
}

export interface InEpisodes {
  readonly scenario: ScenarioName | undefined;
  /** The most to play. */
  readonly episodes: number | undefined;
  readonly seed: number;
  readonly team: number | undefined;
}

export interface Rate extends Titled, InEpisodes {
  readonly kind: 'rate';
  readonly measure: string;
  readonly side: 'at-least' | 'at-most';
  readonly bound: number;
  /** Whether the bound was written with "%". */
  readonly isPercentage: boolean;
}

/** With a scenario it is searched in episodes, and otherwise among the leaves' answers. */
export interface Rule extends Titled, Expectation, InEpisodes, OnBench {
  readonly kind: 'rule';
  readonly when: Fragment | undefined;
  /** For how many ticks the condition may hold before the rule must be met. */
  readonly within: number;
  /** What a search of answers starts with and leaves alone. */
  readonly fixed: readonly Omit<BenchChange, 'tick'>[];
  readonly ticks: number;
  readonly tries: number;
}

/** It fails, and the rest of its file still runs. */
export interface UnreadableTest extends Titled {
  readonly kind: 'unreadable';
  readonly problem: string;
}

export type TreeTest = Pin | BenchRecording | Rate | Rule | UnreadableTest;

export const TEST_LIMITS = {
  tests: 1000,
  /** In a recording, or in one try of a search. */
  ticks: 10_000,
  tries: 1_000_000,
  /** With fewer, almost any rate would be within sampling error of its bound. */
  fewestForRate: 100,
} as const;
