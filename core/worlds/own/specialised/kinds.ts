import type { TaskName } from '../../../language/vocabulary/tasks';
import { randomChooser, switchChooser, unchosen } from '../../../tasks/kinds/branching';
import { thresholdOf } from '../../../tasks/kinds/parallel';
import type { Ports, Reader } from '../../../tasks/ports';
import { FAILURE, IDLE, RUNNING, SKIPPED, type Status, SUCCESS } from '../../../tasks/task';
import { numeral, type Source } from './source';

/*
 * The ticks of `core/tasks/kinds` as statements, which must keep a task's state just as those do.
 * Each leaves its status in `s`.
 */

/** What the code of one built-in task is made of. */
export interface Site {
  readonly source: Source;
  readonly ports: Ports;
  /** The names of its `Task`, and of its children's. */
  readonly self: string;
  readonly children: readonly string[];
  readonly now: string;
  /** Leaves a child's status in `s`. Each child's must be written once, since it may have variables. */
  readonly tick: (child: number) => string;
  readonly stop: (child: number) => string;
  readonly stopAll: string;
  /** Ends the tick. */
  readonly give: (status: Status | string) => string;
  /** A port's value, if that never changes. */
  readonly constant: <Result>(port: string, read: Reader<Result>) => Result | undefined;
  /** An expression, which is undefined if the number is missing. */
  readonly number: (port: string, read: Reader<number>) => string;
  readonly test: (port: string) => string;
}

/** It gives nothing if the task's own behaviour must tick it, and has then written no child's tick. */
type Kind = (site: Site) => string | undefined;

const IS_DONE = `(s === ${SUCCESS} || s === ${FAILURE})`;

const each = ({ children }: Site, write: (index: number, child: string) => string): string =>
  children.map((child, index) => write(index, child)).join('\n');

const tickChild = ({ tick, children }: Site): string =>
  `${tick(0)} if (${IS_DONE}) ${children[0]}.status = ${IDLE};`;

function inOrder(goesOn: Status, { pauses = false, remembers = false } = {}): Kind {
  return (site) => {
    const { source, self, children, tick, stop, stopAll, give } = site;
    const [stopped, wasIdle] = [source.label(), source.local()];
    const steps = each(site, (index, child) => {
      const mayPause = pauses && index < children.length - 1;
      return `case ${index}: ${mayPause ? `${wasIdle} = ${child}.status === ${IDLE};` : ''} ${tick(index)}
        if (s === ${SKIPPED}) ${self}.count++; else if (s !== ${goesOn}) break ${stopped};
        ${self}.place = ${index + 1};
        ${mayPause ? `if (${wasIdle} && s === ${goesOn}) ${give(RUNNING)}` : ''}`;
    });
    const rewind = remembers
      ? `switch (${self}.place) { ${each(site, (index) => `case ${index}: ${stop(index)}`)} }`
      : `${stopAll} ${self}.place = 0;`;
    return `if (${self}.status === ${IDLE}) ${self}.count = 0;
      ${self}.status = ${RUNNING};
      ${stopped}: {
        switch (${self}.place) { ${steps} }
        s = ${self}.count === ${children.length} ? ${SKIPPED} : ${goesOn};
        ${stopAll} ${self}.place = ${self}.count = 0;
        ${give('s')}
      }
      if (s !== ${RUNNING}) { ${rewind} }`;
  };
}

function reactive(goesOn: Status): Kind {
  return (site) => {
    const { source, self, tick, stop } = site;
    const [stopped, result, last] = [source.label(), source.local(), source.local()];
    const steps = each(
      site,
      (index) => `${tick(index)}
        if (s === ${SKIPPED}) { ${stop(index)} }
        else if ((${result} = s) !== ${goesOn}) { if (s === ${RUNNING}) ${last} = ${index}; break ${stopped}; }`,
    );
    return `${self}.status = ${RUNNING}; ${result} = ${SKIPPED}; ${last} = -1;
      ${stopped}: { ${steps} }
      ${each(site, (index) => `if (${last} !== ${index}) { ${stop(index)} }`)}
      s = ${result};`;
  };
}

