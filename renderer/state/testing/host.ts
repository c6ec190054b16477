import { InputError, messageOf } from '#core/errors';
import { scenariosIn, type TestHost } from '#core/testing/checking';
import type { Recorder } from '#core/worlds/turns';
import type { Scenario, World } from '#core/worlds/world';

import { service } from '../../connection/service';
import { ConnectionError } from '../../connection/status';
import { timeSlicer } from '../../ui/time-slicing';
import { PATH_MARK } from '../documents/paths';
import { withUsedFiles } from '../documents/used-files';
import type { TestingCalls } from '../jobs/testing';
import { record } from '../recordings';

/* The window's side of running tests. The service plays their episodes. */

/** The service's refusal is a test's cause of failure. A lost connection is not. */
function refused(error: unknown): never {
  throw error instanceof ConnectionError
    ? error
    : new InputError(messageOf(error), { cause: error });
}

export function windowRecorder(signal?: AbortSignal): Recorder {
  const pause = timeSlicer();
  return {
    record: (episode) => record(episode).catch(refused),
    async pause() {
      await pause();
      signal?.throwIfAborted();
    },
  };
}

/** Looks up the scenarios that are named beside a tree's `file`. */
export function scenariosBeside(file: string, worldOf: () => World): TestHost['scenario'] {
  const inFile = async (name: string, world: World): Promise<Scenario> =>
    (await withUsedFiles((read) => world.parseScenario(read(name, file), read))).value;
  return scenariosIn(worldOf, (name, world) =>
    PATH_MARK.test(name) ? inFile(name, world) : undefined,
  );
}

/** What a run of tests asks of the service, whichever thread it is on. */
export function serviceCalls(
  scenario: TestHost['scenario'],
  signal: AbortSignal,
): Omit<TestingCalls, 'report'> {
  const { evaluation } = service;
  return {
    record: (request) => evaluation.record(request, { signal }).catch(refused),
    table: (request) => evaluation.table(request, { signal }).catch(refused),
    profile: (request) => evaluation.profile(request, { signal }).catch(refused),
    scenario: async (name) => (await scenario({ name })).json,
  };
}
