import { InputError } from '#core/errors';
import { runnable, type TreeDocument } from '#core/language/checking/document';
import type { Node } from '#core/language/program/node';
import { printProgram } from '#core/language/program/print';
import { withoutUnusedDeclarations } from '#core/language/program/program';
import {
  type BenchMoment,
  type Episodes,
  type ProfilingHost,
  type ReplayMoment,
  scenariosIn,
  type Verdict,
} from '#core/testing/checking';
import type { TreeTest } from '#core/testing/format';
import { Reach } from '#core/testing/reach';
import { runTest, subjectOf } from '#core/testing/run';
import { branchLabel, siteOfNode } from '#core/tracing/labels';
import type { Profile } from '#core/tracing/profile';
import type { Recording } from '#core/worlds/recording';
import { worldFrom } from '#core/worlds/registry';
import type { Manifest, World } from '#core/worlds/world';

import type { Inputs, Outputs } from '../../connection/service';
import { played, whyNotImported } from '../played';

/* Runs a tree's tests on whichever thread. Results point at nodes by their sites' keys, which every parse of a text shares. */

const MOST_UNREACHED = 30;

export interface TestsRequest {
  readonly tests: readonly TreeTest[];
  /** With none waiting for its world, the branches that no test reaches are found too. */
  readonly isEveryTest: boolean;
  readonly whyUnplayable: string | undefined;
  /** Or why it is not ready. */
  readonly world: Pick<Manifest, 'name' | 'version'> | string;
}

/** A `ReplayMoment`, with its scenario's `json` and its trees' resolved text. */
export interface WrittenReplay extends Pick<ReplayMoment, 'turn' | 'seed' | 'member' | 'team'> {
  readonly scenario: string;
  readonly takeover?: { readonly before: string; readonly turn: number; readonly member: number };
}

export interface ShownVerdict extends Pick<Verdict, 'passed' | 'message'> {
  readonly moment?: Omit<BenchMoment, 'nodes'> | WrittenReplay;
  /** The key of the node at fault. */
  readonly site?: number;
}

export interface Unreached {
  readonly count: number;
  /** The first of them. */
  readonly branches: readonly { readonly label: string; readonly site: number | undefined }[];
}

/** What the tests need of the page, which alone can reach the service. */
export interface TestingCalls {
  record(request: Inputs['evaluation']['record']): Promise<Recording>;
  table(request: Inputs['evaluation']['table']): Promise<Outputs['evaluation']['table']>;
  profile(request: Inputs['evaluation']['profile']): Promise<Profile>;
  /** The `json` of a scenario that is named by a path. */
  scenario(name: string): Promise<string>;
  report(found: { readonly test: number; readonly verdict: ShownVerdict }): Promise<void>;
}

function hostOn(
  page: TestingCalls,
  world: TestsRequest['world'],
  pause: ProfilingHost['pause'],
): ProfilingHost {
  const worldOf = (): World => {
    if (typeof world === 'string') throw new InputError(world);
    return worldFrom(world);
  };
  const written = ({
    scenario,
    program,
    episodes,
    seed,
  }: Episodes): Inputs['evaluation']['table'] => ({
    scenario: scenario.json,
    program: printProgram(program),
    episodes,
    seed,
  });
  return {
    pause,
    scenario: scenariosIn(worldOf, async (name, its) =>
      its.parseScenario({ file: name, text: await page.scenario(name) }),
    ),
    record: ({ scenario, program, seed }) =>
      page.record({ scenario: scenario.json, program: printProgram(program), seed }),
    profile: (episodes) => page.profile(written(episodes)),
    async play(episodes) {
      const { agents, turns, values } = await page.table(written(episodes));
      return { agents, turns: Int32Array.from(turns), values: Float64Array.from(values) };
    },
  };
}

function keyAmong(document: TreeDocument, nodes: readonly Node[]): number | undefined {
  return nodes.map((node) => siteOfNode(document, node)).findLast(Boolean)?.key;
}

function shownOf(document: TreeDocument, { passed, message, moment }: Verdict): ShownVerdict {
  if (!moment) return { passed, message };
  const { nodes, ...rest } = moment;
  const verdict = { passed, message, site: keyAmong(document, nodes) };
  if ('inputs' in rest) return { ...verdict, moment: rest };
  const { scenario, takeover } = rest;
  return {
    ...verdict,
    moment: {
      ...rest,
      scenario: scenario.json,
      takeover: takeover && { ...takeover, before: printProgram(takeover.before) },
    },
  };
}

/** A single turn or a recording answers at once, and is what an edit is most likely to be about. */
const isSearch = ({ kind }: TreeTest): number => Number(kind === 'rule' || kind === 'rate');

export async function runTests(
  document: TreeDocument,
  { tests, isEveryTest, whyUnplayable, world }: TestsRequest,
  page: TestingCalls,
  pause: ProfilingHost['pause'],
): Promise<{ readonly unreached?: Unreached }> {
  const tree = whyUnplayable ? document : played(document);
  const subject = subjectOf(
    document,
    whyUnplayable ?? whyNotImported(document) ?? withoutUnusedDeclarations(runnable(tree)),
  );
  const host = hostOn(page, world, pause);
  const reach = new Reach(subject.benched);
  const verdicts: Verdict[] = [];
  /* oxlint-disable no-await-in-loop -- each verdict is shown as it comes */
  for (const test of tests.toSorted((a, b) => isSearch(a) - isSearch(b))) {
    const verdict = await runTest(test, subject, host, { onReached: reach.add });
    verdicts.push(verdict);
    await page.report({ test: tests.indexOf(test), verdict: shownOf(document, verdict) });
  }
  /* oxlint-enable no-await-in-loop */
  if (!isEveryTest) return {};
  const places = await reach.unreached(verdicts, host);
  const branches = places.slice(0, MOST_UNREACHED).map((place) => ({
    label: branchLabel(document, place),
    site: keyAmong(document, place.origins.slice(0, 1)),
  }));
  return { unreached: { count: places.length, branches } };
}