/** Ticks the child whose number an expression gives, or fails if there is none. */
function tickOneOf(site: Site, chosen: string, first: number): string {
  const cases = each(site, (index) =>
    index < first ? '' : `case ${index}: ${site.tick(index)} break;`,
  );
  return `switch (${chosen}) { ${cases} default: s = ${FAILURE}; }`;
}

const stopOneOf = (site: Site, chosen: string): string =>
  `switch (${chosen}) { ${each(site, (index) => `case ${index}: ${site.stop(index)} break;`)} }`;

const tickChosen = (site: Site, chosen: string, first: number): string =>
  `${tickOneOf(site, chosen, first)} if (s !== ${RUNNING}) { ${site.stopAll} ${site.self}.place = 0; }`;

const tickCondition = ({ tick, source, ports }: Site): string =>
  `${tick(0)} if (s === ${SKIPPED}) throw ${source.call(unchosen, source.constant(ports))};`;

const ifThenElse: Kind = (site) => {
  const { self, children, give } = site;
  return `${self}.status = ${RUNNING};
    if (${self}.place === 0) {
      ${tickCondition(site)}
      if (s === ${RUNNING} || (s === ${FAILURE} && ${children.length === 2})) ${give('s')}
      ${self}.place = s === ${SUCCESS} ? 1 : 2;
    }
    ${tickChosen(site, `${self}.place`, 1)}`;
};

const whileDoElse: Kind = (site) => {
  const chosen = site.source.local();
  return `${site.self}.status = ${RUNNING};
    ${tickCondition(site)}
    if (s === ${RUNNING}) ${site.give(RUNNING)}
    ${chosen} = s === ${SUCCESS} ? 1 : 2;
    ${stopOneOf(site, `3 - ${chosen}`)} ${tickChosen(site, chosen, 1)}`;
};

const switchOf: Kind = (site) => {
  const { source, self, ports, stopAll } = site;
  const chosen = source.local();
  return `${chosen} = ${source.call(switchChooser(ports))};
    if (${self}.place !== ${chosen} + 1) ${stopOneOf(site, `${self}.place - 1`)}
    ${tickOneOf(site, chosen, 0)}
    ${self}.place = s === ${RUNNING} ? ${chosen} + 1 : 0;
    if (${IS_DONE}) { ${stopAll} }`;
};

const randomChoice: Kind = (site) =>
  `${site.self}.place ||= ${site.source.call(randomChooser(site.ports))};
    ${tickChosen(site, `${site.self}.place - 1`, 0)}`;

/** A threshold that never changes and can be met, as it is written. */
function writtenCount({ ports, constant, children }: Site, port: string): number | undefined {
  const written = constant(port, ports.count(port));
  return written !== undefined && written <= children.length ? written : undefined;
}

const tickUncounted = (
  { self, tick }: Site,
  index: number,
  child: string,
  skipped: string,
): string =>
  `if (!${child}.isCounted) {
    ${tick(index)}
    ${child}.isCounted = ${IS_DONE};
    if (s === ${SUCCESS}) ${self}.count++;
    else if (s === ${FAILURE}) ${self}.failures++;
    else if (s === ${SKIPPED}) ${skipped}++;
  }`;

const finishParallel = (site: Site): string =>
  `${site.self}.count = ${site.self}.failures = 0;
    ${each(site, (_, child) => `${child}.isCounted = false;`)} ${site.stopAll}`;

const parallel: Kind = (site) => {
  const { source, self, give } = site;
  const { length } = site.children;
  const successes = writtenCount(site, 'success_count');
  const failures = writtenCount(site, 'failure_count');
  if (successes === undefined || failures === undefined) return undefined;
  const [toSucceed, toFail] = [successes, failures].map((n) => numeral(thresholdOf(n, length)));
  const [ended, skipped] = [source.label(), source.local()];
  const steps = each(
    site,
    (index, child) => `${tickUncounted(site, index, child, skipped)}
      if (${self}.count + ${successes < 0 ? skipped : 0} >= ${toSucceed}) { s = ${SUCCESS}; break ${ended}; }
      if (${length} - ${self}.failures < ${toSucceed} || ${self}.failures === ${toFail}) { s = ${FAILURE}; break ${ended}; }`,
  );
  return `${skipped} = 0; ${self}.status = ${RUNNING};
    ${ended}: { ${steps} ${give(`${skipped} === ${length} ? ${SKIPPED} : ${RUNNING}`)} }
    ${finishParallel(site)}`;
};

