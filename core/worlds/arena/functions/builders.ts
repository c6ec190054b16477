import { binary, type Implementation, leaf, MISSING, unary } from '../../controllers/evaluator';
import type { Observation } from '../engine/observation';
import type { Player } from '../engine/player';

/* The shapes of the arena's functions. Each is missing when one of its arguments is. */

/** The arena works out all perception for every controller, so its functions declare no `needs`. */
const ANYTHING = 0;

/** What stands for a missing result: `MISSING`, or for a number, NaN. */
type Absent = number;

export const reading = (read: (me: Player) => number): Implementation<Player> =>
  leaf(ANYTHING, read);

export function ofNumber(
  absent: Absent,
  ask: (me: Player, amount: number) => number,
): Implementation<Player> {
  return unary(ANYTHING, (child) => (me) => {
    const amount = child(me);
    return Number.isNaN(amount) ? absent : ask(me, amount);
  });
}

/** Of an agent, a position or a weapon. */
export function ofThing(
  absent: Absent,
  ask: (me: Player, thing: number) => number,
): Implementation<Player> {
  return unary(ANYTHING, (child) => (me) => {
    const thing = child(me);
    return thing === MISSING ? absent : ask(me, thing);
  });
}

export function ofThingAndNumber(
  absent: Absent,
  ask: (me: Player, thing: number, amount: number) => number,
): Implementation<Player> {
  return binary(ANYTHING, (first, second) => (me) => {
    const thing = first(me);
    if (thing === MISSING) return absent;
    const amount = second(me);
    return Number.isNaN(amount) ? absent : ask(me, thing, amount);
  });
}

/** Of what has been noticed of an agent. */
export function ofObserved(
  absent: Absent,
  ask: (seen: Observation, me: Player) => number,
): Implementation<Player> {
  return unary(ANYTHING, (child) => (me) => {
    const agent = child(me);
    return agent === MISSING ? absent : ask(me.observations[agent]!, me);
  });
}

/** Of many numbers, which gives a position or a weapon. */
export function ofNumbers(
  ask: (me: Player, amounts: Float64Array) => number,
): Implementation<Player> {
  return {
    needs: ANYTHING,
    compile({ children }) {
      const amounts = new Float64Array(children.length);
      return (me) => {
        for (let index = 0; index < children.length; index++) {
          if (Number.isNaN((amounts[index] = children[index]!(me)))) return MISSING;
        }
        return ask(me, amounts);
      };
    },
  };
}
