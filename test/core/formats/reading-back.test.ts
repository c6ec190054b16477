import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

import { readRunFile, type RunFile, writeRunFile } from '#core/evolution/run-file';
import { SEED_USES } from '#core/evolution/seeding';
import { exportTree } from '#core/formats/exporting';
import { importTree } from '#core/formats/importing';
import { errorsOf, type TreeDocument } from '#core/language/checking/document';
import { formatDocument } from '#core/language/edits/format';
import { printProgram } from '#core/language/program/print';
import { nodeCount } from '#core/language/program/program';
import { isLargerThan, LIMITS } from '#core/limits';
import { rewriteDocumentAsSelect, simplifyDocument } from '#core/simplify/proposal';
import { ANSWERS, LONGEST_JUDGE } from '#core/study/ballot';
import { readBallot } from '#core/study/ballot-file';
import { STUDY_LIMITS } from '#core/study/study';
import { ARENA } from '#core/worlds/arena/world';
import { draftText, type JsonObject } from '#core/worlds/files/editing';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import type { Scenario } from '#core/worlds/world';
import { withRandomComments } from '#test/support/comments';
import { parse } from '#test/support/language';
import { randomProgram } from '#test/support/random-program';
import { randomScenarioFile } from '#test/support/random-scenario';
import { propertyRandom, propertySeed } from '#test/support/seeds';

import { ballotOf } from '../../../renderer/workspaces/study/ballot/draft';
import { parseAny, randomDocuments } from './support';

const PATIENCE = { timeout: 120_000 };
const SEEDED = { seed: propertySeed(), numRuns: 60 };

/** Any characters at all, and as often as not the most of them that a field takes. */
const anyText = (most: number, least = 0) =>
  fc
    .tuple(fc.string({ unit: 'binary', minLength: 1, maxLength: 12 }), fc.boolean(), fc.boolean())
    .map(([text, isFull, isEmpty]) =>
      isFull ? text.padEnd(most, `"\\\n${text}`) : text.slice(0, isEmpty ? least : most),
    );

type Reader = (text: string) => TreeDocument;

/** Reads a tree file as a host does, which goes by its bytes. */
function reopened(text: string, read: Reader): TreeDocument {
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(LIMITS.treeFileBytes);
  const document = read(text);
  expect(errorsOf(document).map(({ message }) => message)).toEqual([]);
  return document;
}

const through = (format: 'json' | 'btcpp') => (document: TreeDocument) =>
  importTree({ file: 'theirs', text: exportTree(document, format) }, [document.vocabulary]);

const WRITERS = {
  printed: printProgram,
  formatted: formatDocument,
  json: through('json'),
  simplified: (document: TreeDocument) => simplifyDocument(document).text,
  select: (document: TreeDocument) => rewriteDocumentAsSelect(document).text,
  xml: through('btcpp'),
};
type Writer = keyof typeof WRITERS;
const EVERY_WRITER = Object.keys(WRITERS) as Writer[];

function expectReadBack(document: TreeDocument, writers: Writer[], read: Reader = parseAny): void {
  expect(errorsOf(document)).toEqual([]);
  for (const writer of writers) {
    const back = reopened(WRITERS[writer](document), read);
    const isExact = ['printed', 'formatted', 'json'].includes(writer);
    expect(!isExact || printProgram(back) === printProgram(document), writer).toBe(true);
    expect(back.trees).toHaveLength(document.trees.length);
  }
}

const nested = (depth: number, inner: string, opening = '(Select '): string =>
  opening.repeat(depth) + inner + ')'.repeat(depth * (opening.split('(').length - 1));

