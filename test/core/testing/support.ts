import { episodeSeeds } from '#core/analysis/episodes';
import { required } from '#core/errors';
import { runnable } from '#core/language/checking/document';
import type { ProfilingHost, Subject } from '#core/testing/checking';
import { readTests } from '#core/testing/read';
import { runTest, subjectOf } from '#core/testing/run';
import { parseTreeFile, whyNoSimulator, worldOf } from '#core/worlds/registry';
import type { BuiltInScenario, World } from '#core/worlds/world';

/** Plays a built-in world on this thread. */
export function hostFor(world: () => World): ProfilingHost {
  return {
    record: () => Promise.reject(new Error('A built-in world needs no recording')),
    pause: () => Promise.resolve(),
    scenario: async ({ name, json }) =>
      json === undefined
        ? required(world().scenario(name ?? world().scenarioNames[0]))
        : world().parseScenario({ file: 'scenario', text: json }),
    play: async ({ scenario, program, seed, episodes }) =>
      (scenario as BuiltInScenario).play(program, episodeSeeds(seed, episodes)),
    profile: async ({ scenario, program, seed, episodes }) =>
      (scenario as BuiltInScenario).profile(program, episodeSeeds(seed, episodes)),
  };
}

export function subjectIn(text: string): Subject {
  const document = parseTreeFile({ file: 'tree', text });
  return subjectOf(document, whyNoSimulator(document) ?? runnable(document));
}

export function verdictOn(tree: string, test: string) {
  const subject = subjectIn(tree);
  const host = hostFor(() => worldOf(subject.benched));
  return runTest(required(readTests({ file: 'tree.tests', text: test })[0]), subject, host);
}

export const xml = (body: string) =>
  `<root BTCPP_format="4"><BehaviorTree ID="Main">${body}</BehaviorTree></root>`;