const parallelAll: Kind = (site) => {
  const { source, self, give } = site;
  const { length } = site.children;
  const failures = writtenCount(site, 'max_failures');
  if (failures === undefined) return undefined;
  const skipped = source.local();
  return `${skipped} = 0; ${self}.status = ${RUNNING};
    ${each(site, (index, child) => tickUncounted(site, index, child, skipped))}
    if (${skipped} === ${length}) ${give(SKIPPED)}
    if (${skipped} + ${self}.count + ${self}.failures < ${length}) ${give(RUNNING)}
    s = ${self}.failures >= ${numeral(thresholdOf(failures, length))} ? ${FAILURE} : ${SUCCESS};
    ${finishParallel(site)}`;
};

function mapping(onSuccess: Status, onFailure: Status): Kind {
  return (site) => `${site.self}.status = ${RUNNING}; ${tickChild(site)}
    s = s === ${SUCCESS} ? ${onSuccess} : s === ${FAILURE} ? ${onFailure} : s;`;
}

const passing = mapping(SUCCESS, FAILURE);

const keepRunning = (site: Site): string =>
  `${tickChild(site)} if (s !== ${FAILURE}) s = ${RUNNING};`;

function repeating(port: string, goesOn: Status): Kind {
  return ({ source, ports, self, children, tick, stop, give, number }) => {
    const [times, mayGoOn] = [source.local(), source.local()];
    const read = number(port, ports.count(port));
    return `if ((${times} = ${read}) === undefined) ${give(`${self}.giveUp()`)}
      ${self}.status = ${RUNNING};
      for (${mayGoOn} = true; ${self}.count < ${times} || ${times} === -1; ) {
        if (!${mayGoOn}) ${give(RUNNING)}
        ${mayGoOn} = ${children[0]}.status !== ${IDLE};
        ${tick(0)}
        if (s === ${RUNNING}) ${give(RUNNING)}
        ${stop(0)}
        if (s !== ${goesOn}) { if (s !== ${SKIPPED}) ${self}.count = 0; ${give('s')} }
        ${self}.count++;
        ${goesOn === FAILURE ? `${times} = ${read} ?? ${times};` : ''}
      }
      ${self}.count = 0; s = ${goesOn};`;
  };
}

const runOnce: Kind = (site) => {
  const { source, ports, self, give } = site;
  const again = `${source.call(ports.flag('then_skip'))} === false ? ${self}.place : ${SKIPPED}`;
  return `if (${self}.place !== 0) ${give(again)}
    ${self}.status = ${RUNNING}; ${tickChild(site)} if (${IS_DONE}) ${self}.place = s;`;
};

/** Ticks the child, and is ready to begin again once that has finished. */
const tickBegun = (site: Site): string =>
  `${tickChild(site)} if (${IS_DONE}) ${site.self}.hasBegun = false;`;

const precondition: Kind = (site) => {
  const { ports, self, give, test, number } = site;
  return `if (!(${self}.hasBegun ||= ${test('if')})) ${give(`${number('else', ports.status('else'))} ?? ${FAILURE}`)}
    ${tickBegun(site)}`;
};

const until: Kind = (site) =>
  `if (${site.test('until')}) { ${site.stopAll} ${site.give(SUCCESS)} } ${keepRunning(site)}`;

/** Reads a time into a variable, or fails. */
const readTime = ({ ports, number, give }: Site, port: string, time: string): string =>
  `if ((${time} = ${number(port, ports.time(port))}) === undefined) ${give(FAILURE)}`;

const sleep: Kind = (site) => {
  const { source, self, now, give } = site;
  const time = source.local();
  return `s = ${self}.status;
    if (${IS_DONE}) ${give('s')}
    if (s !== ${RUNNING}) { ${readTime(site, 'for', time)} ${self}.deadline = ${now} + ${time}; }
    s = ${now} >= ${self}.deadline ? ${SUCCESS} : ${RUNNING};`;
};

