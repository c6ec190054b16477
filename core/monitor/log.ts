import { InputError } from '../errors';
import { XmlSyntaxError } from '../language/xml/syntax';
import { LIMITS } from '../limits';
import { decodeLeniently, utf8Length } from '../text';
import { counted } from '../wording';
import { SIGNATURE } from './log-signature';
import { type RunningNode, type RunningTree, runningTreeOf } from './running-tree';
import {
  isStatus,
  stampAt,
  type Status,
  statusAt,
  SteadyClock,
  strayStampsIn,
  TRANSITION_BYTES,
  uidAt,
  viewOf,
} from './transitions';

const VERSION = 1;
const VERSION_AT = SIGNATURE.length;
const LENGTH_AT = VERSION_AT + 1;
const XML_AT = LENGTH_AT + 4;
const START_BYTES = 8;
/** In milliseconds since 1970. No `Date` is later. */
const LAST_DATE = 8.64e15;

/** What BehaviorTree.CPP's `FileLogger2` writes. */
export interface Log {
  readonly tree: RunningTree;
  /** In milliseconds since 1970. */
  readonly start: number;
  readonly transitions: number;
  readonly isCutShort: boolean;
  /** Says where it was cut short, or has times that cannot be right. */
  readonly warning: string | undefined;
  /** Gives each transition in turn, with its microseconds from the start. It throws at any damage. */
  play(into: { add(time: number, node: RunningNode, status: Status): void }): void;
}

export const isLogName = (name: string): boolean => /\.btlog$/i.test(name);

export function assertLogFits(file: string, size: number): void {
  if (size > LIMITS.logBytes)
    throw new InputError(
      `${file} is larger than the limit of ${LIMITS.logBytes / 1e6} MB for a log.`,
    );
}

/** Whatever a crash left whole is read. Each refusal names a byte, counted from 0. */
export function readLog(file: string, bytes: Uint8Array): Log {
  assertLogFits(file, bytes.length);
  const view = viewOf(bytes);
  const refuse = (at: number, problem: string): never => {
    throw new InputError(`${file}: byte ${at}: ${problem}`);
  };
  const need = (end: number, part: string): void => {
    if (bytes.length < end) refuse(bytes.length, `The log ends within ${part}.`);
  };

  if (bytes.length === 0) refuse(0, 'The log is empty. Its program may have stopped at once.');
  const wrong = bytes
    .subarray(0, VERSION_AT)
    .findIndex((byte, at) => byte !== SIGNATURE.charCodeAt(at));
  if (wrong >= 0)
    refuse(wrong, `This is not a log of FileLogger2, which starts with "${SIGNATURE}".`);
  need(XML_AT, 'its header');
  if (bytes[VERSION_AT] !== VERSION)
    refuse(VERSION_AT, `Espalier reads logs of version ${VERSION}, and not ${bytes[VERSION_AT]}.`);
  const length = view.getUint32(LENGTH_AT, true);
  if (length > LIMITS.treeFileBytes) {
    const limit = `the limit of ${LIMITS.treeFileBytes / 1e6} MB`;
    refuse(LENGTH_AT, `The log gives its tree ${counted(length, 'byte')}, which is past ${limit}.`);
  }
  const startAt = XML_AT + length;
  need(startAt, `its tree, which should take ${counted(length, 'byte')}`);
  const tree = treeIn(decodeLeniently(bytes.subarray(XML_AT, startAt)), refuse);
  const first = startAt + START_BYTES;
  need(first, 'the time of its start');
  const start = Number(view.getBigUint64(startAt, true) / 1000n);
  if (start > LAST_DATE) refuse(startAt, 'The time of the start is not a date.');

  const end = endOfTransitions(bytes, first);
  const transitions = (end - first) / TRANSITION_BYTES;
  const kept = `after ${counted(transitions, 'whole transition')}`;
  const strays = strayStampsIn(view, first, end);
  const [stray] = strays;
  const warnings = [
    end < bytes.length && `The log is cut short at byte ${end}, ${kept}.`,
    stray !== undefined &&
      `The log has ${counted(strays.size, 'time')} far out of order, from byte ${stray} on. Each is taken to be the one before.`,
  ].filter(Boolean);
  return {
    tree,
    start,
    transitions,
    isCutShort: end < bytes.length,
    warning: warnings.join(' ') || undefined,
    play(into) {
      const clock = new SteadyClock();
      const damaged = (at: number, problem: string): never =>
        refuse(at, `Transition ${(at - first) / TRANSITION_BYTES + 1} is damaged: ${problem}.`);
      for (let at = first, time = 0; at < end; at += TRANSITION_BYTES) {
        if (!strays.has(at)) time = clock.timeOf(stampAt(view, at));
        const uid = uidAt(view, at);
        const status = statusAt(view, at);
        const node = tree.byUid.get(uid) ?? damaged(at, `the tree has no node with the uid ${uid}`);
        if (isStatus(status)) into.add(time, node, status);
        else damaged(at, `${status} is not a status`);
      }
    },
  };
}

function treeIn(xml: string, refuse: (at: number, problem: string) => never): RunningTree {
  try {
    return runningTreeOf(xml);
  } catch (error) {
    if (!(error instanceof XmlSyntaxError)) throw error;
    const at = XML_AT + utf8Length(xml.slice(0, error.at));
    return refuse(at, `The log's tree is damaged. ${error.message}`);
  }
}

/** A crash can leave part of a transition. A power cut can leave zeros for what was never written. */
function endOfTransitions(bytes: Uint8Array, first: number): number {
  let written = bytes.length;
  while (written > first && bytes[written - 1] === 0) written--;
  const last = written - ((written - first) % TRANSITION_BYTES);
  // A whole transition ends in a zero if it is to idle, but its uid is never zero.
  const isWhole = last + TRANSITION_BYTES <= bytes.length && uidAt(viewOf(bytes), last) !== 0;
  return isWhole ? last + TRANSITION_BYTES : last;
}
