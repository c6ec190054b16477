import type { TracedValue } from '../tracing/decision';

/*
 * What a linked game and the studio tell each other. The game posts a `Report` a few times a second,
 * and the studio answers with `Orders`. Each exchange stands alone, so either side may restart.
 */

export const LINK_VERSION = 1;

export const LINK_LIMITS = {
  reportBytes: 8_000_000,
  /** Of one tree. Any others run as usual, but cannot be chosen. */
  agents: 2000,
  /** How many evaluations and values of vars a report holds. */
  batch: 50_000,
  /** The length of a name or a value. */
  text: 80,
  message: 1000,
} as const;

/** An `Evaluation`, which the evaluations of its children follow in the list. */
export type PackedEvaluation = readonly [
  place: number,
  kind: TracedValue['kind'],
  text: string,
  children: number,
  planFrom: number,
  planTo: number,
  isStart: boolean | null,
];

export type PackedValue = number | Pick<TracedValue, 'kind' | 'text'>;

/** One turn of one agent. */
export interface Frame {
  readonly turn: number;
  /** Each tick of a task tree's root, after any halts since the turn before. */
  readonly ticks: readonly PackedEvaluation[];
  /** An action tree's decision, if it made one, or what took a task tree's step. */
  readonly root?: readonly PackedEvaluation[];
  /** If that is an action in a task tree: when it decided, and how many of its steps are taken. */
  readonly action?: { readonly turn: number; readonly done: number };
  /** Those that changed. The first frame of a batch has them all. */
  readonly vars: readonly (readonly [name: string, value: PackedValue])[];
  /** What `tick` threw. */
  readonly error?: string;
}

/** Turns that follow one another. */
export interface Batch {
  readonly agent: number;
  /** Of the file that this agent runs, and which of its trees. */
  readonly fingerprint: string;
  readonly member: number;
  readonly frames: readonly Frame[];
}

export interface LiveAgent {
  readonly id: number;
  readonly name: string;
}

/** One loaded tree of a running program. */
export interface LiveTree {
  readonly id: string;
  /** The name of the tree file. */
  readonly file: string;
  readonly fingerprint: string;
  readonly agents: readonly LiveAgent[];
  /** How many agents run it, listed or not. */
  readonly count: number;
  /** Something that the user should know, such as that a new agent could not take the last edit. */
  readonly notice?: string;
}

export interface Report extends Omit<LiveTree, 'agents'> {
  /** Left out while they are the same as in the last report. */
  readonly agents?: readonly LiveAgent[];
  readonly batch?: Batch;
  /** To the edit in the last orders. */
  readonly answer?: { readonly edit: number; readonly refusal?: string };
}

export interface Orders {
  readonly version: number;
  /** The answer to a request with no pass, from which the game makes one. */
  readonly challenge?: string;
  /** The agent whose turns are wanted. */
  readonly watch?: number;
  readonly wantsAgents?: boolean;
  /** An export for the runtime, to run from now on. */
  readonly edit?: { readonly id: number; readonly text: string };
}

/*
 * The token outlasts the studio, and anyone can take its port in the meantime. So the token is never
 * sent: it is the key with which each side signs one of these texts, by HMAC-SHA-256.
 */

/** Its signature is the game's pass, which holds until the studio stops listening. */
export const passText = (challenge: string): string => `game ${challenge}`;

/** Its signature is the first line of a reply. The game chooses a new nonce for each request. */
export const replyText = (nonce: string, orders: string): string => `studio ${nonce} ${orders}`;
