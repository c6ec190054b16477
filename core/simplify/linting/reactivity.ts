import { childLabelled, taskNameAt } from '../../language/program/node';
import { builtinOf } from '../../language/vocabulary/builtins';
import { originOf } from '../../language/xml/origins';
import { tasksOf } from '../tasks/outcomes';
import { isFromXml, wordOf } from '../tasks/spelling';
import { ENDS, FAILS, RUNS, SKIPS, type Statuses, SUCCEEDS } from '../tasks/statuses';
import type { Findings } from './findings';
import { type Forecast, type Forecasts, takesLong } from './forecasts';
import type { Located } from './located';
import { traitsOf } from '../tasks/traits';
import { reachedTasks } from './unreached';

/** Finds guards that are checked too seldom, and long tasks that are started too often. */
export function lintReactivity(root: Located, forecasts: Forecasts, findings: Findings): void {
  /** Gives the task within a node that may run for long with nothing to cut it short. */
  const visit = (
    node: Located,
    isInParallel: boolean,
    isCutShort: boolean,
  ): Located | undefined => {
    if (!taskNameAt(node)) {
      // A user's own control or decorator may cut its children short.
      for (const task of tasksOf(node)) visit(task, isInParallel, true);
      return takesLong(node) ? node : undefined;
    }
    const { checks, order, isParallel = false, cutsShort = false, isLong } = traitsOf(node);
    const tasks = reachedTasks(node, forecasts.ever);
    const long = tasks
      .map((task) => visit(task, isInParallel || isParallel, isCutShort || cutsShort))
      .find(Boolean);
    // In version 3, a loop or a SequenceStar could finish within one tick.
    if (checks === 'always' && originOf(node)?.file.version !== 3)
      lintRestarts(node, tasks, forecasts, findings);
    if (checks === 'once' && long) {
      const instant = tasks.findIndex((task) => forecasts.ever.can(task, RUNS));
      const guard = [...gateOf(node), ...tasks.slice(0, instant)].find((each) =>
        isLiveGuard(each, isInParallel),
      );
      if (guard) findings.add('hint', guard.written, staleGuard(node, guard, long));
    }
    if (order?.goesOn === FAILS && checks !== 'always' && !isCutShort)
      lintStuckFallback(node, tasks, isInParallel, forecasts, findings);
    return cutsShort ? undefined : (long ?? (isLong?.(node) ? node : undefined));
  };
  visit(root, false, false);
}

/** A task's own condition, if it has one. */
function gateOf(node: Located): Located[] {
  const [label] = traitsOf(node).gate ?? [];
  const gate = label && childLabelled(node, label);
  return gate ? [gate] : [];
}

/**
 * Whether a child is a condition that may change while its siblings run. One on vars alone is the
 * tree's own memory, as `(Known lastSeen)` is, unless a parallel branch could write to them.
 */
function isLiveGuard(task: Located, isInParallel: boolean): boolean {
  if (taskNameAt(task) === 'Inverter')
    return task.children.some((of) => isLiveGuard(of, isInParallel));
  const canChange = (node: Located): boolean => {
    if (node.kind === 'call')
      return !(builtinOf(node.fn) ?? taskNameAt(node)) || node.children.some(canChange);
    return isInParallel && (node.kind === 'reference' ? node.to === 'var' : node.type === 'script');
  };
  const isTest = task.type === 'condition' || task.type === 'script';
  return (isTest || taskNameAt(task) === 'ScriptCondition') && canChange(task);
}

function staleGuard(owner: Located, guard: Located, long: Located): string {
  const checking = isFromXml(owner) ? '_while' : 'While';
  const ownAdvice = `use ${guard.type === 'script' ? checking : 'a ReactiveSequence'} instead`;
  const advice = traitsOf(owner).gate ? ownAdvice : 'put it and the rest in a ReactiveSequence';
  return (
    `This guard is checked as its ${wordOf(owner)} starts, and not again while ${wordOf(long)} runs. ` +
    `To stop when it no longer holds, ${advice}.`
  );
}

/** A plain Fallback goes back to its first branch only once the one that is running has ended. */
function lintStuckFallback(
  fallback: Located,
  tasks: readonly Located[],
  isInParallel: boolean,
  { usual }: Forecasts,
  findings: Findings,
): void {
  const isGuarded = (task: Located): boolean => {
    if (task.type === 'action' || isLiveGuard(task, isInParallel))
      return usual.ever.can(task, FAILS);
    return [...gateOf(task), ...tasksOf(task).slice(0, 1)].some(isGuarded);
  };
  const endless = tasks.find((task) => !usual.ever.can(task, ENDS | SKIPS));
  if (!endless || !tasks.slice(0, tasks.indexOf(endless)).some(isGuarded)) return;
  const message =
    `Once this ${wordOf(fallback)} reaches its ${wordOf(endless)}, which may run for ever, it does not try the branches above that again. ` +
    'To try them on every tick, use a ReactiveFallback.';
  findings.add('hint', fallback.word, message);
}

function lintRestarts(
  parent: Located,
  tasks: readonly Located[],
  forecasts: Forecasts,
  findings: Findings,
): void {
  const { goesOn = ENDS } = traitsOf(parent);
  const lastRunning = tasks.findLastIndex((task) => forecasts.ever.can(task, RUNS));
  // Only the first child of a WhileDoElse is ticked again, and that is not reset in between.
  const isBranching = goesOn === ENDS;
  for (const task of tasks.slice(
    0,
    Math.max(0, Math.min(lastRunning, isBranching ? 1 : Infinity)),
  )) {
    if (isBranching && traitsOf(task).keepsResult) continue;
    const [name, owner] = [wordOf(task), wordOf(parent)];
    const restarts = `${owner} starts this ${name} again on every tick while a later child runs`;
    const advice = adviceFor(goesOn, parent);
    const results = isBranching ? [SUCCEEDS, FAILS] : [goesOn];
    if (results.some((result) => takesTimeTo(result, task, forecasts))) {
      const message = `${restarts}, and it takes time, so that child never gets past its first tick. ${advice}`;
      findings.add('warning', task.written, message);
    } else if (results.some((result) => takesTimeTo(result, task, forecasts.usual))) {
      const message = `${restarts}, which interrupts that child unless it ends at once. ${advice}`;
      findings.add('hint', task.written, message);
    }
  }
}

function takesTimeTo(result: Statuses, task: Located, { ever, start }: Forecast): boolean {
  return ever.can(task, result) && !start.can(task, result | SKIPS);
}

function adviceFor(goesOn: Statuses, parent: Located): string {
  if (goesOn === ENDS) return 'Put a condition here, or use IfThenElse.';
  return goesOn === FAILS
    ? `Give it a guard${isFromXml(parent) ? '' : ' or a Cooldown'}, or use a plain Fallback.`
    : 'Put it and what follows it in a plain Sequence.';
}
