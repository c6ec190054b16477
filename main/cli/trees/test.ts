import { sum } from '#core/analysis/moments';
import { type Markup, xmlOf } from '#core/markup';
import { grouped } from '#core/wording';

import { withPool } from '../../evaluation/pool';
import { type FileReport, runTestFile, testFilesIn, type TestReport } from '../../service/testing';
import type { HostFlags } from '../flags';
import { files, worldsFor } from '../io/inputs';
import { untilInterrupted } from '../io/interrupt';
import { assertSavable, printLine, save } from '../io/output';
import { printJson } from '../io/report';

const UNREACHED_LISTED = 8;

export interface TestFlags extends HostFlags {
  readonly junit?: string;
  readonly json?: boolean;
}

export async function test(paths: readonly string[], flags: TestFlags): Promise<void> {
  const { junit, json, workers, archive } = flags;
  const found = testFilesIn(paths.length > 0 ? paths : ['.']);
  if (junit !== undefined) assertSavable(junit, { archive });
  await untilInterrupted(async (signal) => {
    const reports: FileReport[] = [];
    await withPool({ workers, signal }, async (pool) => {
      const testing = { files, worlds: worldsFor(flags), pool, signal };
      for (const file of found) {
        const report = await runTestFile(testing, file);
        reports.push(report);
        if (!json) printLine(formatReport(report));
      }
    });
    const tests = reports.flatMap((report) => report.tests);
    const failed = failuresIn(tests);
    const passed = tests.length - failed;
    if (junit !== undefined) save(junit, junitOf(reports), { archive });
    if (json) printJson({ passed, failed, files: reports });
    else printLine(`${grouped(passed)} passed, ${grouped(failed)} failed`);
    if (failed > 0) process.exitCode = 1;
  });
}

const failuresIn = (tests: readonly TestReport[]): number =>
  tests.filter(({ passed }) => !passed).length;

function formatReport({ file, tree, tests, unreached }: FileReport): string {
  const lines = tests.flatMap(({ name, line, passed, message }) => [
    `  ${passed ? 'pass' : 'FAIL'}  ${name}${passed ? '' : ` (${file}:${line})`}`,
    ...message.split('\n').map((part) => `        ${part}`),
  ]);
  if (unreached.length > 0) {
    const rest = unreached.length - UNREACHED_LISTED;
    const shown = [
      ...unreached.slice(0, UNREACHED_LISTED),
      ...(rest > 0 ? [`and ${grouped(rest)} more`] : []),
    ];
    lines.push('  No test reaches:', ...shown.map((branch) => `        ${branch}`));
  }
  // Control characters in users' text never reach the terminal.
  return [tree, ...lines, ''].map((line) => line.replaceAll(/\p{Cc}/gu, ' ')).join('\n');
}

function junitOf(reports: readonly FileReport[]): string {
  const totals = (tests: readonly TestReport[]): Markup['attributes'] => ({
    tests: tests.length,
    failures: failuresIn(tests),
    errors: 0,
    time: sum(tests.map(({ seconds }) => seconds)).toFixed(3),
  });
  const suites = reports.map(({ file, tree, tests }): Markup => ({
    name: 'testsuite',
    attributes: { name: tree, ...totals(tests) },
    content: tests.map(({ name, kind, line, passed, message, seconds }) => ({
      name: 'testcase',
      attributes: { name, classname: tree, file, line, time: seconds.toFixed(3) },
      content: [
        passed
          ? { name: 'system-out', content: message }
          : { name: 'failure', attributes: { message, type: kind }, content: message },
      ],
    })),
  }));
  const attributes = { name: 'espalier', ...totals(reports.flatMap(({ tests }) => tests)) };
  return xmlOf({ name: 'testsuites', attributes, content: suites });
}
