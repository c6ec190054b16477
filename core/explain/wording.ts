import { isStubbed } from '../bench/stubs';
import { getOrInsert } from '../collections';
import { required } from '../errors';
import {
  childLabelled,
  constantIn,
  sizeOf,
  slotIn,
  taskNameAt,
  walk,
} from '../language/program/node';
import { labelIn, labelOf, printNode } from '../language/program/print';
import { decimalValue } from '../language/syntax/syntax';
import {
  isBehaviourType,
  type Phrase,
  type Slot,
  type Vocabulary,
} from '../language/vocabulary/vocabulary';
import { isXmlWorld } from '../language/xml/library';
import { numberText } from '../tracing/trace';
import type { Place } from '../tracing/unfold';
import { listed } from '../wording';
import {
  ALL_AT_ONCE,
  BUILTIN_PHRASES,
  IN_ORDER,
  OTHERWISE,
  REVERSED,
  sameRollAs,
  type ListPhrase,
  TASK_PHRASES,
  UNLIMITED,
} from './built-in';
import { builtinAt, type Guard, isChoice, type Option, optionsOf } from './options';

/** A `define` of a value or a condition that is larger than this goes by its name. */
const LARGEST_SPELT_OUT = 4;
/** No call that has a phrase of its own is larger. */
const LARGEST_IDIOM = 3;
const CHECK = 'check that ';

/** `NearestThief` and `nearest_thief` both as `nearest thief`. */
export function wordsIn(name: string): string {
  return name
    .replaceAll(/(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})|[-_]+/gu, ' ')
    .trim()
    .toLowerCase();
}

export function defineAt({ origins }: Place): string | undefined {
  return origins.flatMap((each) =>
    each.kind === 'reference' && each.to === 'define' ? each.name : [],
  )[0];
}

export function branchesOf({ node, children }: Place): Place[] {
  return children.filter((_, index) => isBehaviourType(slotIn(node, index)?.type ?? ''));
}

const isList = (phrase: Phrase | ListPhrase): phrase is ListPhrase =>
  typeof phrase === 'object' && 'lead' in phrase;

/** A `Parallel` counts back from all of its children. */
function countText(count: string): string {
  const spared = -1 - Number(count);
  if (spared === 0) return 'all';
  return spared > 0 ? `all but ${spared}` : count;
}

/** Semicolons keep apart those that have commas of their own. */
function joined(parts: readonly string[], joint: string): string {
  return parts.join(parts.some((part) => /, \D/.test(part)) ? joint.replace(',', ';') : joint);
}

/** Puts the parts of one tree into the words of its vocabulary. */
export class Wording {
  private rolls: Map<string, Place> | undefined;

  constructor(private readonly vocabulary: Vocabulary) {}

  optionsOf(place: Place): Option[] {
    return optionsOf(place, this.vocabulary);
  }

  value(place: Place, slot?: Slot): string {
    const { node } = place;
    const name = defineAt(place);
    if (node.type === 'condition') return this.clause(place, true);
    if (name && sizeOf(node) > LARGEST_SPELT_OUT) return `the ${wordsIn(name)}`;
    if (node.kind === 'call') return this.filled(place, this.textOf(place));
    // XML writes a number as a text.
    if (node.kind === 'text' && decimalValue(node.value) !== undefined) return node.value;
    if (node.kind === 'literal' && !slot?.unit)
      return name ? `${numberText(node.value)} (${name})` : numberText(node.value);
    const text = labelIn(node, slot);
    return slot?.unit === 'count' ? `${text} ${text === '1' ? 'time' : 'times'}` : text;
  }

  /** That a condition is true, or that it is false. */
  clause(place: Place, holds: boolean, isNested = false): string {
    const { node, children } = place;
    const [builtin, name] = [builtinAt(place), defineAt(place)];
    const named = (text: string): string => `${text} ${holds ? 'holds' : 'does not hold'}`;
    if (name && sizeOf(node) > LARGEST_SPELT_OUT) return named(`“${wordsIn(name)}”`);
    if (builtin === 'Not') return this.clause(required(children[0]), !holds, isNested);
    if (builtin === 'And' || builtin === 'Or') {
      const parts = children.map((child) => this.clause(child, holds, true));
      const text = listed(parts, (builtin === 'And') === holds ? 'and' : 'or');
      return isNested ? `(${text})` : text;
    }
    if (node.kind !== 'call') return named(labelOf(node));
    const reversed =
      builtin && node.children[0]?.kind === 'literal' ? REVERSED[builtin] : undefined;
    const phrase = reversed ?? this.phraseOf(place);
    if (phrase === undefined || isList(phrase)) return named(`“${this.unphrased(place)}”`);
    if (typeof phrase !== 'string') return this.filled(place, phrase[holds ? 0 : 1]);
    return `${holds ? '' : 'it is false that '}${this.filled(place, phrase)}`;
  }

