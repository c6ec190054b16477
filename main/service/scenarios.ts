import { existsSync } from 'node:fs';

import { InputError } from '#core/errors';
import { listed } from '#core/wording';
import { WORLDS } from '#core/worlds/registry';
import { parseScenarioFor, wrongWorld } from '#core/worlds/strangers';
import type { Scenario, World } from '#core/worlds/world';

import type { Files } from './files';

/** A built-in name wins over a file of the same name, which `./name` still reaches. */
export function scenarioNamed(
  files: Files,
  world: World,
  nameOrPath = world.scenarioNames[0],
): Scenario {
  const builtIn = world.scenario(nameOrPath);
  if (builtIn) return builtIn;
  if (/[./\\]/.test(nameOrPath) || existsSync(nameOrPath)) {
    return parseScenarioFor(world, files.read(nameOrPath, 'scenario'), files.readUsed);
  }
  const names = listed(world.scenarioNames, 'or');
  const its = WORLDS.find((other) => other.scenario(nameOrPath));
  const fault = its
    ? wrongWorld(`"${nameOrPath}"`, its, world).message
    : `Unknown scenario "${nameOrPath}".`;
  throw new InputError(`${fault} Choose ${names}, or give a file.`);
}
