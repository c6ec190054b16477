import { required } from '../errors';
import { walk } from '../language/program/node';
import type { Vocabulary } from '../language/vocabulary/vocabulary';
import type { Decision, TracedValue } from '../tracing/decision';
import type { Place } from '../tracing/unfold';
import { listed } from '../wording';
import type { Explanation, Sentence } from './explain';
import { builtinAt, type Guard, type Option } from './options';
import { Wording } from './wording';

/** Why a sentence was acted on in one decision, or why it was not. */
export interface Reason {
  readonly isTaken: boolean;
  readonly text: string;
}

const TAKEN: ReadonlySet<TracedValue['kind']> = new Set(['planned', 'running', 'success']);

/** What each place last gave. The tree may have been played inside another, as it is at a pinned turn. */
function valuesIn(
  { places }: Explanation,
  { root, ticks = [] }: Decision,
): Map<Place, TracedValue> {
  const values = new Map<Place, TracedValue>();
  const written = required(places[0]).origins[0];
  let first: number | undefined;
  for (const top of [...ticks, root])
    walk(top, ({ place, origins }) => origins[0] === written && (first ??= place));
  // A second tick starts afresh, so only the last explains the turn. An action may have decided before it.
  for (const top of [root, ...ticks.slice(-1)]) {
    walk(top, ({ place: index, value }) => {
      const place = first === undefined ? undefined : places[index - first];
      if (place && value.kind !== 'halted') values.set(place, value);
    });
  }
  return values;
}

class Reasoner {
  constructor(
    private readonly wording: Wording,
    private readonly values: ReadonlyMap<Place, TracedValue>,
  ) {}

  isTaken({ branch }: Option): boolean {
    const kind = this.values.get(branch)?.kind;
    return kind !== undefined && TAKEN.has(kind);
  }

  /** Those of its conditions that were asked, as they came out. */
  grounds({ guards }: Option): string[] {
    return guards.flatMap(({ place }) => this.factsOf(place));
  }

  /** What kept it from being taken, if it was tried. */
  obstacles({ guards, body, branch }: Option): string[] {
    const isUnmet = ({ place, holds }: Guard): boolean =>
      ![undefined, String(holds)].includes(this.values.get(place)?.kind);
    const unmet = guards.find(isUnmet);
    if (unmet) return this.factsOf(unmet.place);
    if (!this.values.has(branch)) return [];
    const failed = body.findLast((step) => this.values.has(step)) ?? branch;
    const causes = this.causesIn(failed);
    return causes.length > 0
      ? causes
      : [
          `it ${this.values.get(branch)?.kind === 'skipped' ? 'was skipped' : 'was tried, and failed'}`,
        ];
  }

  /** The innermost conditions and values for want of which a branch failed. */
  private causesIn(place: Place): string[] {
    const kind = this.values.get(place)?.kind;
    if (kind === 'false' || kind === 'missing') return this.factsOf(place);
    return kind === 'failed' || kind === 'failure'
      ? place.children.flatMap((child) => this.causesIn(child))
      : [];
  }

  /** The simplest things that made a condition or a value come out as it did. */
  private factsOf(place: Place): string[] {
    const { wording, values } = this;
    const kind = values.get(place)?.kind;
    const having = (wanted: string): Place[] =>
      place.children.filter((child) => values.get(child)?.kind === wanted);
    if (kind === 'missing') {
      const culprits = having('missing');
      return culprits.length > 0
        ? culprits.flatMap((child) => this.factsOf(child))
        : [wording.absence(place)];
    }
    if (kind !== 'true' && kind !== 'false') return [];
    const name = builtinAt(place);
    if (name === 'Not') return this.factsOf(required(place.children[0]));
    if (name === 'And' || name === 'Or')
      return having(kind).flatMap((child) => this.factsOf(child));
    const read =
      name === 'Greater' || name === 'Equal'
        ? place.children.filter(({ node }) => node.kind !== 'literal')
        : [];
    const figures = read.flatMap((child) => values.get(child)?.text ?? []);
    const aside =
      figures.length > 1
        ? ` (they are ${listed(figures)})`
        : figures.map((text) => ` (it is ${text})`).join('');
    return [wording.clause(place, kind === 'true') + aside];
  }
}

/** For each sentence of an explanation. There is none for one whose list was not reached. */
export function reasonsFor(
  explanation: Explanation,
  vocabulary: Vocabulary,
  decision: Decision,
): (Reason | undefined)[] {
  const reasoner = new Reasoner(new Wording(vocabulary), valuesIn(explanation, decision));
  const because = (facts: readonly string[]): string => listed([...new Set(facts)]);
  /** By depth, the sentence of the present list that was taken. */
  const taken: (Sentence | undefined)[] = [];
  return explanation.sentences.map((sentence) => {
    const { options, depth, number, isPriority } = sentence;
    if (number === 1) taken[depth] = undefined;
    const chosen = options.find((option) => reasoner.isTaken(option));
    const obstacles = options
      .slice(0, chosen && options.indexOf(chosen))
      .flatMap((option) => reasoner.obstacles(option));
    if (chosen) {
      taken[depth] = sentence;
      const facts = [...reasoner.grounds(chosen), ...obstacles];
      const isFirst = !isPriority || number === 1;
      const text =
        facts.length > 0
          ? `Yes, because ${because(facts)}.`
          : isFirst
            ? 'Yes.'
            : 'Yes, as nothing above it was taken.';
      return { isTaken: true, text };
    }
    if (obstacles.length > 0) return { isTaken: false, text: `No, because ${because(obstacles)}.` };
    const earlier = isPriority ? taken[depth] : undefined;
    return earlier && { isTaken: false, text: `No, because ${earlier.number} comes first.` };
  });
}
