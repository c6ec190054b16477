import {
  CircleCheck,
  CircleDashed,
  CircleX,
  ListChecks,
  LoaderCircle,
  Pencil,
  Percent,
  RefreshCw,
  Scale,
  Trash2,
} from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';

import { ON_BENCH } from '#core/bench/bench';
import { messageOf } from '#core/errors';
import type { TreeDocument } from '#core/language/checking/document';
import { testsFileOf, type TreeTest } from '#core/testing/format';
import { readTests } from '#core/testing/read';
import { withoutTest } from '#core/testing/write';
import { grouped } from '#core/wording';
import { parseProgram } from '#core/worlds/registry';

import { goToKey } from '../../../panes/debugger/session';
import { showOnBench } from '../../../state/bench';
import { askToOpen } from '../../../state/consent';
import { type OpenDocument, whyUnrunnable } from '../../../state/documents/document';
import type { ShownVerdict, Unreached, WrittenReplay } from '../../../state/jobs/testing';
import {
  readTestsFile,
  type TestsFile,
  useTestsFile,
  writeTestsFile,
} from '../../../state/testing/files';
import { type Staged, useTests, watch } from '../../../state/tests';
import { useWorldState, worldOf } from '../../../state/worlds';
import { Button, IconButton } from '../../../ui/Button';
import { confirmLoss } from '../../../ui/dialogs';
import { Empty, FaultBanner } from '../../../ui/notices';
import { attempt } from '../../../ui/toasts';
import { addRate, pathForTests } from './adding';
import { editTests, NEW_RULE } from './TestsEditor';
import { isWaiting, type TestRun, useTestRun } from './useTestRun';
import './tests.css';

const NO_TESTS: readonly TreeTest[] = [];

function testsIn(
  name: string,
  file: TestsFile | undefined,
): { tests: readonly TreeTest[]; fault?: string } {
  try {
    return {
      tests: readTests({ file: testsFileOf(name), text: file?.text ?? '' }),
      fault: file?.error,
    };
  } catch (error) {
    return { tests: NO_TESTS, fault: messageOf(error) };
  }
}

function stagedOf(
  shown: TreeDocument,
  { scenario, takeover, ...rest }: WrittenReplay,
  title: string,
): Staged {
  const world = worldOf(shown);
  return {
    ...rest,
    title,
    scenario: world.parseScenario({ file: 'scenario', text: scenario }),
    takeover: takeover && { ...takeover, before: parseProgram(takeover.before, world) },
  };
}

/** Opens the bench or the replay on the turn that a verdict is about, with its node selected. */
function showMoment(
  { id }: OpenDocument,
  shown: TreeDocument,
  { name }: TreeTest,
  { moment, site }: ShownVerdict,
): void {
  if (!moment) return;
  if ('inputs' in moment) showOnBench(id, moment.inputs, moment.turn);
  else watch(id, { episode: 0, turn: moment.turn, staged: stagedOf(shown, moment, name) });
  goToKey(shown, site);
}

async function remove(document: OpenDocument, file: TestsFile, test: TreeTest): Promise<void> {
  if (!(await confirmLoss('Remove this test?', test.name, 'Remove'))) return;
  const path = await pathForTests(document);
  if (path === undefined) return;
  // An example's tests have just been copied, and so have a revision that they lacked.
  const before = document.path === null ? await readTestsFile({ path, example: null }) : file;
  if (before.text === file.text) await writeTestsFile(path, before, withoutTest(file.text, test));
}

