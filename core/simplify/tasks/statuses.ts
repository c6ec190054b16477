import { unlessRefused } from '../../errors';
import { constantIn, type Node } from '../../language/program/node';
import { parseScript } from '../../language/script/parse';
import { builtinOf } from '../../language/vocabulary/builtins';
import type { Constant } from '../../language/vocabulary/vocabulary';
import { originOf } from '../../language/xml/origins';
import { Blackboard } from '../../tasks/blackboard';
import { holds, interpreterOf } from '../../tasks/script';
import { FAILURE, RUNNING, SKIPPED, STATUS_NAMES, SUCCESS } from '../../tasks/task';
import { childOf } from '../nodes';

/** A set of statuses, in which each has the bit `1 << status`. */
export type Statuses = number;

export const RUNS: Statuses = 1 << RUNNING;
export const SUCCEEDS: Statuses = 1 << SUCCESS;
export const FAILS: Statuses = 1 << FAILURE;
export const SKIPS: Statuses = 1 << SKIPPED;
export const ENDS: Statuses = SUCCEEDS | FAILS;
export const ANY_STATUS: Statuses = RUNS | ENDS | SKIPS;

/** Any tick of a task, or only one on which it starts afresh. */
export type Moment = 'ever' | 'start';

/** The status that a port such as `:else` names. It may be any, if it is no constant. */
export function statusesNamed(name: Constant | undefined): Statuses {
  const status = STATUS_NAMES.findIndex((each) => each === name);
  return status > 0 ? 1 << status : ANY_STATUS;
}

export function withoutLocks(node: Node): Node {
  return node.kind === 'lock' ? withoutLocks(childOf(node, 0)) : node;
}

export function isAlwaysPresent(written: Node): boolean {
  const node = withoutLocks(written);
  return constantIn(node) !== undefined || (node.kind === 'reference' && node.to === 'param');
}

/**
 * What a condition, a script, an action or a task of the world can give, whatever the world or the
 * bench answers. A condition or a script succeeds if it holds.
 */
export function statusesOfLeaf(node: Node): Statuses {
  if (node.kind === 'off') return FAILS;
  if (node.kind === 'literal') return node.value === 1 ? SUCCEEDS : FAILS;
  if (node.kind === 'text') return statusesOfScript(node.value);
  if (node.type === 'condition' || node.type === 'script') return ENDS;
  if (node.kind !== 'call') return node.type === 'action' ? RUNS | ENDS : ANY_STATUS;
  // Nothing is known of a user's own control or decorator, nor of a subtree that was not found.
  if (node.fn.role || originOf(node)?.part === 'tree') return ANY_STATUS;
  const builtin = builtinOf(node.fn);
  if (builtin === 'Wait') return RUNS | SUCCEEDS;
  if (builtin === 'Forget') return SUCCEEDS;
  if (builtin === 'Set') return isAlwaysPresent(childOf(node, 1)) ? SUCCEEDS : ENDS;
  return RUNS | ENDS;
}

/** A script that mentions no key always has the same value. */
function statusesOfScript(code: string): Statuses {
  const isTrue = unlessRefused(() => {
    const script = parseScript(code);
    if (script.mentions.length > 0) return undefined;
    return holds(interpreterOf(script, Blackboard.of({ declarations: [] }))());
  });
  if (isTrue === undefined) return ENDS;
  return isTrue ? SUCCEEDS : FAILS;
}
