import { createHash } from 'node:crypto';

import { required } from '#core/errors';
import type { World } from '#core/worlds/world';

import type { Member, Rules } from './messages';

/**
 * A version can gain a function or a setting and play old episodes as before, so that its
 * `rulesVersion` stands. An older worker could still not read its jobs, which the digest shows.
 */
export function rulesOf(world: World): Rules {
  const { vocabulary, measures, scenarioNames, rulesVersion } = world;
  const terms = [
    vocabulary.functions.map(({ name }) => name),
    measures.map(({ key }) => key),
    required(world.scenario(scenarioNames[0])).json,
  ];
  const digest = createHash('sha256').update(JSON.stringify(terms)).digest('hex').slice(0, 12);
  return { world: vocabulary.world, version: rulesVersion, digest };
}

/** Each set of rules has a queue of its own, so a worker never sees a job that it would get wrong. */
export function queueName(format: number, { world, version, digest }: Rules): string {
  return `jobs-${format}-${world}-${version}-${digest}`;
}

/** A sentence on why a worker cannot serve a coordinator, the same for both. None if it can. */
export function refusalOf(worker: Member, coordinator: Member): string | undefined {
  const reason = differenceOf(worker, coordinator);
  if (reason === undefined) return undefined;
  const releases =
    worker.release === coordinator.release
      ? ''
      : ` It is Espalier ${worker.release}, and the run is on ${coordinator.release}.`;
  return `Worker ${worker.name} is refused by ${coordinator.name}: ${reason}.${releases}`;
}

function differenceOf(worker: Member, coordinator: Member): string | undefined {
  if (worker.format !== coordinator.format) {
    return `it reads jobs of format ${worker.format}, and the run's are of format ${coordinator.format}`;
  }
  for (const { world, version, digest } of coordinator.rules) {
    const own = worker.rules.find((rules) => rules.world === world);
    if (!own) return `it has no world called "${world}"`;
    if (own.version !== version) {
      return `it has version ${own.version} of the rules of ${world}, and the run has version ${version}`;
    }
    if (own.digest !== digest) return `its ${world} has other functions, measures or settings`;
  }
  return undefined;
}
