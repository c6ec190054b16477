import { existsSync } from 'node:fs';

import { InputError } from '#core/errors';
import type { TreeDocument } from '#core/language/document';
import { listed } from '#core/wording';
import { parseTreeFile, WORLDS } from '#core/worlds/registry';
import { parseScenarioFor, wrongWorld } from '#core/worlds/strangers';
import type { Scenario, World } from '#core/worlds/world';

import { createFiles } from '../service/files';

export const files = createFiles({ folder: process.cwd(), confined: false });

export function readTreeFile(path: string): TreeDocument {
  return parseTreeFile(files.read(path, 'tree'), files.readUsed);
}

/** A built-in name wins over a file of the same name, which `./name` still reaches. */
export function readScenario(world: World, nameOrPath = world.scenarioNames[0]): Scenario {
  const builtIn = world.scenario(nameOrPath);
  if (builtIn) return builtIn;
  if (/[./\\]/.test(nameOrPath) || existsSync(nameOrPath)) {
    const scenario = parseScenarioFor(world, files.read(nameOrPath, 'scenario'), files.readUsed);
    for (const warning of scenario.warnings) console.error(`${nameOrPath}: warning: ${warning}`);
    return scenario;
  }
  const names = listed(world.scenarioNames, 'or');
  const its = WORLDS.find((other) => other.scenario(nameOrPath));
  const fault = its
    ? wrongWorld(`"${nameOrPath}"`, its, world).message
    : `Unknown scenario "${nameOrPath}".`;
  throw new InputError(`${fault} Choose ${names}, or give a file.`);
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
