import { lowestBit } from '../../../grid/board';
import { sidesTowards, STEP, xOf, yOf } from '../../../grid/cells';
import { facingTowards, longerAxis, preferring, sideOnRoute } from '../../../grid/facing';
import { WAIT } from '../../controllers/plan';
import { AIM, AVOID, GO_TO, LOOK_LEFT, LOOK_RIGHT, STRAFE_LEFT } from './orders';
import { type Player, PURPOSE } from './player';

const STAY = -1;

const opposite = (sides: number): number => ((sides << 2) | (sides >> 2)) & 15;

/** The sides through which a step meets no obstacle and no player. */
function freeSides({ cell, episode }: Player): number {
  let sides = episode.level.map.openSides[cell]!;
  for (let side = 0; side < 4; side++) {
    if ((sides >> side) & 1 && episode.occupied[cell + STEP[side]!] === 1) sides ^= 1 << side;
  }
  return sides;
}

function sideToTake(me: Player): number {
  const { cell, orders } = me;
  const { move: action, moveTarget: target } = orders;
  if (action === WAIT || target === cell) return STAY;
  const free = freeSides(me);
  if (action === GO_TO) {
    const sides = me.memory.routes.firstSteps(cell, target) & free;
    return sides === 0 ? STAY : sideOnRoute(sides, cell, target);
  }
  const towards = sidesTowards(cell, target);
  if (action === AVOID) {
    const away = opposite(towards);
    const sides = preferring(preferring(free & ~towards, away), longerAxis(cell, target));
    if (sides === 0) return STAY;
    // With a wall straight behind, both ways along it are as good.
    const other = sides & (sides - 1);
    return lowestBit(other !== 0 && me.roll(PURPOSE.coin) < 0 ? other : sides);
  }
  const ahead = lowestBit(preferring(towards, longerAxis(cell, target)));
  const side = (ahead + (action === STRAFE_LEFT ? 3 : 1)) & 3;
  return (free >> side) & 1 ? side : STAY;
}

/** Carries out the move channel. */
export function move(me: Player): void {
  const { occupied } = me.episode;
  const side = sideToTake(me);
  me.step = side === STAY ? 0 : STEP[side]!;
  if (side === STAY) return;
  occupied[me.cell] = 0;
  me.cell += me.step;
  occupied[me.cell] = 1;
  me.memory.countStep();
}

/** Carries out the aim channel, from where the move ended. Left idle, it looks where it stepped. */
export function aim(me: Player): void {
  const { aim: action, aimTarget: target } = me.orders;
  if (action === LOOK_LEFT) me.turnTo(me.facing - 1);
  else if (action === LOOK_RIGHT) me.turnTo(me.facing + 1);
  else if (action !== AIM) {
    if (me.step !== 0) me.turnTo(facingTowards(me.cell - me.step, me.cell));
  } else if (target !== me.cell) {
    me.facing = facingTowards(me.cell, target);
    me.aimX = xOf(target) - xOf(me.cell);
    me.aimY = yOf(target) - yOf(me.cell);
  }
}