  /** Such as "if it is hurt and it has ammo". It is empty if there are none. */
  conditions(guards: readonly Guard[]): string {
    const groups = [false, true].flatMap((isWatched) => {
      const own = guards.filter((guard) => Boolean(guard.isWatched) === isWatched);
      // Two chances can read alike and yet be rolled apart.
      const distinct = new Map(
        own.map((guard) => [`${guard.holds} ${printNode(guard.place.node)}`, guard]),
      );
      const clauses = Array.from(distinct.values(), ({ place, holds }) =>
        this.clause(place, holds, guards.length > 1),
      );
      return own.length > 0 ? `${isWatched ? 'while' : 'if'} ${listed(clauses)}` : [];
    });
    return groups.join(', and ');
  }

  option({ guards, body }: Option, orders = this.steps(body)): string {
    return [this.conditions(guards), orders].filter(Boolean).join(', ');
  }

  steps(body: readonly Place[]): string {
    return joined(
      body.map((step) => this.order(step, body.length > 1)),
      required(IN_ORDER.joint),
    );
  }

  /** What a branch does, as an order. `inner` stands for the branch beneath a decorator, if it is given. */
  order(place: Place, isNested = false, inner?: string): string {
    const { node } = place;
    if (node.kind === 'off') return 'fail, as this branch is switched off';
    if (node.type === 'condition') return CHECK + this.clause(place, true);
    const branches = branchesOf(place);
    const [first, ...rest] = branches;
    const test = first?.node.type === 'condition' ? first : undefined;
    if (test && taskNameAt(node) === 'Inverter') return CHECK + this.clause(test, false);
    const list = this.listAt(place);
    if (!list) return this.filled(place, this.textOf(place), inner);
    if (first && list.tests) {
      const cases = rest.map((child) => this.order(child, true)).join('; otherwise, ');
      const check = this.order(first, true);
      const asked = check.startsWith(CHECK) ? check.slice(CHECK.length) : `it succeeds to ${check}`;
      const text = `${list.tests} ${asked}, ${cases}`;
      return isNested ? `(${text})` : text;
    }
    const parts = isChoice(place)
      ? this.optionsOf(place).map((option) => this.option(option))
      : branches.map((child) => this.order(child, list.joint !== undefined));
    if (parts.length === 0) return 'fail';
    const isStep =
      place.parent && builtinAt(place.parent) === 'Do' && !this.vocabulary.instantPlans;
    if (isStep && builtinAt(place) === 'When') parts.push('wait');
    if (!list.joint && parts.length > 1) return `${list.lead} (${parts.join('; ')})`;
    const text = joined(parts, list.joint ?? '');
    return isNested && (parts.length > 1 || isChoice(place)) ? `(${text})` : text;
  }

  /** How a node that holds several branches goes through them. */
  listAt(place: Place): ListPhrase | undefined {
    const phrase = this.phraseOf(place);
    if (phrase && isList(phrase)) return { ...phrase, lead: this.filled(place, phrase.lead) };
    const isOwnControl = !phrase && place.node.kind === 'call' && place.node.fn.role === 'control';
    return isOwnControl ? { lead: `run these under ${this.unphrased(place)}` } : undefined;
  }

  /** Why a value is missing. */
  absence(place: Place): string {
    const { node } = place;
    const test = node.kind === 'call' ? node.fn.facts?.presentWith : undefined;
    const phrase = test === undefined ? undefined : this.vocabulary.phrases?.get(test);
    return typeof phrase === 'object' ? phrase[1] : `${this.value(place)} is missing`;
  }

