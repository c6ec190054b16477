import { existsSync, readFileSync } from 'node:fs';

import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';

import { required } from '#core/errors';
import { explain, forProfiling, sharesOf } from '#core/explain/explain';
import { runnable } from '#core/language/checking/document';
import { testsFileOf } from '#core/testing/format';
import { readTests } from '#core/testing/read';
import { checkFor, needsWorld, subjectOf, verdictOf } from '#core/testing/run';
import { withBranchOff } from '#core/tracing/profile';
import { parseTreeFile, worldOf } from '#core/worlds/registry';
import { createFiles } from '#main/service/files/files';

import { hostFor } from './support';

/* That the examples pass their tests is checked with the command itself. */

/** In a world, a branch is a main one if it is taken this often. With none, they all are. */
const MAIN_SHARE = 0.2;

const files = createFiles({ folder: process.cwd(), confined: false });
const documents = globSync('examples/**/*.{bt,xml}')
  .map((file) => parseTreeFile(files.read(file, 'tree'), files.readUsed))
  .filter(({ trees }) => trees.length > 0);

test.each(documents.map((document) => [document.source.file, document] as const))(
  '%s has tests, which fail when a main branch is switched off',
  async (file, document) => {
    expect(existsSync(testsFileOf(file))).toBe(true);
    const program = runnable(document);
    const isBuiltIn = !document.xml && !program.vocabulary.source;
    const host = hostFor(() => worldOf(program));
    const own = subjectOf(document, program);
    const tests = readTests({ file, text: readFileSync(testsFileOf(file), 'utf8') }).filter(
      (each) => isBuiltIn || !needsWorld(each),
    );
    const checks = await Promise.all(tests.map((each) => checkFor(each, own, host)));

    const explanations = explain(program);
    const profiled = forProfiling(program);
    const profile =
      isBuiltIn &&
      (await host.profile({
        scenario: await host.scenario({}),
        program: profiled,
        episodes: 1,
        seed: 1,
      }));
    const shares = profile ? sharesOf(explanations, profiled, profile) : undefined;
    const main = explanations.flatMap(({ sentences }, member) =>
      sentences.filter(
        ({ depth }, at) => depth === 0 && (shares?.[member]?.[at] ?? 1) >= MAIN_SHARE,
      ),
    );
    // A bot of the arena does all of its parts on every turn, and the first is the one that moves it.
    const sentences = program.vocabulary.instantPlans ? main.slice(0, 1) : main;
    expect(sentences.length).toBeGreaterThan(0);

    for (const { options, text } of sentences) {
      const cut = withBranchOff(program, required(options[0]?.branch.origins[0]));
      let isCaught = false;
      for (const isQuick of [true, false])
        for (const check of checks)
          isCaught ||= !(
            await verdictOf(() => check({ ...own, benched: cut, played: cut }, { isQuick }))
          ).passed;
      expect(isCaught, text).toBe(true);
    }
  },
);
