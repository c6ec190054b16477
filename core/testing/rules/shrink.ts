import { required } from '../../errors';
import type { Change, Input } from './inputs';

/** For each tick, what is changed before it. */
export type Script = readonly (readonly Change[])[];

const isSame = (a: Pick<Change, 'of' | 'name'>, b: Pick<Change, 'of' | 'name'>): boolean =>
  a.of === b.of && a.name === b.name;

/** Without some ticks. What those changed stays in force, unless it is `forgotten`. */
function without(script: Script, from: number, count: number, isForgotten: boolean): Script {
  const merged = script.slice(isForgotten ? from + count : from, from + count + 1).flat();
  const latest = merged.filter(
    (change, at) => !merged.slice(at + 1).some((other) => isSame(change, other)),
  );
  return script.toSpliced(from, count + 1, latest);
}

function* simplerThan(script: Script, inputs: readonly Input[]): Generator<Script> {
  for (let count = script.length >> 1; count > 0; count >>= 1) {
    for (let from = 0; from + count < script.length; from += count > 2 ? count : 1) {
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
        if (answers.length > 1) {
          const fewer = withText(answers.toSpliced(at, 1));
          yield fewer;
          // A list of answers may be spread over several ticks, one of which is then to spare.
          if (tick + 1 < script.length) yield without(fewer, tick, 1, false);
        }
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
