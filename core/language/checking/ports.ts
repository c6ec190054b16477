import { didYouMean, listed, shortened } from '../../wording';
import { nameProblem } from '../syntax/forms';
import type { Atom, Syntax } from '../syntax/syntax';
import { portWord, withSlots } from '../vocabulary/variants';
import { type FunctionSpec, type Slot, UNTYPED } from '../vocabulary/vocabulary';
import { type CheckContext, declarationOf } from './context';

/** A call's children without the words that name ports, and the variant whose slots they fill. */
interface Arrangement {
  readonly fn: FunctionSpec;
  readonly items: readonly Syntax[];
}

/** Whether a word names a port, as `:then_skip` does. */
export function isPortWord(syntax: Syntax): syntax is Atom {
  return syntax.kind === 'word' && syntax.text.startsWith(':') && /^:[^=]/.test(syntax.text);
}

const spellingOf = (word: string): string => word.toLowerCase().replaceAll(/[-_]/g, '');

/** Matches what is written in a call to its slots and ports. */
export function arrange(
  fn: FunctionSpec,
  written: readonly Syntax[],
  context: CheckContext,
): Arrangement {
  if (!fn.portsFollow && !written.some(isPortWord)) return { fn, items: written };
  const given: { readonly slot?: Slot; readonly item: Syntax }[] = [];
  const named = new Set<string>();
  const report = (word: Atom, message: string): void =>
    context.problems.error(context.source, word, message);

  for (let index = 0, item; (item = written[index]); index++) {
    if (!isPortWord(item)) {
      given.push({ item });
      continue;
    }
    const value = written[index + 1];
    const hasValue = value !== undefined && !isPortWord(value);
    if (hasValue) index++;
    const slot = portNamed(fn, item, context);
    if (!slot) report(item, unknownPort(fn, item));
    else if (!hasValue) report(item, `${item.text} needs a value after it.`);
    else if (named.has(slot.label)) report(item, `${item.text} is given twice.`);
    else if (fn.repeats && given.length > named.size)
      report(item, `Write ${item.text} before the children of ${fn.name}.`);
    else {
      named.add(slot.label);
      given.push({ slot: { ...slot, named: true }, item: value });
    }
  }

  const isOpen = ({ label }: Slot): boolean => !named.has(label);
  const needed = fn.role ? [...fn.slots] : fn.slots.filter(isOpen);
  const spare = fn.portsFollow ? (fn.ports ?? []).filter(isOpen) : [];
  const slots: Slot[] = [];
  const [items, surplus]: [Syntax[], Syntax[]] = [[], []];
  for (const { slot, item } of given) {
    const port = slot || needed.length > 0 ? undefined : spare.shift();
    const filled = slot ?? (port ? { ...port, named: true } : needed.shift());
    if (filled) slots.push(filled);
    (filled ? items : surplus).push(item);
  }
  return { fn: withSlots(fn, [...slots, ...needed]), items: [...items, ...surplus] };
}

/** A task that holds no others can be given any slot by name, as it would be in XML. */
function nameable({ type, role, slots, ports = [] }: FunctionSpec): readonly Slot[] {
  return type === 'task' && !role ? [...slots, ...ports] : ports;
}

function portNamed(fn: FunctionSpec, word: Atom, context: CheckContext): Slot | undefined {
  const slots = nameable(fn);
  const slot =
    slots.find((each) => portWord(each) === word.text) ??
    slots.find((each) => spellingOf(portWord(each)) === spellingOf(word.text));
  const name = word.text.slice(1);
  if (slot || !fn.remapsVars || nameProblem(name)) return slot;
  const declaration = declarationOf(name, context);
  const isVar = declaration?.kind === 'var';
  return isVar
    ? { label: declaration.name, type: declaration.type }
    : { label: name, type: UNTYPED };
}

function unknownPort(fn: FunctionSpec, word: Atom): string {
  const words = nameable(fn).map(portWord);
  if (words.length === 0) return `${fn.name} has no ports to set by name.`;
  const advice = didYouMean(word.text, words) ?? `It has ${listed(words)}.`;
  return `${fn.name} has no port ${shortened(word.text)}. ${advice}`;
}
