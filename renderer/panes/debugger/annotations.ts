import { getOrInsert } from '#core/collections';
import { required } from '#core/errors';
import type { TreeDocument } from '#core/language/checking/document';
import { everySite } from '#core/language/edits/borrowed';
import { type Node, slotIn, taskNameAt, walk } from '#core/language/program/node';
import { labelOf } from '#core/language/program/print';
import { originOf } from '#core/language/xml/origins';
import type { TickError } from '#core/tasks/task';
import {
  type Evaluation,
  isNamedAfter,
  isTaskState,
  outdatedIn,
  type TaskState,
} from '#core/tracing/decision';
import type { HaltExplanation } from '#core/tracing/halts';
import { siteOfNode } from '#core/tracing/labels';
import { DID, doneAt, endingAt, type Lane, stateAt } from '#core/tracing/lane';
import type { Trace } from '#core/tracing/trace';
import { isWithin, type Place } from '#core/tracing/unfold';
import { shortened } from '#core/wording';

import type { Annotation, Overlay } from '../../state/annotations';
import { briefText } from '../../ui/figures';
import { type DebuggedAgent, stepsOf } from './steps';

/** One member of the team on the turn on screen. */
export interface Moment {
  readonly shown: TreeDocument;
  readonly trace: Trace;
  readonly turn: number;
  readonly agent: DebuggedAgent;
  /** Of the uses of a `define`, its body shows the one that this is in. */
  readonly selected?: Place;
  readonly halt?: HaltExplanation;
  readonly uses?: Uses;
  /** The names at which subtrees are open in place. Such a subtree shows no other use. */
  readonly opened?: ReadonlySet<Node>;
}

/** For a program that tells the uses of a subtree apart. */
export interface Uses {
  /** The use that its subtree is to show, whatever is selected. */
  readonly chosen: Place | undefined;
  /** What a subtree's first node says, while it shows each. */
  readonly names: ReadonlyMap<Place, string>;
}

/** Longer ones would hide their neighbours. */
const LONGEST_VALUE = 22;

/** A simulator's numbers have ten digits, of which the detail gives the rest. */
function briefly(text: string): string {
  return /^-?\d+\.\d{4}/.test(text) ? briefText(Number(text)) : shortened(text, LONGEST_VALUE);
}

function addValues(found: Map<Place, Annotation>, { shown, trace, agent }: Moment): void {
  const { decision } = agent;
  if (!decision) return;
  const marks = new Map<Evaluation, Annotation>();
  for (const { author, isCurrent, isOverridden } of stepsOf(agent, shown.vocabulary.instantPlans)) {
    if (!author || author.forced) continue;
    if (isCurrent) marks.set(author.evaluation, { tone: 'current', text: 'now' });
    if (isOverridden) marks.set(author.evaluation, { tone: 'value', text: 'overridden' });
  }
  const firsts = new Map<Place, Annotation['before']>();
  const add = (evaluation: Evaluation): void => {
    const { kind, text, cell } = evaluation.value;
    if (isTaskState(kind)) return;
    const place = required(trace.places[evaluation.place]);
    const isEvident =
      kind === 'planned' ||
      place.node.kind === 'text' ||
      isNamedAfter(evaluation.value, place.node);
    const words = isEvident ? '' : briefly(text);
    const detail = words && words !== text ? text : undefined;
    const first = place.node.type === 'condition' ? getOrInsert(firsts, place, () => kind) : kind;
    const before = first === kind ? undefined : first;
    found.set(place, marks.get(evaluation) ?? { tone: kind, text: words, detail, cell, before });
  };
  // An action that is still taking its steps shows the values that it decided on.
  for (const root of [...(decision.ticks ?? []), decision.root]) walk(root, add);
}

const ENDINGS = ['halted', 'failure', 'success'] as const satisfies TaskState[];

/** A turn can end a task and tick it again, and then both results are shown. */
function stateAnnotation(lane: Lane, turn: number): Annotation | undefined {
  const [state, did] = [stateAt(lane, turn), doneAt(lane, turn)];
  if (!state) return undefined;
  const before = [endingAt(lane, turn), ...ENDINGS].find(
    (each) => each && each !== state && did & DID[each],
  );
  const detail = before && `It ended (${before}), and was ticked again within the turn (${state}).`;
  return { tone: state, text: state, before, detail };
}

/** A task's scripts and constants, XML's ports, and the name of a var to write, are at work whenever their node is. */
function addParts(found: Map<Place, Annotation>): void {
  for (const { node, children } of found.keys()) {
    for (const [index, child] of children.entries()) {
      if (found.has(child)) continue;
      const isConstant = child.node.kind === 'literal' || child.node.kind === 'text';
      const isPart =
        (node.type === 'task' && isConstant) ||
        slotIn(node, index)?.written ||
        originOf(child.node)?.part === 'port';
      if (isPart) found.set(child, { tone: 'value', text: '' });
    }
  }
}

/** A recording of statuses does not show a node's attachments at work. */
function addUnrecorded(found: Map<Place, Annotation>): void {
  for (const { parent } of found.keys())
    if (parent && originOf(parent.node)?.part === 'attachment')
      found.set(parent, { tone: 'value', text: '' });
}

function markOutdated(found: Map<Place, Annotation>, { trace, turn, agent }: Moment): void {
  if (agent.decision?.turn !== turn) return;
  for (const index of outdatedIn(agent.decision)) {
    const place = required(trace.places[index]);
    const annotation = found.get(place);
    if (!annotation || place.node.kind === 'literal') continue;
    if (annotation.tone === 'running' || annotation.tone === 'current') continue;
    const detail = 'It gave this earlier in the turn, before a task above it was ticked again.';
    found.set(place, { ...annotation, detail: annotation.detail ?? detail, isOutdated: true });
  }
}