  private phraseOf(place: Place): Phrase | ListPhrase | undefined {
    const { node } = place;
    if (node.kind !== 'call') return undefined;
    const { phrases, instantPlans } = this.vocabulary;
    const [builtin, task] = [builtinAt(place), taskNameAt(node)];
    if (builtin === 'Not' || builtin === 'And' || builtin === 'Or') return undefined;
    const roll = builtin === 'Chance' ? this.firstRollLike(place) : place;
    if (roll !== place) return sameRollAs(this.value(required(roll.children[0])));
    if (builtin) return builtin === 'Do' && instantPlans ? ALL_AT_ONCE : BUILTIN_PHRASES[builtin];
    const otherwise = task === 'Precondition' ? childLabelled(node, 'else') : undefined;
    if (otherwise && constantIn(otherwise) !== 'FAILURE')
      return `if {if} (and if not, ${OTHERWISE[String(constantIn(otherwise))] ?? 'end as {else}'}), {do}`;
    if (task) {
      const [unlimited, amount] = [
        UNLIMITED[task],
        node.children[0] && constantIn(node.children[0]),
      ];
      return unlimited && Number(amount ?? NaN) <= unlimited.least
        ? unlimited.phrase
        : TASK_PHRASES[task];
    }
    const idiom = sizeOf(node) <= LARGEST_IDIOM ? phrases?.get(printNode(node)) : undefined;
    return idiom ?? phrases?.get(node.fn.name);
  }

  /** The first `Chance` in a tree that has the same number as this one. */
  private firstRollLike(place: Place): Place {
    const keyOf = ({ node }: Place): string => printNode(required(node.children[1]));
    if (!this.rolls) {
      const rolls = (this.rolls = new Map<string, Place>());
      let root = place;
      while (root.parent) root = root.parent;
      walk(
        root,
        (each) => builtinAt(each) === 'Chance' && getOrInsert(rolls, keyOf(each), () => each),
      );
    }
    return this.rolls.get(keyOf(place)) ?? place;
  }

  /** The phrase of a call that is no condition and no list. Without one, its name must do. */
  private textOf(place: Place): string | (() => string) {
    const phrase = this.phraseOf(place);
    if (typeof phrase === 'string') return phrase;
    const { node } = place;
    if (node.kind === 'call' && !isStubbed(node.fn))
      return `under {0}, {${node.fn.slots.at(-1)?.label}}`;
    const prefix = isBehaviourType(node.type)
      ? isXmlWorld(this.vocabulary.world)
        ? 'run '
        : ''
      : 'the ';
    return () => prefix + this.unphrased(place);
  }

  /** Its name and its arguments. XML's names are kept as they are, since they are classes in a program. */
  private unphrased({ node, children }: Place): string {
    const isXml = isXmlWorld(this.vocabulary.world);
    const name = isXml ? labelOf(node) : wordsIn(labelOf(node));
    const given = children.flatMap((child, index) => {
      const slot = slotIn(node, index);
      return slot && !isBehaviourType(slot.type) ? { slot, text: this.value(child, slot) } : [];
    });
    const [only, other] = given;
    if (!only) return name;
    if (!other && !isXml && !only.slot.named) return `${name} ${only.text}`;
    return `${name} (${given.map(({ slot, text }) => `${slot.label}: ${text}`).join(', ')})`;
  }

  /** A slot goes by its label or its number, and `{0}` is the call itself. */
  private filled(place: Place, phrase: string | (() => string), inner?: string): string {
    if (typeof phrase === 'function') return phrase();
    const { node, children } = place;
    return phrase.replaceAll(/\{([^{}]*)\}/g, (_, label: string) => {
      if (label === '0') return this.unphrased(place);
      const labelled = children.findIndex((__, index) => slotIn(node, index)?.label === label);
      const index = labelled < 0 ? Number(label) - 1 : labelled;
      const [child, slot] = [children[index], slotIn(node, index)];
      const port =
        node.kind === 'call' ? node.fn.ports?.find((each) => each.label === label) : undefined;
      if (child && isBehaviourType(slot?.type ?? '')) return inner ?? this.order(child, true);
      if (taskNameAt(node) === 'Parallel')
        return countText(child ? this.value(child) : String(port?.default));
      if (child) return this.value(child, slot);
      return String(port?.default ?? 'nothing');
    });
  }
}
