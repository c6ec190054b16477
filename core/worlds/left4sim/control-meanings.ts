import type { BUILTINS } from '../../language/builtins';
import { fold } from '../../random';
import { fractionOf, PURPOSE } from './dice';
import {
  binary,
  type Call,
  type Evaluator,
  FALSE,
  leaf,
  type Meaning,
  MISSING,
  TRUE,
  truthOf,
  unary,
} from './evaluator';
import { NEEDS } from './mind';
import { NO_TARGET, WAIT } from './plan';

const { nothing } = NEEDS;

function ifElse({ children }: Call): Evaluator {
  const condition = children[0]!;
  const then = children[1]!;
  const otherwise = children[2]!;
  return (me) => {
    const holds = condition(me);
    if (holds === TRUE) return then(me);
    return holds === FALSE ? otherwise(me) : FALSE;
  };
}

function select({ children }: Call): Evaluator {
  return (me) => {
    for (let index = 0; index < children.length; index++) {
      if (children[index]!(me) === TRUE) return TRUE;
    }
    return FALSE;
  };
}

function sequence({ children }: Call): Evaluator {
  return (me) => {
    for (let index = 0; index < children.length; index++) {
      if (children[index]!(me) === FALSE) me.plan.add(WAIT, NO_TARGET);
    }
    return TRUE;
  };
}

function set({ children, node, vars }: Call): Evaluator {
  const slot = vars.slotOf(node.children[0]!);
  const amount = children[1]!;
  return (me) => {
    const value = amount(me);
    if (Number.isNaN(value)) return FALSE;
    vars.pending[slot] = value;
    return TRUE;
  };
}

/** And or Or: one child with the `decisive` value settles it, even if others are missing. */
function junction(decisive: number): Meaning {
  const compile = ({ children }: Call): Evaluator => {
    return (me) => {
      let result = 1 - decisive;
      for (let index = 0; index < children.length; index++) {
        const value = children[index]!(me);
        if (value === decisive) return decisive;
        if (value === MISSING) result = MISSING;
      }
      return result;
    };
  };
  return { needs: nothing, compile };
}

function chance({ children, node }: Call): Evaluator {
  const amount = children[0]!;
  const written = node.children[1]!;
  const salt = written.kind === 'literal' ? written.value : 0;
  // A salt may be wider than 32 bits.
  const purpose = fold(fold(PURPOSE.chance, salt | 0), Math.floor(salt / 2 ** 32));
  return (me) => {
    const percent = amount(me);
    return Number.isNaN(percent) ? MISSING : truthOf(100 * fractionOf(me.roll(purpose)) < percent);
  };
}

/** Control flow, logic and arithmetic. */
export const CONTROL_MEANINGS: Readonly<Record<keyof typeof BUILTINS, Meaning>> = {
  IfElse: { needs: nothing, compile: ifElse },
  Select: { needs: nothing, compile: select },
  When: binary(nothing, (condition, then) => (me) => (condition(me) === TRUE ? then(me) : FALSE)),
  Do: { needs: nothing, compile: sequence },
  Wait: leaf(nothing, (me) => {
    me.plan.add(WAIT, NO_TARGET);
    return TRUE;
  }),
  Set: { needs: nothing, compile: set },
  Not: unary(nothing, (condition) => (me) => {
    const holds = condition(me);
    return holds === MISSING ? MISSING : 1 - holds;
  }),
  And: junction(FALSE),
  Or: junction(TRUE),
  Greater: binary(nothing, (left, right) => (me) => {
    const a = left(me);
    const b = right(me);
    return Number.isNaN(a) || Number.isNaN(b) ? MISSING : truthOf(a > b);
  }),
  Equal: binary(nothing, (left, right) => (me) => {
    const a = left(me);
    const b = right(me);
    return Number.isNaN(a) || Number.isNaN(b) ? MISSING : truthOf(a === b);
  }),
  Chance: { needs: nothing, compile: chance },
  Add: binary(nothing, (left, right) => (me) => left(me) + right(me)),
  Subtract: binary(nothing, (left, right) => (me) => left(me) - right(me)),
  Turn: leaf(nothing, (me) => me.episode.turn),
};
