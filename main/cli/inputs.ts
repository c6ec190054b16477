import { InputError } from '#core/errors';
import type { TreeDocument } from '#core/language/document';
import { parseTreeFile } from '#core/worlds/registry';
import type { Scenario, World } from '#core/worlds/world';

import { createFiles } from '../service/files';
import { scenarioNamed } from '../service/scenarios';

export const files = createFiles({ folder: process.cwd(), confined: false });

export function readTreeFile(path: string): TreeDocument {
  return parseTreeFile(files.read(path, 'tree'), files.readUsed);
}

export function readScenario(world: World, nameOrPath = world.scenarioNames[0]): Scenario {
  const scenario = scenarioNamed(files, world, nameOrPath);
  if (world.scenario(nameOrPath)) return scenario;
  for (const warning of scenario.warnings) console.error(`${nameOrPath}: warning: ${warning}`);
  return scenario;
}

/** One bad file fails the command, but does not keep the others from their turn. */
export function forEachFile(paths: readonly string[], work: (path: string) => void): void {
  for (const path of paths) {
    try {
      work(path);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      console.error(error.message);
      process.exitCode = 1;
    }
  }
}
