import { expect, test } from 'vitest';

import { readRunFile, writeRunFile } from '#core/evolution/run-file';
import { exportTree } from '#core/formats/exporting';
import { EXPORT_FORMATS } from '#core/formats/names';
import { assertSound, errorsOf } from '#core/language/checking/document';
import { formatDocument } from '#core/language/edits/format';
import { printProgram } from '#core/language/program/print';
import { simplifyDocument } from '#core/simplify/proposal';
import { readBallot } from '#core/study/ballot-file';
import { parseProgram, parseScenarioFor, WORLDS } from '#core/worlds/registry';
import { readTally } from '#main/study/tally-file';
import { fuzz } from '#test/support/fuzzing';
import { parse } from '#test/support/language';
import { ballotText, TALLY_2017 } from '#test/support/studies';

import { imported, parseAny, randomDocuments, read } from './formats/support';

const TREES = [
  ...['forager', 'skittish', 'museum/guard'].map((name) =>
    parseAny(read(`examples/${name}.bt`).text),
  ),
  ...randomDocuments(3, 12).filter(({ source }) => source.text.length < 1000),
];

test('trees', () => {
  let round = 0;
  fuzz(
    TREES.map(({ source }) => source.text),
    400,
    (text) => {
      const document = parseAny(text);
      assertSound(document);
      expect(printProgram(parseAny(formatDocument(document)))).toBe(printProgram(document));
      expect(errorsOf(parseAny(simplifyDocument(document).text))).toEqual([]);
      exportTree(document, EXPORT_FORMATS[round++ % EXPORT_FORMATS.length]!);
    },
  );
});

const importsSoundly = (text: string): void =>
  expect(errorsOf(parseAny(imported(text)))).toEqual([]);

test('JSON trees', () => {
  fuzz(
    TREES.map((tree) => exportTree(tree, 'json')),
    300,
    importsSoundly,
  );
});

test('XML', () => {
  // The reader passes over the model, which would take most of the damage.
  const bare = TREES.map((tree) =>
    exportTree(tree, 'btcpp').replace(/<TreeNodesModel>.*Model>/s, ''),
  );
  fuzz(bare, 400, importsSoundly);
});

test("ECJ's files", () => {
  const samples = ['out.stat', 'population.in'].map(
    (name) => read(`test/fixtures/ecj/${name}`).text,
  );
  fuzz(samples, 500, importsSoundly);
});

test('vocabularies', () => {
  fuzz([read('examples/museum/museum.json').text], 300, (text) => {
    const document = parse(read('examples/museum/guard.bt').text, { 'museum.json': text });
    assertSound(document);
    exportTree(document, 'btcpp');
    exportTree(document, 'ts');
  });
});

test.each(WORLDS.map((world) => [world.title, world] as const))('scenarios of %s', (_, world) => {
  const sample = world.scenario(world.scenarioNames[0])!.json;
  const brief = JSON.stringify({ ...JSON.parse(sample), turns: 3 }, null, 1).replaceAll(
    /"tree": .*/g,
    '"tree": "(world arena) Wait"',
  );
  const program = parseProgram(`(world ${world.vocabulary.world}) Wait`);
  fuzz([brief], 200, (text) => {
    const scenario = parseScenarioFor(world, { file: 'a.json', text });
    expect(scenario.fitness(scenario.play(program, [1])).every(Number.isFinite)).toBe(true);
  });
});

test('run files', () => {
  const from = [{ file: 'a.bt', share: 0.5 }];
  const sample = writeRunFile({
    preset: 'thesis',
    population: 10,
    search: { eliteShare: 0.1 },
    from,
    testOn: ['kill'],
  });
  fuzz([sample], 200, (text) => readRunFile({ file: 'run.json', text }));
});

test('ballots and tallies', () => {
  const study = { key: 'abc', title: 'Bots', clips: 3 };
  const ballot = ballotText(study, ['first', 'both', 'neither']);
  fuzz([ballot], 300, (text) => readBallot({ file: 'ballot.json', text }, study));
  fuzz([TALLY_2017], 300, (text) => readTally({ file: 'tally.csv', text }));
});
