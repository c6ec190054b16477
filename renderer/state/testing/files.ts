import { create } from 'zustand';

import { InputError, messageOf, unlessRefused } from '#core/errors';
import { testsFileOf } from '#core/testing/format';
import { inlineName, standalone, withScenariosRenamed } from '#core/testing/write';
import { baseName } from '#core/wording';
import { scenarioFileName, scenarioFileText } from '#core/worlds/files/saving';
import type { Scenario, World } from '#core/worlds/world';

import { service } from '../../connection/service';
import { ConnectionError } from '../../connection/status';
import { tell } from '../../ui/toasts';
import type { TreeFile } from '../documents/document';
import { beside, isAbsolute, PATH_MARK, rebased } from '../documents/paths';
import { choicesFor } from '../preferences';
import { chosenScenario } from '../scenarios';
import { scenariosBeside } from './host';

/* The file of tests beside each tree. It has no unsaved state: every change is written at once. */

type Placed = Pick<TreeFile, 'path' | 'example'>;

export interface TestsFile {
  /** It is empty if there is no file. */
  readonly text: string;
  readonly revision: string | null;
  /** Why it cannot be read. */
  readonly error?: string;
}

const BUNDLED = import.meta.glob<string>('../../../examples/**/*.tests', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const NONE: TestsFile = { text: '', revision: null };

/** By the path of the tree, or the name of the example. */
const useTestsFiles = create<Readonly<Record<string, TestsFile | undefined>>>(() =>
  Object.fromEntries(
    Object.entries(BUNDLED).map(([path, text]) => [
      path.replace(/^(?:\.\.\/)+|\.tests$/g, ''),
      { text, revision: null },
    ]),
  ),
);

/** There is nothing until one on the disk has been read. */
export function useTestsFile({ path, example }: Placed): TestsFile | undefined {
  return useTestsFiles((files) => (path === null ? (files[example ?? ''] ?? NONE) : files[path]));
}

/** As it now is on the disk. */
export async function readTestsFile({ path, example }: Placed): Promise<TestsFile> {
  const known = useTestsFiles.getState()[path ?? example ?? ''];
  if (path === null) return known ?? NONE;
  const file = testsFileOf(path);
  const [revision = null] = await service.documents.revisions({ paths: [file] });
  if (known?.revision === revision) return known;
  const read =
    revision === null
      ? NONE
      : await service.documents
          .read({ path: file, kind: 'tests' })
          .catch((error: unknown): TestsFile => {
            if (error instanceof ConnectionError) throw error;
            return { text: '', revision, error: messageOf(error) };
          });
  useTestsFiles.setState({ [path]: read });
  return read;
}

/** Writes a new text in place of `before`, unless another program has changed that meanwhile. */
export async function writeTestsFile(path: string, before: TestsFile, text: string): Promise<void> {
  if (before.error) throw new InputError(before.error);
  const file = testsFileOf(path);
  const saved = await service.documents.write({
    path: file,
    text,
    expectedRevision: before.revision,
  });
  if (saved.conflict)
    throw new InputError(`${baseName(file)} has changed on disk meanwhile, so it was not written.`);
  useTestsFiles.setState({ [path]: { text, revision: saved.revision } });
}

/** A tree that is saved under another name takes its tests along, unless there are some there already. */
export async function copyTests(from: Placed, to: string): Promise<void> {
  const [{ text }, there] = await Promise.all([
    readTestsFile(from),
    readTestsFile({ path: to, example: null }),
  ]);
  if (!text || there.revision !== null) return;
  const isPath = (name: string): boolean =>
    PATH_MARK.test(name) && !name.trimStart().startsWith('{');
  const moved = unlessRefused(() =>
    withScenariosRenamed({ file: '', text }, (name) =>
      isPath(name) ? rebased(name, from.path, to) : name,
    ),
  );
  await writeTestsFile(to, there, moved ?? text);
}

/** A tree's tests as a run keeps them, if it has any. */
export async function testsToKeep(tree: Placed, world: World): Promise<string | undefined> {
  const { text, error } = await readTestsFile(tree);
  if (error) throw new InputError(error);
  const file = tree.path ?? tree.example;
  if (!text.trim() || file === null) return undefined;
  return standalone(
    { file: testsFileOf(baseName(file)), text },
    { scenario: scenariosBeside(file, () => world) },
  );
}

/** What the tests of the tree at `path` call a scenario. One that has no file is saved beside them. */
export async function scenarioNameFor(path: string, scenario: Scenario): Promise<string> {
  const { world, json, name } = scenario;
  if (inlineName(scenario) === name) return name;
  const chosen = choicesFor(world).scenario;
  if (isAbsolute(chosen) && chosenScenario(world).json === json) return rebased(chosen, null, path);
  const text = scenarioFileText(scenario);
  const saveAs = async (number: number): Promise<string> => {
    const file = scenarioFileName(scenario, number);
    const { conflict } = await service.documents.write({
      path: beside(path, file),
      text,
      expectedRevision: null,
    });
    if (!conflict) tell(`Also saved the scenario as ${file}, which the test needs.`);
    const there = await service.documents
      .read({ path: beside(path, file), kind: 'scenario' })
      .catch(() => undefined);
    return !conflict || there?.text === text ? file : saveAs(number + 1);
  };
  return saveAs(1);
}
