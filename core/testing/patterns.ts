import { isStubbed, stubbedIn } from '../bench/stubs';
import { InputError, required } from '../errors';
import { childLabelled, constantIn, type Node, slotIn, walk } from '../language/program/node';
import { areAlike, printNode, quoted } from '../language/program/print';
import { expand, type Program } from '../language/program/program';
import { BUILTINS } from '../language/vocabulary/builtins';
import { portWord } from '../language/vocabulary/variants';
import { type FunctionSpec, isBehaviourType, listedPorts } from '../language/vocabulary/vocabulary';
import type { Act } from '../tracing/acts';
import { counted, didYouMean, listed, shortened } from '../wording';
import { expressionIn } from './expressions';
import type { Fragment } from './format';

interface CallPattern {
  readonly name: string;
  /** By the labels of their slots. Any others may be anything. */
  readonly given: ReadonlyMap<string, Node>;
}

/** The acts that a test names. A `define` stands for each that is in it. */
export class Pattern {
  readonly text: string;
  /** The arguments whose values must be worked out, to tell whether an act has the same. */
  readonly expressions: readonly Node[];
  private readonly calls: readonly CallPattern[];

  /** `others` are functions that it may name although the program's vocabulary lacks them. */
  constructor(program: Program, fragment: Fragment, others: readonly FunctionSpec[] = []) {
    this.text = fragment.text.replaceAll(/\s+/g, ' ');
    this.calls = callsIn(program, fragment, others);
    const given = this.calls.flatMap((each) => [...each.given.values()]);
    this.expressions = [...new Set(given)].filter((node) => constantIn(node) === undefined);
  }

  /** An argument fits if it is written the same or has the same value, so no respelling gets round a test. */
  matches({ name, node, values }: Act, valueOf: (expression: Node) => string | undefined): boolean {
    const fits = ([label, wanted]: readonly [string, Node]): boolean => {
      const child = node && childLabelled(node, label);
      if (child && areAlike(child, wanted)) return true;
      const value = values[label] ?? (child && constantIn(child));
      const constant = constantIn(wanted);
      if (value === undefined) return false;
      // XML writes every constant as a text.
      return constant === undefined
        ? value === valueOf(wanted)
        : [String(constant), quoted(String(constant))].includes(String(value));
    };
    return this.calls.some((each) => each.name === name && [...each.given].every(fits));
  }
}

export function isActing(fn: FunctionSpec): boolean {
  return fn === BUILTINS.Wait || (isBehaviourType(fn.type) && isStubbed(fn));
}

function argumentsOf(node: Node): [label: string, child: Node][] {
  return node.children.flatMap((child, index): [string, Node][] => {
    const slot = slotIn(node, index);
    return slot && !slot.direction && child.kind !== 'hole' ? [[slot.label, child]] : [];
  });
}

/** As a test would name an act of a tree that has been written out. */
export function patternText({ name, node }: Pick<Act, 'name' | 'node'>): string {
  const words = (node?.children ?? []).flatMap((child, index) => {
    const slot = node && slotIn(node, index);
    if (!slot || slot.direction) return [];
    return slot.named ? [portWord(slot), printNode(child)] : printNode(child);
  });
  return words.length > 0 ? `(${[name, ...words].join(' ')})` : name;
}

function callsIn(
  program: Program,
  { syntax, text }: Fragment,
  others: readonly FunctionSpec[],
): CallPattern[] {
  const [head, ...items] = syntax.kind === 'list' ? syntax.items : [syntax];
  if (!head || head.kind === 'list')
    throw new InputError(`${shortened(text)} must start with the name of an action or a task.`);
  const acting = [
    ...stubbedIn(program),
    ...program.vocabulary.functions,
    BUILTINS.Wait,
    ...others,
  ].filter(isActing);
  const defines = program.declarations.flatMap((each) =>
    each.kind === 'define' && !each.slots ? each : [],
  );
  const isMeant = ({ name }: { name: string }): boolean =>
    name.toLowerCase() === head.text.toLowerCase();
  const define = items.length === 0 ? defines.find(isMeant) : undefined;
  if (define) return callsWithin(program, define);
  const fn = acting.find(({ name }) => name === head.text) ?? acting.find(isMeant);
  if (!fn) {
    if (program.declarations.some((each) => each.kind === 'define' && each.slots && isMeant(each)))
      throw new InputError(
        `${head.text} takes arguments, so name an action or a task that is in it.`,
      );
    const advice =
      didYouMean(
        head.text,
        [...acting, ...defines].map(({ name }) => name),
      ) ?? '';
    throw new InputError(
      `There is no action, task or define called "${shortened(head.text)}". ${advice}`.trim(),
    );
  }

  const ports = listedPorts(fn).filter(({ direction }) => !direction);
  const given = new Map<string, Node>();
  for (let at = 0; at < items.length; at++) {
    const item = required(items[at]);
    const word = item.kind === 'word' && item.text.startsWith(':') ? item.text : undefined;
    const port = word
      ? ports.find((each) => portWord(each).toLowerCase() === word.toLowerCase())
      : ports.find(({ label }) => !given.has(label));
    const value = word ? items[++at] : item;
    if (!port || !value) {
      const offered = ports.length > 0 ? `: ${listed(ports.map(portWord))}` : '';
      throw new InputError(
        `${shortened(text)} does not fit ${fn.name}, which takes ${counted(ports.length, 'input')}${offered}.`,
      );
    }
    given.set(
      port.label,
      expressionIn(program, text.slice(value.start - syntax.start, value.end - syntax.start)),
    );
  }
  return [{ name: fn.name, given }];
}

function callsWithin(
  program: Program,
  { name, body }: { name: string; body: Node },
): CallPattern[] {
  const calls: CallPattern[] = [];
  walk(required(expand({ ...program, trees: [body] })[0]), (node) => {
    if (node.kind !== 'call' || !isActing(node.fn)) return;
    // A tree and its test must not share a node, since each is found again by its identity.
    const given = argumentsOf(node).map(([label, child]) => [label, { ...child }] as const);
    calls.push({ name: node.fn.name, given: new Map(given) });
  });
  if (calls.length === 0) throw new InputError(`${name} holds no action and no task of the world.`);
  return calls;
}