const timeout: Kind = (site) => {
  const { source, self, children, now, give } = site;
  const time = source.local();
  return `if (!${self}.hasBegun) {
      ${readTime(site, 'after', time)}
      ${self}.hasBegun = true; ${self}.status = ${RUNNING};
      ${self}.deadline = ${time} > 0 ? ${now} + ${time} : Infinity;
    } else if (${now} >= ${self}.deadline) {
      if (${children[0]}.status === ${RUNNING}) ${give(`${self}.giveUp()`)}
      ${self}.deadline = Infinity;
    }
    ${tickBegun(site)}`;
};

const delay: Kind = (site) => {
  const { source, self, now, give } = site;
  const time = source.local();
  return `if (!${self}.hasBegun) {
      ${readTime(site, 'for', time)}
      ${self}.hasBegun = true; ${self}.deadline = ${now} + ${time};
      ${give(RUNNING)}
    }
    if (!(${now} >= ${self}.deadline)) ${give(RUNNING)}
    ${tickBegun(site)}`;
};

const cooldown: Kind = (site) => {
  const { ports, self, now, give, number } = site;
  return `if (!(${now} >= ${self}.deadline)) ${give(FAILURE)}
    ${tickChild(site)}
    if (s === ${RUNNING}) ${self}.hasBegun = true;
    else if (${self}.hasBegun || s === ${SUCCESS}) {
      ${self}.hasBegun = false;
      ${self}.deadline = ${now} + (${number('for', ports.time('for'))} ?? 0);
    }`;
};

const tickCarrier = ({ self, children: [child], tick }: Site): string =>
  `${child}.status = ${self}.status; ${tick(0)} ${self}.status = ${child}.status;`;

function insteadIf(result: Status): Kind {
  return (site) =>
    `if (${site.self}.status === ${IDLE} && ${site.test('if')}) ${site.give(result)} ${tickCarrier(site)}`;
}

const whileTrue: Kind = (site) => {
  const { self, children, give, test } = site;
  return `s = ${self}.status;
    if (!${IS_DONE} && !(${test('while')})) {
      if (s === ${RUNNING}) ${children[0]}.status = s, ${children[0]}.halt();
      ${self}.status = ${IDLE};
      ${give(SKIPPED)}
    }
    ${tickCarrier(site)}`;
};

function after(...results: Status[]): Kind {
  return (site) => `${tickCarrier(site)}
    if (${results.map((result) => `s === ${result}`).join(' || ')}) ${site.source.call(site.ports.script('run'))};`;
}

/** The others are leaves that would gain little, or are seldom used. */
export const KINDS: Readonly<Partial<Record<TaskName, Kind>>> = {
  Sequence: inOrder(SUCCESS),
  ReactiveSequence: reactive(SUCCESS),
  SequenceWithMemory: inOrder(SUCCESS, { pauses: true, remembers: true }),
  AsyncSequence: inOrder(SUCCESS, { pauses: true }),
  Fallback: inOrder(FAILURE),
  ReactiveFallback: reactive(FAILURE),
  AsyncFallback: inOrder(FAILURE, { pauses: true }),
  IfThenElse: ifThenElse,
  WhileDoElse: whileDoElse,
  Switch2: switchOf,
  Switch3: switchOf,
  Switch4: switchOf,
  Switch5: switchOf,
  Switch6: switchOf,
  RandomChoice: randomChoice,
  Parallel: parallel,
  ParallelAll: parallelAll,

  Inverter: mapping(FAILURE, SUCCESS),
  ForceSuccess: mapping(SUCCESS, SUCCESS),
  ForceFailure: mapping(FAILURE, FAILURE),
  SubTree: passing,
  Weight: passing,
  Repeat: repeating('times', SUCCESS),
  RetryUntilSuccessful: repeating('attempts', FAILURE),
  KeepRunningUntilFailure: keepRunning,
  RunOnce: runOnce,
  Precondition: precondition,
  Until: until,
  Timeout: timeout,
  Delay: delay,
  Cooldown: cooldown,

  AlwaysSuccess: () => `s = ${SUCCESS};`,
  AlwaysFailure: () => `s = ${FAILURE};`,
  Sleep: sleep,

  FailureIf: insteadIf(FAILURE),
  SuccessIf: insteadIf(SUCCESS),
  SkipIf: insteadIf(SKIPPED),
  While: whileTrue,
  OnSuccess: after(SUCCESS),
  OnFailure: after(FAILURE),
  OnHalted: tickCarrier,
  Post: after(SUCCESS, FAILURE),
};