describe('a tree that we write is read back', PATIENCE, () => {
  test('whatever its functions, comments and depth', () => {
    const random = propertyRandom(6);
    for (const { vocabulary, declarations, trees } of randomDocuments(3, 24)) {
      const depth = random.pick([0, 0, 100, 480]);
      const heading = printProgram({ vocabulary, declarations, trees: [] });
      const bodies = printProgram({ vocabulary, declarations, trees }).slice(heading.length);
      const deep = bodies.replaceAll(/.+/g, (tree) => nested(depth, tree));
      const document = parseAny(withRandomComments(heading + deep, random));
      expectReadBack(
        document,
        depth > 200 ? EVERY_WRITER.filter((each) => each !== 'xml') : EVERY_WRITER,
      );
    }
  });

  test('when it is both deep and wide', () => {
    const document = parse(nested(299, 'LookLeft '.repeat(9000)));
    expectReadBack(document, ['printed', 'formatted', 'json', 'simplified']);
  });

  test('at the limits of nodes and depth at once, with long names of wide letters', () => {
    const name = 'Ж'.repeat(20);
    const steps = `(Do ${`${name} `.repeat(LIMITS.nodes - LIMITS.depth + 1)})`;
    const document = parse(`(define ${name} Wait)\n${nested(LIMITS.depth - 2, steps)}`);
    expect(nodeCount(document)).toBe(LIMITS.nodes);
    expectReadBack(document, ['json']);
  });

  test('when the indents of a simplified list would pass the limit of size', () => {
    const name = 'N'.repeat(1000);
    const steps = `(Do (Do Wait Wait) ${`${name} `.repeat(4900)})`;
    const document = parse(`(define ${name} Wait)\n${nested(40, steps, '(When AmIHurt ')}`);
    expectReadBack(document, ['simplified', 'formatted']);
  });

  test('with every function of the largest vocabulary, whatever their names', () => {
    const random = propertyRandom(7);
    const word = (count: number) =>
      `${random.pick(['é', '_', 'Ж', 'a'])}${count}${random.pick(['?', '-', '.', '!'])}`.padEnd(
        60,
        'ß',
      );
    const slots = Array.from({ length: LIMITS.ownSlots }, (_, at) => ({
      label: word(at),
      type: 'number',
    }));
    const functions = Array.from({ length: LIMITS.ownFunctions }, (_, at) => ({
      name: word(at),
      type: 'action',
      slots: at % 100 === 0 ? slots : [],
    }));
    const read = (text: string) => parse(text, { 'big.json': JSON.stringify({ functions }) });
    const calls = functions.map((fn) => `(${fn.name}${' Turn'.repeat(fn.slots.length)})`);
    expectReadBack(read(`(world "big.json") (Do ${calls.join(' ')})`), EVERY_WRITER, read);
  });

  test.each(['json', 'btcpp'] as const)('or else its export as %s is refused', (format) => {
    const half = `; ${'x'.repeat(0.6 * LIMITS.treeFileBytes)}\n`;
    const used = { 'b.bt': `${half}(define Theirs Wait)` };
    const document = parse(`(use "b.bt")\n${half}(Select Theirs)`, used);
    expect(() => exportTree(document, format)).toThrow(
      /could not be imported again.* limit of 5 MB/,
    );
  });

  test('or else a priority list that would pass the limit of nodes is refused', () => {
    const chain =
      '(IfElse AmIHurt (GoTo NearestExit) (IfElse HaveIAmmo (GoTo NearestMediKit) Wait))';
    const document = parse(
      `(define Idle (Do ${'Wait '.repeat(997)}))\n(Do ${'Idle '.repeat(100)}${chain.repeat(22)})`,
    );
    expect(() => rewriteDocumentAsSelect(document)).toThrow('limit of 100,000 nodes');
  });
});

test('a size is measured in the bytes of UTF-8', () => {
  const property = fc.property(fc.string({ unit: 'grapheme', minLength: 1 }), (text) => {
    const bytes = Buffer.byteLength(text);
    expect([isLargerThan(text, bytes - 1), isLargerThan(text, bytes)]).toEqual([true, false]);
  });
  fc.assert(property, SEEDED);
});

