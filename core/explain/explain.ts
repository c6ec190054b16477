import { sum } from '../analysis/moments';
import { required } from '../errors';
import { type Node, unshared, walk } from '../language/program/node';
import { expand, type Program } from '../language/program/program';
import { atOnce, type Steps } from '../steps';
import type { Profile } from '../tracing/profile';
import { type Place, unfolding } from '../tracing/unfold';
import { capitalised } from '../wording';
import { FIRST_THAT_APPLIES, IN_ORDER } from './built-in';
import { builtinAt, isChoice, type Option } from './options';
import { branchesOf, defineAt, Wording } from './wording';

export interface Sentence {
  readonly text: string;
  /** The name that the designer gave its branch. */
  readonly label: string | undefined;
  /** From 0. One that ends in a colon is followed by deeper ones. */
  readonly depth: number;
  /** Its place in its own list, from 1. */
  readonly number: number;
  /** What it tells of. They are alternatives, in order. */
  readonly options: readonly Option[];
  /** Its list is one of choices, and not of steps. */
  readonly isPriority: boolean;
}

export interface Explanation {
  /** How the first list is gone through. It is empty if there is only one sentence. */
  readonly lead: string;
  readonly sentences: readonly Sentence[];
  /** Whether it stops short of the tree's end. */
  readonly isCut: boolean;
  /** Those of the tree, in reading order. */
  readonly places: readonly Place[];
}

/** Beyond this, neighbours that wait for the same conditions share a sentence. */
const SHORT_LIST = 8;
const MOST_IN_SENTENCE = 3;
/** A branch that holds more than so many others gets a list of its own. */
const MOST_INLINE = 6;
const MOST_SENTENCES = 300;

type Namer = (origins: readonly Node[]) => string | undefined;

/** It stops counting at the limit, so that asking at every depth stays cheap. */
function isSmall(body: readonly Place[]): boolean {
  const pending = [...body];
  for (let count = 0; count <= MOST_INLINE; count++) {
    const next = pending.pop();
    if (!next) return true;
    pending.push(...branchesOf(next));
  }
  return false;
}

const haveSameGuards = (a: Option, b: Option): boolean =>
  a.guards.length === b.guards.length && a.guards.every((guard, at) => guard === b.guards[at]);

function grouped(options: readonly Option[], isNamed: (option: Option) => boolean): Option[][] {
  const groups: Option[][] = [];
  let surplus = options.length - SHORT_LIST;
  const isPlain = (option: Option): boolean => isSmall(option.body) && !isNamed(option);
  for (const option of options) {
    const group = groups.at(-1) ?? [];
    const [first] = group;
    const joins =
      first &&
      group.length < MOST_IN_SENTENCE &&
      haveSameGuards(first, option) &&
      [first, option].every(isPlain);
    if (joins && surplus-- > 0) group.push(option);
    else groups.push([option]);
  }
  return groups;
}

const takesTurn = (place: Place): boolean => !['Set', 'Forget'].includes(builtinAt(place) ?? '');

const stepOf = (place: Place): Option => ({ guards: [], body: [place], branch: place });

class Writer {
  readonly sentences: Sentence[] = [];
  isCut = false;

  constructor(
    private readonly wording: Wording,
    private readonly nameAmong: Namer,
  ) {}

  /** The order that leads into the list beneath some steps, with that list. Decorators on the way wrap it. */
  listUnder(body: readonly Place[]): { lead: string; options: Option[]; top?: Place } {
    const [place, another] = body;
    if (!place || another) return { lead: IN_ORDER.lead, options: body.map(stepOf) };
    const list = this.wording.listAt(place);
    const branches = branchesOf(place);
    if (list && isChoice(place))
      return { lead: list.lead, options: this.wording.optionsOf(place), top: place };
    if (list) return { lead: list.lead, options: branches.map(stepOf) };
    if (branches.length === 0) return { lead: '', options: [stepOf(place)] };
    const inner = this.listUnder(branches);
    return inner.lead
      ? { ...inner, lead: this.wording.order(place, false, inner.lead) }
      : { lead: '', options: [stepOf(place)] };
  }

