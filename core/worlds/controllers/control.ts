import { type Node, slotIn } from '../../language/program/node';
import { labelOf } from '../../language/program/print';
import type { Builtin } from '../../language/vocabulary/builtins';
import { UNTYPED } from '../../language/vocabulary/vocabulary';
import { fold } from '../../random';
import type { Entry } from '../../tasks/blackboard';
import { areEqual, type Value } from '../../tasks/values';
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

function entryOf<Me>({ node, board }: Call<Me>): Entry {
  return board.entry(labelOf(node.children[0]!));
}

/** What a child gives, as a `var` would hold it. */
function valueAt<Me>(call: Call<Me>, index: number): (me: Me) => Value | undefined {
  const { node, children, vars } = call;
  const wanted = slotIn(node, index)!.type;
  const codec = vars.codecOf(wanted === UNTYPED ? node.children[index]!.type : wanted);
  const evaluate = children[index]!;
  return (me) => codec.decode(me, evaluate(me));
}

function set<Me>(call: Call<Me>): Evaluator<Me> {
  const [entry, read] = [entryOf(call), valueAt(call, 1)];
  const { vars } = call;
  return (me) => {
    const value = read(me);
    if (value === undefined) return FALSE;
    vars.store(entry, value);
    return TRUE;
  };
}

function forget<Me>(call: Call<Me>): Evaluator<Me> {
  const entry = entryOf(call);
  return () => {
    call.vars.store(entry, undefined);
    return TRUE;
  };
}

function known<Me>(call: Call<Me>): Evaluator<Me> {
  const read = valueAt(call, 0);
  return (me) => truthOf(read(me) !== undefined);
}

function equal<Me>(call: Call<Me>): Evaluator<Me> {
  const type = slotIn(call.node, 0)!.type;
  if (type === 'number') {
    const [left, right] = [call.children[0]!, call.children[1]!];
    return (me) => {
      const a = left(me);
      const b = right(me);
      return Number.isNaN(a) || Number.isNaN(b) ? MISSING : truthOf(a === b);
    };
  }
  const [left, right] = [valueAt(call, 0), valueAt(call, 1)];
  return (me) => {
    const a = left(me);
    const b = right(me);
    if (a === undefined || b === undefined) return MISSING;
    return truthOf(type === 'text' ? a === b : areEqual(a, b));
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

export function purposeOfChance(node: Node): number {
  const written = node.children[1]!;
  const salt = written.kind === 'literal' ? written.value : 0;
  // A salt may be wider than 32 bits.
  return fold(fold(CHANCE, salt | 0), Math.floor(salt / 2 ** 32));
}

function chance<Me extends Actor>({ children, node }: Call<Me>): Evaluator<Me> {
  const [amount, purpose] = [children[0]!, purposeOfChance(node)];
  return (me) => {
    const percent = amount(me);
    return Number.isNaN(percent) ? MISSING : truthOf(100 * fractionOf(me.roll(purpose)) < percent);
  };
}

/** Control flow, logic and arithmetic. */
export const controlFunctions = <Me extends Actor>(): Record<Builtin, Implementation<Me>> => ({
  IfElse: { needs: nothing, compile: ifElse },
  Select: { needs: nothing, compile: select },
  When: binary(nothing, (condition, then) => (me) => (condition(me) === TRUE ? then(me) : FALSE)),
  Do: { needs: nothing, compile: sequence },
  Wait: untargeted(WAIT),
  Set: { needs: nothing, compile: set },
  Forget: { needs: nothing, compile: forget },
  Known: { needs: nothing, compile: known },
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
  Equal: { needs: nothing, compile: equal },
  Chance: { needs: nothing, compile: chance },
  Add: binary(nothing, (left, right) => (me) => left(me) + right(me)),
  Subtract: binary(nothing, (left, right) => (me) => left(me) - right(me)),
  Turn: leaf(nothing, (me) => me.episode.turn),
});
