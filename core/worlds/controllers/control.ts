import type { BUILTINS } from '../../language/vocabulary/builtins';
import { fold } from '../../random';
import {
  type Actor,
  binary,
  type Call,
  type Evaluator,
  FALSE,
  type Implementation,
  leaf,
  MISSING,
  TRUE,
  truthOf,
  unary,
  untargeted,
} from './evaluator';
import { NO_TARGET, WAIT } from './plan';
import { CHANCE, fractionOf } from './random-streams';

/** The `needs` of a control function, none of which reads the world. */
const nothing = 0;

function ifElse<Me extends Actor>({ children }: Call<Me>): Evaluator<Me> {
  const condition = children[0]!;
  const then = children[1]!;
  const otherwise = children[2]!;
  return (me) => {
    const holds = condition(me);
    if (holds === TRUE) return then(me);
    return holds === FALSE ? otherwise(me) : FALSE;
  };
}

function select<Me extends Actor>({ children }: Call<Me>): Evaluator<Me> {
  return (me) => {
    for (let index = 0; index < children.length; index++) {
      if (children[index]!(me) === TRUE) return TRUE;
    }
    return FALSE;
  };
}

function sequence<Me extends Actor>({ children }: Call<Me>): Evaluator<Me> {
  return (me) => {
    for (let index = 0; index < children.length; index++) {
      if (children[index]!(me) === FALSE) me.plan.add(WAIT, NO_TARGET);
    }
    return TRUE;
  };
}

function set<Me extends Actor>({ children, node, vars }: Call<Me>): Evaluator<Me> {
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
function junction<Me>(decisive: number): Implementation<Me> {
  const compile = ({ children }: Call<Me>): Evaluator<Me> => {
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

function chance<Me extends Actor>({ children, node }: Call<Me>): Evaluator<Me> {
  const amount = children[0]!;
  const written = node.children[1]!;
  const salt = written.kind === 'literal' ? written.value : 0;
  // A salt may be wider than 32 bits.
  const purpose = fold(fold(CHANCE, salt | 0), Math.floor(salt / 2 ** 32));
  return (me) => {
    const percent = amount(me);
    return Number.isNaN(percent) ? MISSING : truthOf(100 * fractionOf(me.roll(purpose)) < percent);
  };
}

/** Control flow, logic and arithmetic. */
export const controlFunctions = <Me extends Actor>(): Record<
  keyof typeof BUILTINS,
  Implementation<Me>
> => ({
  IfElse: { needs: nothing, compile: ifElse },
  Select: { needs: nothing, compile: select },
  When: binary(nothing, (condition, then) => (me) => (condition(me) === TRUE ? then(me) : FALSE)),
  Do: { needs: nothing, compile: sequence },
  Wait: untargeted(WAIT),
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
});