describe('a scenario that we write is read back', PATIENCE, () => {
  const again = ({ world, json }: Scenario) =>
    world.parseScenario({ file: 'a.json', text: json }).json;

  test('whatever its settings and names, in full and as a draft', () => {
    const random = propertyRandom(8);
    const property = fc.property(
      anyText(200, 1),
      anyText(2000),
      fc.boolean(),
      (name, description, isArena) => {
        const { world, settings } = isArena
          ? {
              world: ARENA,
              settings: {
                opponents: [
                  {
                    name: name.slice(0, 60),
                    tree: printProgram(randomProgram(ARENA.vocabulary, random)),
                  },
                ],
              },
            }
          : { world: LEFT4SIM, settings: randomScenarioFile(random) };
        const draft: JsonObject = { ...settings, name, description };
        for (const original of [undefined, '{\n  // Mine.\n  "turns": 5,\n}']) {
          const scenario = world.parseScenario({
            file: 'a.json',
            text: draftText(draft, original),
          });
          expect(scenario).toMatchObject({ name, description });
          expect(again(scenario)).toBe(scenario.json);
        }
      },
    );
    fc.assert(property, SEEDED);
  });

  test('on the largest map', () => {
    const map = Array.from({ length: LIMITS.mapSide }, (_, y) =>
      (y ? '' : 'SX').padEnd(LIMITS.mapSide, '.'),
    );
    const scenario = LEFT4SIM.parseScenario({ file: 'a.json', text: JSON.stringify({ map }) });
    expect(again(scenario)).toBe(scenario.json);
  });

  test('with large opponents from files, or else it is refused when it is first read', () => {
    const withOpponentsOf = (bytes: number) => {
      const name = 'N'.repeat(1000);
      const text = `(world arena) (define ${name} Wait) (Do ${`${name} `.repeat(bytes / 1000)})`;
      const source = { file: 'a.json', text: '{ "opponents": ["big.bt", "big.bt"] }' };
      return ARENA.parseScenario(source, (file) => ({ file, text }));
    };
    const scenario = withOpponentsOf(700_000);
    expect(again(scenario) === scenario.json).toBe(true);
    expect(() => withOpponentsOf(3_000_000)).toThrow(/a.json:1:3: opponents .* limit of 5 MB/);
  });
});

test('a run file that we write is read back, or else is refused for its size', () => {
  const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
  const scenario = fc.oneof(
    anyText(50),
    fc.constant(JSON.parse(ARENA.scenario('arena')!.json) as JsonObject),
  );
  const seed = fc.record(
    {
      text: anyText(5000),
      name: anyText(255),
      use: fc.constantFrom(...SEED_USES),
      share: number,
      offerDefines: fc.boolean(),
    },
    { requiredKeys: ['text'] },
  );
  const anyRun = fc.record(
    {
      name: anyText(255),
      scenario,
      testOn: fc.array(scenario, { maxLength: 3 }),
      population: number,
      seed: number,
      sharedTree: fc.boolean(),
      functions: fc.oneof(fc.constantFrom('all', 'thesis'), fc.array(anyText(60))),
      search: fc.record({ nodeLimit: number }),
      from: fc.array(seed, { maxLength: 3 }),
    },
    { requiredKeys: [] },
  );
  const property = fc.property(anyRun, (run: RunFile) => {
    expect(readRunFile({ file: 'run.json', text: writeRunFile(run) })).toEqual({
      version: 1,
      ...run,
    });
  });
  fc.assert(property, SEEDED);
  const large = { text: 'é'.repeat(LIMITS.treeFileBytes / 3) };
  expect(() => writeRunFile({ from: [large, large] })).toThrow('limit of 5 MB');
});

test("a judge's ballot is read back", () => {
  const votes = fc.array(fc.constantFrom(...ANSWERS), {
    minLength: 1,
    maxLength: STUDY_LIMITS.clips,
    size: 'max',
  });
  const property = fc.property(
    anyText(STUDY_LIMITS.titleLength),
    anyText(LONGEST_JUDGE),
    votes,
    (title, judge, answers) => {
      const ballot = ballotOf(
        { key: 'key', title, clips: [] },
        { id: 'ab12', judge, votes: answers, page: 'end' },
      );
      const source = { file: 'ballot.json', text: JSON.stringify(ballot, undefined, 2) };
      expect(readBallot(source, { key: 'key', title, clips: answers.length })).toEqual(ballot);
    },
  );
  fc.assert(property, SEEDED);
});