function withWords(annotation: Annotation | undefined, words: string): Annotation {
  const { text, ...rest } = annotation ?? { tone: 'value', text: '' };
  return { ...rest, text: text ? `${text} · ${words}` : words };
}

export function addMarks(
  annotations: Map<Node, Annotation>,
  marks: ReadonlyMap<Node, string>,
): void {
  for (const [node, words] of marks)
    annotations.set(node, {
      ...withWords(annotations.get(node), words),
      isMarked: true,
      isHook: true,
    });
}

function annotationsByPlace(moment: Moment): Map<Place, Annotation> {
  const { trace, turn, halt, agent } = moment;
  const found = new Map<Place, Annotation>();
  addValues(found, moment);
  for (const lane of trace.lanes) {
    // True, false and missing say more than success and failure.
    const hasValue = lane.place.node.type === 'condition' && agent.decision !== undefined;
    const annotation = !hasValue && stateAnnotation(lane, turn);
    if (annotation) found.set(lane.place, annotation);
  }
  markOutdated(found, moment);
  if (!agent.decision) addUnrecorded(found);
  addParts(found);
  const mark = (place: Place | undefined, role: string): void => {
    if (!place) return;
    found.set(place, { ...withWords(found.get(place), role), detail: halt?.text, isMarked: true });
  };
  mark(halt?.trigger, 'cause');
  mark(halt?.successor, 'took over');
  return found;
}

const definesUsedAt = ({ origins }: Place): string[] =>
  origins.flatMap((each) => (each.kind === 'reference' && each.to === 'define' ? each.name : []));

/** For each `define`, the use that its body shows: the chosen or selected one, or else the one that matters most. */
function usesToShow(found: ReadonlyMap<Place, Annotation>, moment: Moment): Map<string, Place> {
  const { selected, opened = new Set() } = moment;
  const ranks = new Map<Place, number>();
  const raise = (from: Place | undefined, rank: number): void => {
    for (let place = from; place && (ranks.get(place) ?? 0) < rank; place = place.parent)
      ranks.set(place, rank);
  };
  for (const [place, { tone, isMarked }] of found)
    raise(place, isMarked ? 3 : tone === 'running' || tone === 'current' ? 2 : 1);
  // To select a SubTree is to select the use beneath it.
  raise(
    selected && taskNameAt(selected.node) === 'SubTree' ? selected.children.at(-1) : selected,
    4,
  );
  raise(moment.uses?.chosen, 5);
  const inPlace = new Set([...opened].map(labelOf));
  const uses = new Map<string, Place>();
  for (const [place] of [...ranks].toSorted(([a, x], [b, y]) => x - y || a.index - b.index))
    for (const name of definesUsedAt(place))
      if (!inPlace.has(name) || place.origins.some((origin) => opened.has(origin)))
        uses.set(name, place);
  return uses;
}

/** What each written node shows of a turn. A team shares its `define`s, so only one member goes into them. */
export function annotationsOf(moment: Moment, intoDefines: boolean): Map<Node, Annotation> {
  const found = annotationsByPlace(moment);
  const hasDefines = moment.shown.declarations.some(({ kind }) => kind === 'define');
  const uses = intoDefines && hasDefines ? usesToShow(found, moment) : new Map<string, Place>();
  const annotations = new Map<Node, Annotation>();
  for (const [place, annotation] of found) {
    for (const origin of place.origins) {
      const define = hasDefines ? siteOfNode(moment.shown, origin)?.within?.name : undefined;
      const use = define === undefined ? undefined : uses.get(define);
      if (define !== undefined && !(use && isWithin(place, use))) continue;
      // An argument runs in each place that its define names it, and shows the one that is at work.
      const tone = annotations.get(origin)?.tone;
      if (tone !== 'current' && tone !== 'running') annotations.set(origin, annotation);
    }
  }
  for (const use of uses.values()) {
    const [name, body] = [moment.uses?.names.get(use), required(use.origins.at(-1))];
    if (name)
      annotations.set(body, withWords(annotations.get(body) ?? { tone: 'idle', text: '' }, name));
  }
  return annotations;
}

/** An overlay on a later parse, for the nodes that stand before and after whatever was edited. */
export function carriedOver(overlay: Overlay, document: TreeDocument): Overlay {
  const [before, after] = [everySite(overlay.document), everySite(document)];
  const annotations = new Map<Node, Annotation>();
  const carry = (index: number): boolean => {
    const [from, to] = [required(before.at(index)), required(after.at(index))];
    if (labelOf(from.node) !== labelOf(to.node)) return false;
    const annotation = overlay.annotations.get(from.outer);
    if (annotation) annotations.set(to.outer, annotation);
    return true;
  };
  const shared = Math.min(before.length, after.length);
  let [leading, trailing] = [0, 0];
  while (leading < shared && carry(leading)) leading++;
  while (leading + trailing < shared && carry(-1 - trailing)) trailing++;
  return { ...overlay, document, annotations };
}

/** Points at the node at which an error stops the next turn, and keeps those above it from being dimmed. */
export function addFault(
  annotations: Map<Node, Annotation>,
  shown: TreeDocument,
  { node, message }: TickError,
): void {
  const site = siteOfNode(shown, node);
  if (!site) return;
  annotations.set(site.outer, { tone: 'bad', text: 'error', detail: message, isMarked: true });
  for (let above = site.parent; above; above = above.parent)
    getOrInsert(annotations, above.outer, (): Annotation => ({ tone: 'value', text: '' }));
}
