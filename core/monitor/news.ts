import { required } from '../errors';
import type { VarValue } from '../tracing/trace';
import type { Gap, TreeRecorder } from './recording';
import type { RunningNode } from './running-tree';
import type { Status } from './transitions';

/* What the service tells the page of a program that it watches. Nodes go by their uids. */

/** Each has its microseconds from the start of the recording. */
export type Observation =
  | { readonly transitions: readonly (readonly [time: number, uid: number, status: Status])[] }
  | {
      readonly time: number;
      readonly statuses: readonly (readonly [uid: number, status: Status])[];
      readonly gap?: Gap['cause'];
    }
  | {
      readonly time: number;
      readonly vars: readonly (readonly [name: string, value?: VarValue])[];
    };

export const SUBSTITUTES = ['success', 'failure'] as const;
export const HOOK_KINDS = ['breakpoint', ...SUBSTITUTES] as const;

export type Substitute = (typeof SUBSTITUTES)[number];

/** Before each tick of its node, it pauses the program or gives a result in the node's place. */
export type HookKind = (typeof HOOK_KINDS)[number];

/** What the monitor is doing to the program. */
export interface Control {
  readonly isArmed: boolean;
  readonly hooks: readonly (readonly [uid: number, kind: HookKind])[];
  /** The node at whose breakpoint the program waits. */
  readonly pausedAt?: number;
  /** Nodes that are known to have a hook which another client set. */
  readonly foreign: readonly number[];
}

export const UNARMED: Control = { isArmed: false, hooks: [], foreign: [] };

export type MonitorNews =
  /** Why there is no connection. It keeps trying. */
  | { readonly waiting: string }
  /** It has connected. With a tree, a new recording starts, at so many milliseconds since 1970. */
  | { readonly connected: { readonly xml: string; readonly start: number } | 'again' }
  /** They come ten times a second, even if empty, as long as the page acknowledges each. */
  | { readonly observations: readonly Observation[] }
  | { readonly control: Control }
  | { readonly warning: string };

export function record(recorder: TreeRecorder, observation: Observation): void {
  const nodeOf = (uid: number): RunningNode => required(recorder.tree.byUid.get(uid));
  if ('transitions' in observation) {
    for (const [time, uid, status] of observation.transitions)
      recorder.add(time, nodeOf(uid), status);
  } else if ('statuses' in observation) {
    const statuses = observation.statuses.map(([uid, status]) => [nodeOf(uid), status] as const);
    recorder.assume(observation.time, statuses, observation.gap);
  } else recorder.setVars(observation.time, observation.vars);
}
