export { NO_TARGET, Plan, WAIT } from '../../controllers/plan';

/** The other actions, numbered as in `ACTION_NAMES`. ShareMap's target is a place in the team. */
export const GO_TO = 1;
export const ATTACK = 2;
export const AVOID = 3;
export const FACE = 4;
export const LOOK_LEFT = 5;
export const LOOK_RIGHT = 6;
export const SHARE_MAP = 7;
