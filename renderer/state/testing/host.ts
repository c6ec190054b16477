import { InputError, messageOf } from '#core/errors';
import { printProgram } from '#core/language/program/print';
import {
  type Episodes,
  type ProfilingHost,
  scenariosIn,
  type TestHost,
} from '#core/testing/checking';
import type { Recorder } from '#core/worlds/turns';
import type { Scenario, World } from '#core/worlds/world';

import { type Inputs, service } from '../../connection/service';
import { ConnectionError } from '../../connection/status';
import { PATH_MARK } from '../documents/paths';
import { withUsedFiles } from '../documents/used-files';
import { record } from '../recordings';

/* Tests run in the window, so that a failure points at the nodes on screen. The service plays their episodes. */

/** Half a frame, which leaves the other half for drawing. */
const SLICE_MS = 8;

/** The service's refusal is a test's cause of failure. A lost connection is not. */
function refused(error: unknown): never {
  throw error instanceof ConnectionError
    ? error
    : new InputError(messageOf(error), { cause: error });
}

/** Unlike a timer's, a message's turn is not put off by milliseconds. */
function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.addEventListener('message', () => resolve(port1.close()));
    port1.start();
    port2.postMessage(undefined);
  });
}

export function windowRecorder(signal?: AbortSignal): Recorder {
  let since = performance.now();
  return {
    record: (episode) => record(episode).catch(refused),
    async pause() {
      if (performance.now() - since >= SLICE_MS) {
        await nextTurn();
        since = performance.now();
      }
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

function requestOf({ scenario, program, episodes, seed }: Episodes): Inputs['evaluation']['test'] {
  return { scenario: scenario.json, program: printProgram(program), episodes, seed };
}

export function windowHost(scenario: TestHost['scenario'], signal: AbortSignal): ProfilingHost {
  return {
    ...windowRecorder(signal),
    scenario,
    async play(episodes) {
      const { agents, turns, values } = await service.evaluation
        .table(requestOf(episodes), { signal })
        .catch(refused);
      return { agents, turns: Int32Array.from(turns), values: Float64Array.from(values) };
    },
    profile: (episodes) =>
      service.evaluation.profile(requestOf(episodes), { signal }).catch(refused),
  };
}
