import type { StubCall } from '../../bench/bench';
import { groupBy } from '../../collections';
import { required } from '../../errors';
import type { Change, Input } from './inputs';

/** For each tick, what is changed before it. */
export type Script = readonly (readonly Change[])[];

const isSame = (a: Pick<Change, 'of' | 'name'>, b: Pick<Change, 'of' | 'name'>): boolean =>
  a.of === b.of && a.name === b.name;

/** The same script, in which no list of answers outlasts its tick. Otherwise no tick could go without shifting them. */
export function unrolled(script: Script, calls: readonly (readonly StubCall[])[]): Script {
  const listed = new Set(
    script
      .flat()
      .flatMap(({ of, name, text }) => (of === 'stub' && text.includes(',') ? name : [])),
  );
  const textOf = ({ node: { type }, answer }: StubCall): string =>
    answer === 'F' && (type === 'number' || type === 'text') ? '?' : answer;
  return script.map((changes, tick) => {
    const asked = required(calls[tick]).filter(
      ({ name, answer }) => listed.has(name) && answer !== 'halt',
    );
    const given = Array.from(
      groupBy(asked, ({ name }) => name),
      ([name, own]): Change => ({ of: 'stub', name, text: own.map(textOf).join(',') }),
    );
    return [...changes.filter(({ of, name }) => of !== 'stub' || !listed.has(name)), ...given];
  });
}

/** Without some ticks. What those changed stays in force, unless it is `forgotten`. */
function without(script: Script, from: number, count: number, isForgotten: boolean): Script {
  const merged = script.slice(isForgotten ? from + count : from, from + count + 1).flat();
  const latest = merged.filter(
    (change, at) => !merged.slice(at + 1).some((other) => isSame(change, other)),
  );
  return script.toSpliced(from, count + 1, latest);
}

/** A tree may go round in a cycle, of which only whole laps can go. So every short length is tried. */
const LONGEST_CYCLE = 8;

const nextBelow = (count: number): number =>
  count > LONGEST_CYCLE ? Math.max(LONGEST_CYCLE, count >> 1) : count - 1;

function* simplerThan(script: Script, inputs: readonly Input[]): Generator<Script> {
  for (let count = script.length >> 1; count > 0; count = nextBelow(count)) {
    for (let from = 0; from + count < script.length; from += count > LONGEST_CYCLE ? count : 1) {
      yield without(script, from, count, true);
      yield without(script, from, count, false);
    }
  }
  for (const input of inputs) {
    const rest = script.map((changes) => changes.filter((change) => !isSame(change, input)));
    if (rest.flat().length < script.flat().length) yield rest;
  }
  for (const [tick, changes] of script.entries()) {
    for (const [place, change] of changes.entries()) {
      yield script.with(tick, changes.toSpliced(place, 1));
      const answers = change.text.split(',');
      const withText = (parts: readonly string[]): Script =>
        script.with(tick, changes.with(place, { ...change, text: parts.join(',') }));
      const plainest = required(inputs.find((input) => isSame(input, change))?.texts[0]);
      for (const [at, answer] of answers.entries()) {
        if (answers.length > 1) yield withText(answers.toSpliced(at, 1));
        if (answer !== plainest) yield withText(answers.with(at, plainest));
      }
    }
  }
}

/**
 * A script from which no tick, change or answer can go. `breaking` gives a script up to the tick on which
 * it breaks the rule, if it does.
 */
export async function shrunk(
  found: Script,
  inputs: readonly Input[],
  breaking: (script: Script) => Promise<Script | undefined>,
): Promise<Script> {
  let script = found;
  for (let simpler: Script | undefined = found; simpler;) {
    [script, simpler] = [simpler, undefined];
    for (const candidate of simplerThan(script, inputs))
      if ((simpler = await breaking(candidate))) break;
  }
  return script;
}
