import { NOWHERE } from '../../../grid/cells';
import { type Plan, WAIT } from '../../controllers/plan';

/** The actions, numbered as in `ACTION_NAMES`. Wield's target is a weapon, and the others' a cell. */
export const GO_TO = 1;
export const AVOID = 2;
export const STRAFE_LEFT = 3;
export const STRAFE_RIGHT = 4;
export const AIM = 5;
export const LOOK_LEFT = 6;
export const LOOK_RIGHT = 7;
export const FIRE = 8;
export const WIELD = 9;

export const ACTION_NAMES = [
  'Wait',
  'GoTo',
  'Avoid',
  'StrafeLeft',
  'StrafeRight',
  'Aim',
  'LookLeft',
  'LookRight',
  'Fire',
  'Wield',
] as const;

export const KEEP_WEAPON = -1;

export type Channel = 'move' | 'aim' | 'fire' | 'weapon';

export function channelOf(action: number): Channel | undefined {
  if (action === WAIT) return undefined;
  if (action <= STRAFE_RIGHT) return 'move';
  if (action <= LOOK_RIGHT) return 'aim';
  return action === FIRE ? 'fire' : 'weapon';
}

/** What a plan comes to: its last step on each channel. An idle channel holds `WAIT`. */
export class Orders {
  move = WAIT;
  moveTarget = NOWHERE;
  aim = WAIT;
  aimTarget = NOWHERE;
  fire = false;
  weapon = KEEP_WEAPON;

  read(plan: Plan): void {
    this.move = this.aim = WAIT;
    this.moveTarget = this.aimTarget = NOWHERE;
    this.fire = false;
    this.weapon = KEEP_WEAPON;
    for (let index = 0; index < plan.length; index++) {
      const action = plan.actionAt(index);
      const channel = channelOf(action);
      if (channel === 'move') {
        this.move = action;
        this.moveTarget = plan.targetAt(index);
      } else if (channel === 'aim') {
        this.aim = action;
        this.aimTarget = plan.targetAt(index);
      } else if (channel === 'fire') this.fire = true;
      else if (channel === 'weapon') this.weapon = plan.targetAt(index);
    }
  }
}
