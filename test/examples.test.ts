import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { expect, test } from 'vitest';

import { runnable } from '#core/language/checking/document';
import { formatDocument } from '#core/language/edits/format';
import type { Program } from '#core/language/program/program';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { parseTreeFile, worldOf } from '#core/worlds/registry';
import type { Scenario } from '#core/worlds/world';

import { builtIn, meanOf, programAt, seedsTo } from './core/worlds/left4sim/support';

const FILES = readdirSync('examples', { recursive: true, encoding: 'utf8' }).map((name) =>
  join('examples', name),
);

function usualFor(program: Program): Scenario {
  const world = worldOf(program);
  return world.scenario(world.scenarioNames[0])!;
}

function read(file: string): SourceFile {
  return { file, text: readFileSync(file, 'utf8') };
}

test.each(FILES.filter((file) => file.endsWith('.bt')))(
  '%s is described, tidy and sound',
  (file) => {
    const document = parseTreeFile(read(file), (path, from) => read(join(dirname(from), path)));
    expect(document.diagnostics).toEqual([]);
    expect(document.source.text).toMatch(/^; [A-Z].*\.\n/);
    expect(formatDocument(document)).toBe(document.source.text);
    // A library has no tree, and plays through the files that use it. Users' worlds are played in test/main.
    if (document.trees.length === 0 || document.vocabulary.source) return;
    expect(
      Math.min(...usualFor(document).play(runnable(document), seedsTo(1)).turns),
    ).toBeGreaterThan(0);
  },
);

test.each(FILES.filter((file) => file.endsWith('.json') && file.includes('maps')))(
  '%s is described and can be escaped',
  (file) => {
    const scenario = LEFT4SIM.parseScenario(read(file));
    expect(scenario.description).not.toBe('');
    expect(
      meanOf(scenario.play(programAt('examples/forager.bt'), seedsTo(50)), 'escaped'),
    ).toBeGreaterThan(0);
  },
);

test('the forager often escapes', () => {
  const table = builtIn('basic').play(programAt('examples/forager.bt'), seedsTo(300));
  expect(meanOf(table, 'escaped')).toBeGreaterThan(0.4);
});
