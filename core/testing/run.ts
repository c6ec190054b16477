import { ON_BENCH } from '../bench/bench';
import { InputError } from '../errors';
import { runnable, type TreeDocument } from '../language/checking/document';
import type { Program } from '../language/program/program';
import type { Check, CheckOptions, Subject, TestHost, Verdict } from './checking';
import type { TreeTest } from './format';
import { pinCheck } from './pins';
import { rateCheck } from './rates';
import { recordingCheck } from './recordings';
import { answersCheck } from './rules/answers';
import { episodesCheck } from './rules/episodes';

/** `played` is the program that plays in the document's place, or why there is none. */
export function subjectOf(document: TreeDocument, played: Program | string): Subject {
  const treeIds = document.xml?.entries.map(({ id }) => id);
  return { benched: runnable(document, ON_BENCH), played, treeIds };
}

/** Whether it plays episodes, as opposed to ticking the bench. */
export function needsWorld(test: TreeTest): boolean {
  return (
    test.kind === 'pin' ||
    test.kind === 'rate' ||
    (test.kind === 'rule' && test.scenario !== undefined)
  );
}

/** Looks up all that a test names. It rejects with an `InputError` if any of that is not there. */
export async function checkFor(test: TreeTest, own: Subject, host: TestHost): Promise<Check> {
  switch (test.kind) {
    case 'pin':
      return pinCheck(test, own, host);
    case 'bench':
      return recordingCheck(test, own, host);
    case 'rate':
      return rateCheck(test, own, host);
    case 'rule':
      return (test.scenario ? episodesCheck : answersCheck)(test, own, host);
    case 'unreadable':
      throw new InputError(test.problem);
  }
}

/** A test that cannot be carried out fails, with that cause. */
export async function verdictOf(work: () => Promise<Verdict>): Promise<Verdict> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { passed: false, message: error.message };
  }
}

export function runTest(
  test: TreeTest,
  subject: Subject,
  host: TestHost,
  options: CheckOptions = {},
): Promise<Verdict> {
  return verdictOf(async () => (await checkFor(test, subject, host))(subject, options));
}
