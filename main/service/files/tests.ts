import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';

import type { SourceFile } from '#core/language/syntax/diagnostics';
import { scenariosIn, type TestHost } from '#core/testing/checking';
import { testsFileOf } from '#core/testing/format';
import { standalone } from '#core/testing/write';
import type { World } from '#core/worlds/world';

import type { Files } from './files';
import { scenarioNamed } from './worlds';

/** Looks up the scenarios that a file of tests names. Its world is opened only if one does. */
export function scenariosBeside(
  files: Files,
  tests: string,
  worldOf: () => Promise<World>,
): TestHost['scenario'] {
  return scenariosIn(worldOf, (name, world) => {
    const isRelative = /[./\\]/.test(name) && !isAbsolute(name);
    return scenarioNamed(
      files,
      world,
      isRelative ? `${dirname(tests)}/${join(name.replaceAll('\\', '/'))}` : name,
    );
  });
}

/** The tests beside a tree's file, if it has any, as a text that needs no other file. */
export async function testsBeside(
  files: Files,
  tree: string,
  world: World,
): Promise<SourceFile | undefined> {
  const file = testsFileOf(tree);
  if (!existsSync(files.locate(file))) return undefined;
  const scenario = scenariosBeside(files, file, () => Promise.resolve(world));
  return { file, text: await standalone(files.read(file, 'tests'), { scenario }) };
}