/** The tests beside the tree's file, which run again after each edit. */
export function TestsPane({ document }: { readonly document: OpenDocument }): ReactNode {
  const { id, name, path, example, parsed } = document;
  const file = useTestsFile(document);
  useEffect(() => attempt(() => readTestsFile({ path, example })), [path, example]);
  const { tests, fault } = useMemo(() => testsIn(name, file), [name, file]);
  const state = useWorldState(parsed);
  const [tries, setTries] = useState(0);
  const { run, last } = useTestRun(parsed, tests, state, tries);
  const score = useTests((all) => all[id]?.score);
  const obstacle = tests.length > 0 ? (whyUnrunnable(parsed, ON_BENCH) ?? run?.error) : undefined;
  const firstFailure = tests.find((test) => run?.verdicts.get(test)?.passed === false);
  const list = useRef<HTMLUListElement>(null);
  // Until the run is done, the rows above it are still growing.
  const failing = run?.isDone ? firstFailure?.name : undefined;
  useEffect(() => {
    if (failing !== undefined)
      list.current?.querySelector('[data-verdict="failed"]')?.scrollIntoView({ block: 'nearest' });
  }, [failing]);
  const waiting = tests.some((test) => isWaiting(test, state));

  return (
    <section className="pane tests" aria-label="Tests">
      <header className="row tests-bar">
        <Tally tests={tests} run={run} isBlocked={obstacle !== undefined} />
        <div className="toolbar">
          <IconButton
            icon={Scale}
            label="Add a rule…"
            action={() => editTests(document, { added: NEW_RULE })}
          />
          <IconButton
            icon={Percent}
            label="Add a rate…"
            blocked={
              score
                ? undefined
                : 'Press Test first, to choose the scenario and see the present rate.'
            }
            action={() => score && addRate(document, score.scenario, score.summary)}
          />
          <IconButton
            icon={Pencil}
            label="Edit the tests as text…"
            action={() => editTests(document)}
          />
          <IconButton icon={RefreshCw} label="Run them again" onClick={() => setTries(tries + 1)} />
        </div>
      </header>
      <FaultBanner message={fault ?? obstacle} />
      {waiting && (
        <div className="tests-waiting soft">
          {state.reason}
          {state.standing !== 'opening' && (
            <Button label="Run the simulator" action={() => askToOpen(parsed)} />
          )}
        </div>
      )}
      {file && tests.length === 0 && !fault && (
        <Empty
          icon={ListChecks}
          title="No tests yet"
          advice="Pin a turn under a replay, keep some ticks of the bench, or add a rule or a rate."
        />
      )}
      {file && tests.length > 0 && (
        <div className="scroll grow">
          <ul ref={list}>
            {tests.map((test) => {
              const verdict = run?.verdicts.get(test);
              const earlier = [...(last?.verdicts ?? [])].find(
                ([other]) => other.name === test.name,
              )?.[1];
              return (
                <Row
                  key={test.start}
                  test={test}
                  verdict={verdict ?? earlier}
                  isStale={!verdict}
                  onShow={verdict?.moment && (() => showMoment(document, parsed, test, verdict))}
                  onEdit={() => editTests(document, { at: test })}
                  onRemove={() => remove(document, file, test)}
                />
              );
            })}
          </ul>
          {run?.unreached && <UnreachedList shown={parsed} {...run.unreached} />}
        </div>
      )}
    </section>
  );
}

interface TallyProps {
  readonly tests: readonly TreeTest[];
  readonly run: TestRun | undefined;
  readonly isBlocked: boolean;
}

function Tally({ tests, run, isBlocked }: TallyProps): ReactNode {
  const verdicts = [...(run?.verdicts.values() ?? [])];
  const failed = verdicts.filter(({ passed }) => !passed).length;
  const isRunning = tests.length > 0 && !isBlocked && !run?.isDone;
  const isGreen =
    run?.isDone && tests.length > 0 && verdicts.length === tests.length && failed === 0;
  const counts =
    failed > 0
      ? `${grouped(failed)} of ${grouped(tests.length)} failed`
      : `${grouped(verdicts.length)} of ${grouped(tests.length)} passed`;
  return (
    <span
      className="row grow tests-tally figure"
      role="status"
      data-verdict={failed > 0 ? 'failed' : isGreen ? 'passed' : undefined}
    >
      {isRunning && <LoaderCircle className="spin soft" aria-label="Running" />}
      <span className="ellipsis">{tests.length > 0 && counts}</span>
    </span>
  );
}

interface RowProps {
  readonly test: TreeTest;
  readonly verdict: ShownVerdict | undefined;
  /** Its verdict is from before the last edit. */
  readonly isStale: boolean;
  readonly onShow: (() => void) | undefined;
  readonly onEdit: () => Promise<void>;
  readonly onRemove: () => Promise<void>;
}

function Row({ test, verdict, isStale, onShow, onEdit, onRemove }: RowProps): ReactNode {
  const state = verdict ? (verdict.passed ? 'passed' : 'failed') : 'not run';
  const Icon = { passed: CircleCheck, failed: CircleX, 'not run': CircleDashed }[state];
  return (
    <li className="test-row" data-verdict={state} data-stale={isStale}>
      <button
        type="button"
        title={onShow ? 'Show it' : 'Edit it'}
        onClick={onShow ?? (() => attempt(onEdit))}
      >
        <Icon role="img" aria-label={state} />
        <span className="test-name">{test.name}</span>
        {verdict && <span className="test-message">{verdict.message}</span>}
      </button>
      <div className="toolbar">
        <IconButton icon={Pencil} label="Edit this test…" action={onEdit} />
        <IconButton icon={Trash2} label="Remove this test…" action={onRemove} />
      </div>
    </li>
  );
}

function UnreachedList({
  shown,
  count,
  branches,
}: Unreached & { readonly shown: TreeDocument }): ReactNode {
  if (branches.length === 0)
    return <p className="tests-unreached faint">The tests reach every branch.</p>;
  return (
    <div className="tests-unreached" role="group" aria-label="Branches that no test reaches">
      <h3 className="caption">No test reaches</h3>
      {branches.map(({ label, site }, at) => (
        // oxlint-disable-next-line react/no-array-index-key -- a branch of a used file may have no site
        <button
          key={at}
          type="button"
          className="ellipsis code"
          onClick={() => goToKey(shown, site)}
        >
          {label}
        </button>
      ))}
      {count > branches.length && (
        <span className="faint">and {grouped(count - branches.length)} more</span>
      )}
    </div>
  );
}
