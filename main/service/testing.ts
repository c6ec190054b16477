import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

import { InputError, messageOf } from '#core/errors';
import { refusalAt, runnable, type TreeDocument } from '#core/language/checking/document';
import { positionAt } from '#core/language/syntax/diagnostics';
import type { Verdict } from '#core/testing/checking';
import { TESTS_ENDING, testsFileOf, type TreeTest } from '#core/testing/format';
import { Reach } from '#core/testing/reach';
import { readTests } from '#core/testing/read';
import { runTest, subjectOf } from '#core/testing/run';
import { branchLabel } from '#core/tracing/labels';
import { parseTreeFile } from '#core/worlds/registry';

import type { Pool } from '../evaluation/pool';
import { testHostOn } from '../evaluation/testing';
import { explained } from './files/disk';
import type { Files } from './files/files';
import { scenariosBeside } from './files/tests';
import type { Worlds } from './worlds';

/* Runs the files of tests on the disk, for the command line and the library. */

export interface TestReport {
  readonly name: string;
  readonly kind: TreeTest['kind'];
  readonly line: number;
  readonly passed: boolean;
  readonly message: string;
  readonly seconds: number;
}

export interface FileReport {
  readonly file: string;
  readonly tree: string;
  readonly tests: readonly TestReport[];
  /** The branches that no test takes, each as `file:line:column: heading`. */
  readonly unreached: readonly string[];
}

const isTests = (path: string): boolean => path.toLowerCase().endsWith(TESTS_ENDING);

function testsUnder(folder: string): string[] {
  const entries = explained('read', folder, () => readdirSync(folder, { withFileTypes: true }));
  return entries
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .toSorted((a, b) => a.name.localeCompare(b.name, 'en'))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return testsUnder(path);
      return isTests(path) ? [path] : [];
    });
}

/** Each path is a folder, a tree or a file of tests. Finding none is an error, since it would read as a pass. */
export function testFilesIn(paths: readonly string[]): string[] {
  const found = paths.flatMap((path) => {
    if (!explained('read', path, () => statSync(path)).isDirectory()) {
      const file = isTests(path) ? path : testsFileOf(path);
      if (statSync(file, { throwIfNoEntry: false })) return [join(file)];
      throw new InputError(`${path} has no tests. They belong in ${file}.`);
    }
    const within = testsUnder(path);
    if (within.length > 0) return within;
    throw new InputError(`There is no file whose name ends in ${TESTS_ENDING} under ${path}.`);
  });
  return [...new Set(found)];
}

/** XML plays as its import, with each node tied to the XML's own. */
export async function playedFor(document: TreeDocument): Promise<TreeDocument> {
  const { namedWorldOf } = await import('#core/language/xml/document');
  if (namedWorldOf(document) === undefined) return document;
  return (await import('#core/formats/importing')).debuggable(document);
}

interface Testing {
  readonly files: Files;
  readonly worlds: Worlds;
  readonly pool: Pool;
  readonly signal?: AbortSignal;
}

/** A file that cannot be read, or whose tree cannot, is reported as one test that failed. */
export async function runTestFile(testing: Testing, file: string): Promise<FileReport> {
  const tree = file.slice(0, -TESTS_ENDING.length);
  try {
    return { file, tree, ...(await runAll(testing, file, tree)) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const failure = {
      name: 'The tests can be run',
      kind: 'unreadable',
      line: 1,
      passed: false,
      seconds: 0,
    } as const;
    return { file, tree, tests: [{ ...failure, message: error.message }], unreached: [] };
  }
}

async function runAll(
  { files, worlds, pool, signal }: Testing,
  file: string,
  tree: string,
): Promise<Omit<FileReport, 'file' | 'tree'>> {
  const source = files.read(file, 'tests');
  const written = readTests(source);
  if (written.length === 0) throw new InputError(`${file} holds no test.`);
  const document = parseTreeFile(files.read(tree, 'tree'), files.readUsed);
  const played = await playedFor(document)
    .then((each) => runnable(each))
    .catch((error: unknown) =>
      error instanceof InputError ? messageOf(error) : Promise.reject(error),
    );
  const subject = subjectOf(document, played);
  let world: ReturnType<Worlds['of']> | undefined;
  const worldOf = (): NonNullable<typeof world> =>
    (world ??= worlds.of(typeof played === 'string' ? document : played));
  const host = testHostOn(pool, scenariosBeside(files, file, worldOf), { signal });

  const reach = new Reach(subject.benched);
  const [tests, verdicts]: [TestReport[], Verdict[]] = [[], []];
  for (const test of written) {
    const started = performance.now();
    const verdict = await runTest(test, subject, host, { onReached: reach.add });
    const { name, kind, start } = test;
    const { passed, message } = verdict;
    const seconds = (performance.now() - started) / 1000;
    tests.push({ name, kind, line: positionAt(source.text, start).line, passed, message, seconds });
    verdicts.push(verdict);
  }
  const unreached = await reach.unreached(verdicts, host);
  return {
    tests,
    unreached: unreached.map(
      (place) =>
        refusalAt(document, place.origins[0] ?? place.node, branchLabel(document, place)).message,
    ),
  };
}
