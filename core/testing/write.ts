import { required } from '../errors';
import { applyChange } from '../language/edits/text-edit';
import { quoted } from '../language/program/print';
import type { SourceFile, Span } from '../language/syntax/diagnostics';
import { sameJson } from '../worlds/files/editing';
import { portableScenario } from '../worlds/own/scenario-file';
import type { Scenario } from '../worlds/world';
import { scenarioFor, type TestHost } from './checking';
import type { ExpectedCall, ExpectedTick, OnBench, Pin, Rate, ScenarioName } from './format';
import { readTests } from './read';

/* The text of new tests. Each fact that can change alone has a line of its own, so that files diff well. */

type Line = string | undefined | false;

/** In quotes only if it needs them. */
function word(text: string): string {
  return /^[^\s\u0085\u200B();"]+$/.test(text) ? text : quoted(text);
}

function list(key: string, words: readonly string[]): string {
  return `(${[key, ...words].join(' ')})`;
}

function testText(kind: string, name: string, lines: readonly Line[]): string {
  return `(${[`${kind} ${quoted(name)}`, ...lines.filter(Boolean)].join('\n  ')})`;
}

/** What a test calls a scenario that has no file: its name if it is built in, and otherwise all of it. */
export function inlineName(scenario: Scenario): string {
  const isBuiltIn = scenario.world.scenario(scenario.name)?.json === scenario.json;
  return isBuiltIn ? scenario.name : JSON.stringify(portableScenario(scenario.json));
}

export interface NewPin extends Pick<Pin, 'name' | 'sense' | 'seed' | 'turn' | 'member' | 'after'> {
  readonly pattern: string;
  readonly scenario: string;
  readonly history: string;
}

export function pinText({ name, sense, pattern, scenario, member, after, ...at }: NewPin): string {
  return testText('pin', name, [
    `(${sense} ${pattern})`,
    `(turn ${at.turn}) ${member > 0 ? `(member ${member + 1}) ` : ''}(seed ${at.seed}) (history ${at.history})`,
    `(scenario ${word(scenario)})`,
    `(after\n    ${after.trim().replaceAll('\n', '\n    ')})`,
  ]);
}

export function callText({ name, answer, ports }: ExpectedCall): string {
  const pairs = Object.entries(ports).map(([port, value]) => word(`${port}=${value}`));
  return list(word(name), [answer, ...pairs]);
}

export function changesText(changes: ExpectedTick['changes']): string[] {
  return (['stub', 'var'] as const).flatMap((kind) => {
    const pairs = changes
      .filter(({ of }) => of === kind)
      .map(({ name, text }) => word(`${name}=${text}`));
    return pairs.length > 0 ? list(kind === 'stub' ? 'given' : 'set', pairs) : [];
  });
}

export function recordingText(
  name: string,
  { periodMs, tree }: OnBench,
  ticks: readonly ExpectedTick[],
): string {
  const runs: ExpectedTick[] = [];
  for (const tick of ticks) {
    const last = runs.at(-1);
    const isRepeat =
      last &&
      tick.changes.length === 0 &&
      last.status === tick.status &&
      sameJson(last.calls, tick.calls);
    if (isRepeat) runs[runs.length - 1] = { ...last, times: last.times + tick.times };
    else runs.push(tick);
  }
  return testText('bench', name, [
    periodMs !== undefined && `(period ${periodMs}ms)`,
    typeof tree === 'string'
      ? `(tree ${word(tree)})`
      : Boolean(tree) && `(member ${required(tree) + 1})`,
    ...runs.map(({ times, status = '', changes, calls = [] }) => {
      const head = times > 1 ? `ticks ${times}` : 'tick';
      const given = changesText(changes);
      const called = list('calls', calls.map(callText));
      return `(${[head, status, ...given].join(' ')}${given.length > 0 ? '\n    ' : ' '}${called})`;
    }),
  ]);
}

export interface NewRate extends Pick<Rate, 'name' | 'measure' | 'side'> {
  /** As it is written, such as `80%`. */
  readonly bound: string;
  readonly scenario: string;
}

export function rateText({ name, measure, side, bound, scenario }: NewRate): string {
  return testText('rate', name, [
    `(${side} ${word(measure)} ${bound})`,
    `(scenario ${word(scenario)})`,
  ]);
}

/** A file's text with one more test at its end, in the line endings that it has. */
export function withTest(text: string, test: string): string {
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const added = `${text.trim() ? '\n\n' : ''}${test}\n`;
  return text.trimEnd() + added.replaceAll('\n', lineEnd);
}

export function withoutTest(text: string, { start, end }: Span): string {
  return text.slice(0, start) + text.slice(end).replace(/^\s+/, '');
}

function scenariosNamedIn(source: SourceFile): ScenarioName[] {
  return readTests(source).flatMap((test) => ('scenario' in test && test.scenario) || []);
}

/** A file's text with other names for its scenarios, as when it moves or must stand alone. */
export function withScenariosRenamed(source: SourceFile, rename: (name: string) => string): string {
  const edits = scenariosNamedIn(source).map(({ start, end, text }) => ({
    start,
    end,
    text: word(rename(text)),
  }));
  return applyChange(source.text, edits);
}

/** A file's text with each scenario in it, so that a run can keep it. */
export async function standalone(
  source: SourceFile,
  host: Pick<TestHost, 'scenario'>,
): Promise<string> {
  const inline = new Map<string, string>();
  for (const named of scenariosNamedIn(source))
    inline.set(named.text, inlineName(await scenarioFor(host, named)));
  return withScenariosRenamed(source, (name) => inline.get(name) ?? name);
}