  write({ options, top }: ReturnType<Writer['listUnder']>, depth: number): void {
    const labelOf = (option: Option): string | undefined => this.labelOf(option, options, top);
    const groups = top
      ? grouped(options, (option) => labelOf(option) !== undefined)
      : options.map((option) => [option]);
    for (const [place, group] of groups.entries()) {
      this.isCut ||= this.sentences.length === MOST_SENTENCES;
      if (this.isCut) return;
      const first = required(group[0]);
      const below = isSmall(first.body) ? undefined : this.listUnder(first.body);
      const orders = below?.lead
        ? `${below.lead}:`
        : `${group.map(({ body }) => this.wording.steps(body)).join(FIRST_THAT_APPLIES.joint)}.`;
      const text = capitalised(this.wording.option(first, orders));
      this.sentences.push({
        text,
        label: labelOf(first),
        depth,
        number: place + 1,
        options: group,
        isPriority: top !== undefined,
      });
      if (below?.lead) this.write(below, depth + 1);
    }
  }

  /** The name of the nearest branch at or above an option, within its list. */
  private labelOf(
    { branch }: Option,
    options: readonly Option[],
    top: Place | undefined,
  ): string | undefined {
    for (
      let place: Place | undefined = branch;
      place && place !== top;
      place = top && place.parent
    ) {
      const name = this.nameAmong(place.origins) ?? defineAt(place);
      if (name && (options.length > 1 || place.parent)) return name;
    }
    return undefined;
  }
}

/** What each of a program's trees does. `nameAmong` gives the name that a designer gave any of some nodes. */
export function explain(program: Program, nameAmong: Namer = () => undefined): Explanation[] {
  return atOnce(explaining(program, nameAmong));
}

export function* explaining(program: Program, nameAmong: Namer): Steps<Explanation[]> {
  const unfolded = yield* unfolding(program);
  const explanations: Explanation[] = [];
  for (const places of unfolded.places) {
    const writer = new Writer(new Wording(program.vocabulary), nameAmong);
    const list = writer.listUnder(places.slice(0, 1));
    writer.write(list, 0);
    const { sentences, isCut } = writer;
    const hasPlans =
      list.top?.node.type === 'action' &&
      !program.vocabulary.instantPlans &&
      places.some(
        (place) => builtinAt(place) === 'Do' && place.children.filter(takesTurn).length > 1,
      );
    const pace = hasPlans ? ', one step a turn, and finish it before choosing again' : '';
    const lead = list.lead && sentences.length > 0 ? `${capitalised(list.lead)}${pace}:` : '';
    explanations.push({ lead, sentences, isCut, places });
  }
  return explanations;
}

/** The same trees with each use of a `define` written out, so that a profile counts the uses apart. */
export function forProfiling(program: Program): Program {
  const declarations = program.declarations.filter(({ kind }) => kind === 'var');
  return { ...program, declarations, trees: expand(program).map(unshared) };
}

/** For each tree's sentences, the share of its decisions in which each was acted on. `profile` is that of `profiled`. */
export function sharesOf(
  explanations: readonly Explanation[],
  profiled: Program,
  { runs, successes }: Pick<Profile, 'runs' | 'successes'>,
): number[][] {
  let count = 0;
  return explanations.map(({ sentences }, member) => {
    // A profile numbers what is switched off too, and that has no places.
    const numbers: number[] = [];
    const add = (node: Node): void => {
      numbers.push(count++);
      for (const child of node.children) {
        if (node.kind === 'off') walk(child, () => count++);
        else add(child);
      }
    };
    add(required(profiled.trees[member]));
    const decisions = runs[required(numbers[0])] || 1;
    const takenOf = ({ branch }: Option): number => successes[required(numbers[branch.index])] ?? 0;
    return sentences.map(({ options }) => sum(options.map(takenOf)) / decisions);
  });
}

/** Such as `12%`. A share that is not 0 or 1 never reads as one. */
export function shareText(share: number): string {
  if (share === 0) return 'never';
  if (share < 0.01) return '<1%';
  return share > 0.99 && share < 1 ? '>99%' : `${Math.round(100 * share)}%`;
}
